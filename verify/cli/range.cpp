#include <memory>

#include "lemmata/api/jobs.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/common_options.hpp"
#include "lemmata/cli/typed_problem.hpp"

namespace lemmata::cli {
namespace {

struct RangeOptions {
  CommonOptions common;
  language::ProblemText text;
};

ExitStatus range(const RangeOptions& options) {
  if (options.text.subject.origin.empty()) throw BadInput("'range' needs -e 'EXPRESSION'.");
  return options.common.perform([&](const api::Options& own) { api::range(options.text, own); });
}

}  // namespace

Command range_command() {
  const auto state = std::make_shared<RangeOptions>();
  state->common.detail = Detail::kRange;
  const std::vector<Option> options =
      joined({problem_options(state->text, "The expression"), state->common.options(),
              state->common.baseline_options()});
  return {.name = "range",
          .summary = "Enclose the least and the greatest value of an expression.",
          .examples = {"lemmata range -e 'x*exp(-x)' --for 'x in [0, 10]'"},
          .options = options,
          .run = [state](const std::vector<std::string>& /*none*/) { return range(*state); }};
}

}  // namespace lemmata::cli
