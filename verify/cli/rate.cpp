#include <memory>

#include "lemmata/api/jobs.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/data_command.hpp"

namespace lemmata::cli {

Command rate_command() {
  const auto command = std::make_shared<DataCommand>("rate");
  const auto rate = std::make_shared<data::RateOptions>();
  return {
      .name = "rate",
      .summary = "Test whether measured data follow a power law.",
      .examples = {"lemmata rate examples/data/trapezoid.csv --x h --y error --equals 2",
                   "lemmata rate examples/data/regret.csv --x episode --y regret --run seed "
                   "--group method --cumulative --at-most 0.5  # refuted for one method"},
      .operands = {"DATA...",
                   "CSV, JSON Lines or .npy files, or - for standard input. Each has its own runs.",
                   1, kAnyNumber},
      .options = command->options(rate->options()),
      .run = [command, rate](const std::vector<std::string>& files) {
        rate->files = files;
        return command->run(files, [&](const api::Options& own, const std::string& typed) {
          api::rate(*rate, own, typed);
        });
      }};
}

}  // namespace lemmata::cli
