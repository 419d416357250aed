#include "lemmata/reports/files.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

#include "lemmata/reports/json.hpp"
#include "lemmata/reports/page/html.hpp"
#include "lemmata/reports/safe_text.hpp"

namespace lemmata {

void replace_file(const std::filesystem::path& path, std::string_view text) {
  const std::filesystem::path draft = fmt::format("{}.{}.part", path.string(), getpid());
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  std::error_code error(file ? 0 : errno, std::generic_category());
  if (file) std::filesystem::rename(draft, path, error);
  if (!file || error) {
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    throw std::system_error(error, fmt::format("cannot write {}", path.string()));
  }
}

void write_results(const std::filesystem::path& folder, const Results& results) {
  replace_file(folder / "results.json", to_json(results));
  replace_file(folder / "index.html", to_html(results));
  if (results.scenario) replace_file(folder / "curves.csv", to_csv(results.scenario->curves));
  FileNames names;
  for (const ClaimResult& claim : results.claims) {
    if (claim.witness_claim.empty()) continue;
    std::filesystem::create_directories(folder / "witnesses");
    replace_file(folder / "witnesses" / (names.take(claim.id) + ".toml"), claim.witness_claim);
  }
}

}  // namespace lemmata
