#include <fmt/format.h>

#include "lemmata/api/selection.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/examples.hpp"

namespace lemmata::cli {
namespace {

std::string describe(const Claim& claim) {
  std::string text =
      fmt::format("{}\n{}\n\nSource: {}\nBasis:  {}\nExpect: {}\n", claim.id, claim.title,
                  claim.source, word(claim.basis.value_or(Basis::kDerived)), word(claim.expect));
  if (claim.least_effort != Effort::kQuick) {
    text += fmt::format("Needs:  --effort {}\n", word(claim.least_effort));
  }
  text += fmt::format("\nStatement\n  {}\n\nHow it is checked\n", claim.statement);
  for (const Check& check : claim.checks) {
    text += fmt::format("  - {}{}{}\n", check.name, check.name.empty() ? "" : ": ", check.method);
  }
  if (claim.control.checks.empty()) return text;
  return text + fmt::format("\nControl (expect: {})\n  {}\n", word(claim.control_expectation()),
                            claim.control.statement);
}

}  // namespace

Command show_command(const std::vector<Claim>& claims) {
  const auto run = [&claims](const std::vector<std::string>& ids) {
    std::vector<std::string> texts;
    for (const Claim* claim : api::select(claims, ids)) texts.push_back(describe(*claim));
    fmt::print("{}", fmt::join(texts, "\n"));
    return ExitStatus::kPassed;
  };
  return {.name = "show",
          .summary = "Show a claim's statement, its source and how it is checked.",
          .examples = {"lemmata show " + example_id(claims)},
          .operands = {"ID", "The command 'list' gives the ids.", 1, 1, api::ids_of(claims)},
          .run = run};
}

}  // namespace lemmata::cli
