#include <fmt/format.h>

#include "lemmata/api/batch/batch.hpp"
#include "lemmata/api/jobs.hpp"
#include "lemmata/api/selection.hpp"
#include "lemmata/api/shell_word.hpp"

namespace lemmata::api {
namespace {

Job job_of(const Claim& claim, const Options& options) {
  const auto claims = [&claim](const RunSettings& /*settings*/) {
    std::vector one{claim};
    // Said outright, so that a baseline shows when the claim gains one.
    if (claim.hypotheses.empty()) one[0].hypotheses = "Only those of the statement.";
    return one;
  };
  return {
      .id = claim.id,
      .claims = claims,
      .command = fmt::format("{} check {} {}", options.program, shell_word(claim.id),
                             options.settings_text()),
      .least_effort = claim.least_effort,
      .content = fmt::format("{}\n{}\n{}", claim.statement, claim.hypotheses, word(claim.expect)),
      .inputs = claim.id};
}

}  // namespace

Results check(const std::vector<Claim>& claims, const std::vector<std::string>& patterns,
              const Options& options) {
  require_distinct_ids(claims);
  Batch batch{.selects = [&patterns](const std::string& id) { return selects(patterns, id); },
              .compiled = true};
  for (const Claim* claim : select(claims, patterns)) {
    batch.jobs.push_back(job_of(*claim, options));
    batch.jobs.back().named = std::ranges::find(patterns, claim->id) != patterns.end();
  }
  return run_batch(batch, options);
}

}  // namespace lemmata::api
