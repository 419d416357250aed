#include <memory>

#include <fmt/format.h>

#include "lemmata/api/jobs.hpp"
#include "lemmata/api/selection.hpp"
#include "lemmata/cli/cluster.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/common_options.hpp"
#include "lemmata/cli/examples.hpp"

namespace lemmata::cli {

Command check_command(const std::vector<Claim>& claims) {
  const auto common = std::make_shared<CommonOptions>();
  return {
      .name = "check",
      .summary = "Check built-in claims.",
      .examples = {"lemmata check --effort quick",
                   "lemmata check " + example_pattern(claims) + " --out out"},
      .operands = {"[PATTERN...]", "A pattern is a glob on ids. With none, every claim is checked.",
                   0, kAnyNumber, api::ids_of(claims)},
      .options = common->batch_options(),
      .run = [&claims, common](const std::vector<std::string>& patterns) {
        const Cluster cluster(fmt::format("check {}", fmt::join(patterns, " ")), *common);
        return common->perform([&](const api::Options& own) { api::check(claims, patterns, own); });
      }};
}

}  // namespace lemmata::cli
