#include <memory>

#include <fmt/format.h>

#include "lemmata/cli/commands.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/reports/comparison.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/reports/safe_text.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::cli {
namespace {

Comparison compare_files(const std::string& old_file, const std::string& new_file) {
  const Results old = read_results(old_file);
  const Results now = read_results(new_file);
  try {
    return compare(old, now);
  } catch (const BadResults& error) {
    throw BadInput(fmt::format("{} and {}: {}", old_file, new_file, error.what()));
  }
}

ExitStatus diff(const std::vector<std::string>& files, bool json) {
  const Comparison comparison = compare_files(files[0], files[1]);
  if (json) {
    fmt::print("{}", to_json(comparison));
  } else {
    fmt::print("{}{}{}\n", printable(change_lines("changed", comparison.changes)),
               printable(change_lines("REGRESSED", comparison.regressions)),
               comparison_summary(comparison));
  }
  return comparison.regressions.empty() ? ExitStatus::kPassed : ExitStatus::kFailed;
}

}  // namespace

Command diff_command() {
  const auto json = std::make_shared<bool>(false);
  return {.name = "diff",
          .summary = "Show what changed between two results, and fail on a regression.",
          .examples = {"lemmata audit examples/inequalities.toml --out old",
                       "lemmata audit examples/inequalities.toml --seed 2 --out new",
                       "lemmata diff old/results.json new/results.json"},
          .operands = {"OLD.json NEW.json", "Two results of the same effort.", 2, 2},
          .options = {{"--json", "", "Print the regressions and the changes as JSON",
                       [json](const std::string& /*none*/) { *json = true; }}},
          .run = [json](const std::vector<std::string>& files) { return diff(files, *json); }};
}

}  // namespace lemmata::cli
