#include <memory>

#include "lemmata/api/jobs.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/common_options.hpp"

namespace lemmata::cli {

Command report_command(const std::vector<Claim>& claims) {
  const auto output = std::make_shared<CommonOptions>();
  output->detail = Detail::kStored;
  return {
      .name = "report",
      .summary = "Render stored results, and merge shards.",
      .examples = {"lemmata audit examples/inequalities.toml --shard 1/2 --out first",
                   "lemmata audit examples/inequalities.toml --shard 2/2 --out second",
                   "lemmata report first/results.json second/results.json --out out"},
      .operands = {"RESULTS.json...", "Several files merge, as all the shards of a run do.", 1,
                   kAnyNumber},
      .options = joined({output->output_options(), output->baseline_options()}),
      .run = [&claims, output](const std::vector<std::string>& files) {
        return output->perform([&](const api::Options& own) { api::report(files, own, claims); });
      }};
}

}  // namespace lemmata::cli
