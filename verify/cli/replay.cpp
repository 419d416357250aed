#include <memory>

#include <fmt/format.h>

#include "lemmata/api/jobs.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/reports/safe_text.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::cli {
namespace {

ExitStatus replay_stored(const std::vector<Claim>& claims, const std::string& file,
                         const std::string& id, bool json) {
  const Results results = api::replay(file, id, claims);
  const ClaimResult& again = results.claims.at(0);
  if (json) {
    fmt::print("{}", to_json(results));
  } else {
    std::string text = again.statement + '\n' + claim_summary(again);
    for (const ReportTable& table : again.tables) text += table_text(table);
    fmt::print("{}", printable(text));
  }
  return again.ok ? ExitStatus::kPassed : ExitStatus::kFailed;
}

}  // namespace

Command replay_command(const std::vector<Claim>& claims) {
  const auto json = std::make_shared<bool>(false);
  return {.name = "replay",
          .summary = "Run a stored witness again, and show each side of the statement.",
          .examples = {"lemmata audit -e 'x^2 <= x' --for 'x in [0, 2]' --expect refuted --out out",
                       "lemmata replay out/results.json claim"},
          .operands = {"RESULTS.json ID", "A results file, and a refuted claim in it.", 2, 2},
          .options = {{"--json", "", "Print the results document, and nothing else",
                       [json](const std::string& /*none*/) { *json = true; }}},
          .run = [&claims, json](const std::vector<std::string>& operands) {
            return replay_stored(claims, operands[0], operands[1], *json);
          }};
}

}  // namespace lemmata::cli
