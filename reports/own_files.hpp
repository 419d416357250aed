#pragma once

// Tells the files that Lemmata wrote from a user's, which no output may replace.

#include <filesystem>

namespace lemmata {

enum class FileKind { kResults, kPage, kJunit, kSummary, kCurves, kWitness };

/// Whether writing a file of this kind at `path` would destroy something of another kind. A
/// baseline is of the kind kResults.
bool is_foreign(const std::filesystem::path& path, FileKind kind);

}  // namespace lemmata
