#include <memory>

#include <fmt/format.h>

#include "lemmata/cli/cluster.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/coq_files.hpp"
#include "lemmata/cli/jobs.hpp"
#include "lemmata/cli/program_name.hpp"
#include "lemmata/cli/selection.hpp"
#include "lemmata/cli/shell_word.hpp"

namespace lemmata::cli {
namespace {

Job job_of(const Claim& claim, const CommonOptions& common) {
  Job job{claim.id, [&claim, &common] {
            ClaimResult result = run_claim(claim, common.settings);
            // Said outright, so that a baseline shows when the claim gains one.
            if (result.hypotheses.empty()) result.hypotheses = "Only those of the statement.";
            result.command = fmt::format("{} check {} {}", program_name(), shell_word(claim.id),
                                         common.settings_text());
            return std::vector{result};
          }};
  job.content = fmt::format("{}\n{}\n{}", claim.statement, claim.hypotheses, word(claim.expect));
  job.inputs = claim.id;
  if (claim.least_effort > common.settings.effort)
    job.skip_reason = fmt::format("It needs --effort {}.", word(claim.least_effort));
  return job;
}

ExitStatus check(const std::vector<Claim>& claims, const std::vector<std::string>& patterns,
                 CommonOptions& common) {
  Batch batch{.selects = [&patterns](const std::string& id) { return selects(patterns, id); }};
  for (const Claim* claim : select(claims, patterns)) {
    batch.jobs.push_back(job_of(*claim, common));
    batch.jobs.back().named = std::ranges::find(patterns, claim->id) != patterns.end();
  }
  const Cluster cluster(fmt::format("check {}", fmt::join(patterns, " ")), common);
  return run_jobs(batch, common);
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
                   0, kAnyNumber, ids_of(claims)},
      .options = joined({common->batch_options(), {coq_option(*common)}}),
      .run = [&claims, common](const std::vector<std::string>& patterns) {
        return check(claims, patterns, *common);
      }};
}

}  // namespace lemmata::cli
