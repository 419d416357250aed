#pragma once

#include <filesystem>
#include <string_view>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// Replaces `path` with `text` atomically. On any failure, a full disk included, it throws
/// std::system_error naming the path, and leaves the old file as it was.
void replace_file(const std::filesystem::path& path, std::string_view text);

/// Writes results.json, index.html and a scenario's curves.csv into `folder`, which exists.
void write_results(const std::filesystem::path& folder, const Results& results);

}  // namespace lemmata
