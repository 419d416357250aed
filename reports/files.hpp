#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// Replaces `path` with `text` atomically. On any failure, a full disk included, it throws
/// std::system_error naming the path, and leaves the old file as it was.
void replace_file(const std::filesystem::path& path, std::string_view text);

inline constexpr std::string_view kResultsFile = "results.json";

/// Writes the `document`, index.html, junit.xml, summary.md, a scenario's curves.csv and users'
/// witnesses into `folder`, which exists. If the disk fills, none of them is replaced.
void write_results(const std::filesystem::path& folder, const Results& results,
                   std::string_view document = kResultsFile);

/// The first file that write_results would replace, though Lemmata did not write it as such.
std::optional<std::filesystem::path> foreign_file_in(const std::filesystem::path& folder,
                                                     const Results& results,
                                                     std::string_view document = kResultsFile);

}  // namespace lemmata
