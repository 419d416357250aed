#include <fmt/format.h>

#include "lemmata/api/selection.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/examples.hpp"

namespace lemmata::cli {

Command list_command(const std::vector<Claim>& claims) {
  const auto run = [&claims](const std::vector<std::string>& patterns) {
    const std::vector<const Claim*> selected = api::select(claims, patterns);
    std::size_t width = 0;
    for (const Claim* claim : selected) width = std::max(width, claim->id.size());
    for (const Claim* claim : selected) fmt::print("{:{}}  {}\n", claim->id, width, claim->title);
    return ExitStatus::kPassed;
  };
  return {.name = "list",
          .summary = "List the built-in claims.",
          .examples = {"lemmata list", "lemmata list " + example_pattern(claims)},
          .operands = {"[PATTERN...]", "A pattern is a glob on ids.", 0, kAnyNumber,
                       api::ids_of(claims)},
          .run = run};
}

}  // namespace lemmata::cli
