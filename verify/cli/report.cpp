#include <memory>

#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/output_options.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/reports/shards.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::cli {
namespace {

ExitStatus report(const std::vector<std::string>& files, const OutputOptions& output) {
  std::vector<StoredResults> parts;
  parts.reserve(files.size());
  for (const std::string& file : files) parts.push_back({file, read_results(file)});
  Results results = merge(std::move(parts));
  output.require_baseline_of(kind_of(results));
  output.prepare(results);
  for (const ClaimResult& claim : results.claims) {
    if (!claim.ok) output.say(claim_summary(claim));
  }
  output.say(figures_summary(results));
  return output.conclude(results);
}

}  // namespace

Command report_command() {
  const auto output = std::make_shared<OutputOptions>();
  return {
      .name = "report",
      .summary = "Render stored results, and merge shards.",
      .examples = {"lemmata audit examples/inequalities.toml --shard 1/2 --out first",
                   "lemmata audit examples/inequalities.toml --shard 2/2 --out second",
                   "lemmata report first/results.json second/results.json --out out"},
      .operands = {"RESULTS.json...", "Several files merge, as all the shards of a run do.", 1,
                   kAnyNumber},
      .options = joined({output->output_options(), output->baseline_options()}),
      .run = [output](const std::vector<std::string>& files) { return report(files, *output); }};
}

}  // namespace lemmata::cli
