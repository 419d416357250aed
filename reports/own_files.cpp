#include "lemmata/reports/own_files.hpp"

#include <fstream>
#include <string>

#include "lemmata/reports/files.hpp"
#include "lemmata/reports/json.hpp"

namespace lemmata {
namespace {

/// Without carriage returns, which a checkout may add.
std::string opening_of(const std::filesystem::path& path) {
  constexpr std::streamsize kLength = 4096;
  std::string text(kLength, '\0');
  std::ifstream file(path, std::ios::binary);
  text.resize(static_cast<std::size_t>(file.read(text.data(), kLength).gcount()));
  std::erase(text, '\r');
  return text;
}

/// A damaged document is known by its first fields, and a reformatted one by reading it.
bool holds_results(const std::filesystem::path& path) {
  if (!is_regular_file(path)) return false;
  const std::string opening = opening_of(path);
  if (opening.starts_with("{\n \"format\": ") && opening.find("\n \"effort\": ") != opening.npos)
    return true;
  try {
    read_results(path);
    return true;
  } catch (const BadResults&) {
    return false;
  }
}

bool is_of_kind(const std::filesystem::path& path, FileKind kind) {
  const std::string opening = opening_of(path);
  const auto has = [&opening](std::string_view mark) { return opening.find(mark) != opening.npos; };
  switch (kind) {
    case FileKind::kResults:
      return holds_results(path);
    case FileKind::kPage:
      return has("<title>Lemmata report");
    case FileKind::kJunit:
      return has("<testsuites name=\"lemmata\"");
    case FileKind::kSummary:
      return opening.starts_with("## Lemmata:");
    case FileKind::kCurves:  // A user's measurements may well start so too.
      return opening.starts_with("seed,") && holds_results(path.parent_path() / kResultsFile);
    case FileKind::kWitness:
      return opening.starts_with("[[claim]]\nid = ") && has("/witness\"\n");
  }
  return false;
}

}  // namespace

bool is_foreign(const std::filesystem::path& path, FileKind kind) {
  std::error_code absent;
  // A rename does not replace a folder, but it does a device or a pipe.
  if (!is_regular_file(path, absent)) return is_other(path, absent);
  return file_size(path) > 0 && !is_of_kind(path, kind);
}

}  // namespace lemmata
