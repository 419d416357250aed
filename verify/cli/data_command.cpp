#include "lemmata/cli/data_command.hpp"

#include "lemmata/cli/jobs.hpp"
#include "lemmata/cli/program_name.hpp"
#include "lemmata/cli/shell_word.hpp"
#include "lemmata/inputs/file.hpp"

namespace lemmata::cli {

std::vector<Option> DataCommand::options(const std::vector<data::Option>& own) {
  std::vector<Option> all;
  for (const data::Option& option : own) {
    const auto set = [this, option](const std::string& text) {
      option.set(text);
      reads_standard_input_ |= option.kind == data::Option::Kind::kPath && is_standard_input(text);
      typed_ += " --" + option.name +
                (option.kind == data::Option::Kind::kFlag ? "" : " " + shell_word(text));
    };
    all.push_back({"--" + option.name, option.value_name, option.help, set});
  }
  return joined({all, common_.options(), common_.baseline_options()});
}

ExitStatus DataCommand::run(const std::vector<std::string>& operands, const Check& check) const {
  std::string command = program_name() + ' ' + name_;
  for (const std::string& operand : operands) command += " " + shell_word(operand);
  command += typed_;
  if (reads_standard_input_ || std::ranges::any_of(operands, is_standard_input))
    command += "  # with the same standard input";
  const auto job = [&] {
    std::vector<ClaimResult> claims = check(common_.settings);
    for (ClaimResult& claim : claims) claim.command = command;
    return claims;
  };
  return run_jobs({.jobs = {{name_, job}}, .all_reasons = true}, common_);
}

}  // namespace lemmata::cli
