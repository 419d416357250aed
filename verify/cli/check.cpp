#include <memory>

#include <fmt/format.h>

#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/common_options.hpp"
#include "lemmata/cli/program_name.hpp"
#include "lemmata/cli/progress.hpp"
#include "lemmata/cli/selection.hpp"
#include "lemmata/cli/shell_word.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::cli {
namespace {

void check_one(const Claim& claim, std::size_t total, const CommonOptions& common,
               Results& results) {
  const Progress progress;
  progress.show(results.claims.size() + results.skipped.size(), total, claim.id);
  const auto start = std::chrono::steady_clock::now();
  ClaimResult& result = results.claims.emplace_back(run_claim(claim, common.settings));
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  result.command =
      fmt::format("{} check {} {}", program_name(), shell_word(claim.id), common.settings_text());
  results.seconds.emplace_back(claim.id, elapsed.count());
}

ExitStatus check(const std::vector<Claim>& claims, const std::vector<std::string>& patterns,
                 const CommonOptions& common) {
  const std::vector<const Claim*> selected = select(claims, patterns);
  Results results = common.start();
  bool skipped_by_name = false;
  with_threads(common.threads, [&] {
    for (const Claim* claim : selected) {
      if (claim->least_effort <= common.settings.effort) {
        check_one(*claim, selected.size(), common, results);
        common.say(claim_summary(results.claims.back()));
        continue;
      }
      results.skipped.push_back(
          {claim->id, fmt::format("It needs --effort {}.", word(claim->least_effort))});
      common.say(fmt::format("{:4}  {:14}  {}  ({})\n", "", "skipped", claim->id,
                             results.skipped.back().reason));
      skipped_by_name |= std::ranges::find(patterns, claim->id) != patterns.end();
    }
  });
  common.say(totals_summary(results) + '\n');
  common.publish(results);
  const ExitStatus status = exit_status(results);
  return status == ExitStatus::kPassed && skipped_by_name ? ExitStatus::kUnsettled : status;
}

}  // namespace

Command check_command(const std::vector<Claim>& claims) {
  const auto common = std::make_shared<CommonOptions>();
  return {
      .name = "check",
      .summary = "Check built-in claims.",
      .examples = {"lemmata check --effort quick",
                   "lemmata check " + example_pattern(claims) + " --out out"},
      .operands = {"[PATTERN...]", "A pattern is a glob on ids. With none, every claim is checked.",
                   0, kAnyNumber},
      .options = common->options(),
      .run = [&claims, common](const std::vector<std::string>& patterns) {
        return check(claims, patterns, *common);
      }};
}

}  // namespace lemmata::cli
