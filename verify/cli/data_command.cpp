#include "lemmata/cli/data_command.hpp"

#include "lemmata/api/shell_word.hpp"
#include "lemmata/cli/program_name.hpp"
#include "lemmata/inputs/file.hpp"

namespace lemmata::cli {

std::vector<Option> DataCommand::options(const std::vector<data::Option>& own) {
  std::vector<Option> all;
  for (const data::Option& option : own) {
    const auto set = [this, option](const std::string& text) {
      option.set(text);
      reads_standard_input_ |= option.kind == data::Option::Kind::kPath && is_standard_input(text);
      typed_ += " --" + option.name +
                (option.kind == data::Option::Kind::kFlag ? "" : " " + api::shell_word(text));
    };
    all.push_back({"--" + option.name, option.value_name, option.help, set});
  }
  return joined({all, common_.options(), common_.baseline_options()});
}

ExitStatus DataCommand::run(const std::vector<std::string>& operands, const Check& check) const {
  std::string command = program_name() + ' ' + name_;
  for (const std::string& operand : operands) command += " " + api::shell_word(operand);
  command += typed_;
  if (reads_standard_input_ || std::ranges::any_of(operands, is_standard_input))
    command += "  # with the same standard input";
  return common_.perform([&](const api::Options& own) { check(own, command); });
}

}  // namespace lemmata::cli
