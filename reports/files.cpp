#include "lemmata/reports/files.hpp"

#include <cerrno>
#include <fstream>
#include <functional>
#include <system_error>
#include <vector>

#include <fmt/format.h>
#include <unistd.h>

#include "lemmata/reports/json.hpp"
#include "lemmata/reports/junit.hpp"
#include "lemmata/reports/markdown.hpp"
#include "lemmata/reports/own_files.hpp"
#include "lemmata/reports/page/html.hpp"
#include "lemmata/reports/safe_text.hpp"

namespace lemmata {

namespace {

/// Files that are all written beside their places before any is moved there. Those that are not
/// moved are removed.
class Drafts {
 public:
  Drafts() = default;
  Drafts(const Drafts&) = delete;
  Drafts& operator=(const Drafts&) = delete;

  ~Drafts() {
    std::error_code ignored;
    for (const std::filesystem::path& path : paths_)
      std::filesystem::remove(draft_of(path), ignored);
  }

  void write(const std::filesystem::path& path, std::string_view text) {
    paths_.push_back(path);
    std::ofstream file(draft_of(path), std::ios::binary);
    file << text;
    file.close();
    if (!file) fail(path, {errno, std::generic_category()});
  }

  void commit() {
    for (const std::filesystem::path& path : paths_) {
      std::error_code error;
      std::filesystem::rename(draft_of(path), path, error);
      if (error) fail(path, error);
    }
    paths_.clear();
  }

 private:
  static std::filesystem::path draft_of(const std::filesystem::path& path) {
    return fmt::format("{}.{}.part", path.string(), getpid());
  }

  [[noreturn]] static void fail(const std::filesystem::path& path, std::error_code error) {
    throw std::system_error(error, fmt::format("cannot write {}", path.string()));
  }

  std::vector<std::filesystem::path> paths_;
};

struct ReportFile {
  std::filesystem::path path;
  FileKind kind;
  std::function<std::string()> text;
};

std::vector<ReportFile> report_files(const std::filesystem::path& folder, const Results& results,
                                     std::string_view document) {
  std::vector<ReportFile> files{
      {folder / document, FileKind::kResults, [&] { return to_json(results); }},
      {folder / "index.html", FileKind::kPage, [&] { return to_html(results); }},
      {folder / "junit.xml", FileKind::kJunit, [&] { return to_junit(results); }},
      {folder / "summary.md", FileKind::kSummary, [&] { return to_markdown(results); }}};
  if (results.scenario) {
    files.push_back({folder / "curves.csv", FileKind::kCurves,
                     [&] { return to_csv(results.scenario->curves); }});
  }
  FileNames names;
  for (const ClaimResult& claim : results.claims) {
    if (claim.witness_claim.empty()) continue;
    files.push_back({folder / "witnesses" / (names.take(claim.id) + ".toml"), FileKind::kWitness,
                     [&claim] { return claim.witness_claim; }});
  }
  return files;
}

}  // namespace

void replace_file(const std::filesystem::path& path, std::string_view text) {
  Drafts drafts;
  drafts.write(path, text);
  drafts.commit();
}

void write_results(const std::filesystem::path& folder, const Results& results,
                   std::string_view document) {
  Drafts drafts;
  for (const ReportFile& file : report_files(folder, results, document)) {
    if (file.kind == FileKind::kWitness) create_directories(file.path.parent_path());
    drafts.write(file.path, file.text());
  }
  drafts.commit();
}

std::optional<std::filesystem::path> foreign_file_in(const std::filesystem::path& folder,
                                                     const Results& results,
                                                     std::string_view document) {
  for (const ReportFile& file : report_files(folder, results, document)) {
    if (is_foreign(file.path, file.kind)) return file.path;
  }
  return std::nullopt;
}

}  // namespace lemmata
