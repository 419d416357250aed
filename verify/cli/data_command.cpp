#include "lemmata/cli/data_command.hpp"

#include <fmt/format.h>

#include "lemmata/cli/program_name.hpp"
#include "lemmata/cli/shell_word.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::cli {

std::vector<Option> DataCommand::options(const std::vector<data::Option>& own) {
  std::vector<Option> all;
  for (const data::Option& option : own) {
    const auto set = [this, option](const std::string& text) {
      option.set(text);
      typed_ += " --" + option.name +
                (option.kind == data::Option::Kind::kFlag ? "" : " " + shell_word(text));
    };
    all.push_back({"--" + option.name, option.value_name, option.help, set});
  }
  std::ranges::move(common_.options(), std::back_inserter(all));
  return all;
}

ExitStatus DataCommand::run(const std::vector<std::string>& operands, const Check& check) const {
  std::string command = program_name() + ' ' + name_;
  for (const std::string& operand : operands) command += " " + shell_word(operand);
  Results results = common_.start();
  with_threads(common_.threads, [&] { results.claims = check(common_.settings); });
  for (ClaimResult& claim : results.claims) {
    claim.command = command + typed_;
    common_.say(claim_summary(claim));
    if (claim.ok && meets(claim.verdict, Expect::kHolds))
      common_.say(fmt::format("      {}\n", claim.reason));
  }
  common_.say(totals_summary(results) + '\n');
  common_.publish(results);
  return exit_status(results);
}

}  // namespace lemmata::cli
