#include <memory>

#include "lemmata/api/jobs.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/data_command.hpp"

namespace lemmata::cli {

Command critic_command() {
  const auto command = std::make_shared<DataCommand>("critic");
  const auto critic = std::make_shared<data::CriticOptions>();
  return {.name = "critic",
          .summary = "Certify a linear critic's conditioning, and whether TD converges.",
          .examples = {"lemmata critic --features examples/data/features.csv "
                       "--next examples/data/next.csv --gamma 0.9 --bound 1.001"},
          .operands = {"", "It needs --features, --next and --gamma."},
          .options = command->options(critic->options()),
          .run = [command, critic](const std::vector<std::string>& none) {
            return command->run(none, [&](const api::Options& own, const std::string& typed) {
              api::critic(*critic, own, typed);
            });
          }};
}

}  // namespace lemmata::cli
