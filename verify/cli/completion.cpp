#include "lemmata/cli/completion.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/program_name.hpp"
#include "lemmata/inputs/bad_input.hpp"

namespace lemmata::cli {
namespace {

// Each script only asks the program, through --complete, so it cannot fall behind it.

constexpr std::string_view kBash = R"(_lemmata_complete() {{
  mapfile -t COMPREPLY < <("${{1/#\~/$HOME}}" --complete "${{COMP_WORDS[@]:1:COMP_CWORD}}" | cut -f 1)
}}
complete -o default -F _lemmata_complete {0}
)";

constexpr std::string_view kZsh = R"zsh(#compdef {0}
local -a found=(${{(f)"$(${{~words[1]}} --complete "${{(@)words[2,CURRENT]}}")"}})
found=(${{${{found//:/\\:}}/$'\t'/:}})
_describe {0} found || _files
)zsh";

constexpr std::string_view kFish = R"(function __lemmata_complete
    set -l words (commandline -opc) (commandline -ct)
    $words[1] --complete $words[2..] | string match -e ''; or __fish_complete_path $words[-1]
end
complete -c {0} -f -a '(__lemmata_complete)'
)";

std::string long_name(const Option& option) { return option.name.substr(option.name.find("--")); }

std::vector<std::string> candidates(const Command& command, const std::string& previous,
                                    const std::string& current) {
  for (const Option& option : command.options) {
    const bool named = previous == long_name(option) || option.name.starts_with(previous + ',');
    if (named && !option.value_name.empty()) return option.choices;
  }
  if (!current.starts_with('-') && command.operands.most > 0) {
    return command.operands.choices;
  }
  std::vector<std::string> lines{"--help\tList the options"};
  for (const Option& option : command.options) {
    lines.push_back(long_name(option) + '\t' + option.help);
  }
  return lines;
}

ExitStatus print_script(const std::string& shell, const std::vector<std::string>& shells) {
  if (shell == "bash") {
    fmt::print(kBash, program_name());
  } else if (shell == "zsh") {
    fmt::print(kZsh, program_name());
  } else if (shell == "fish") {
    fmt::print(kFish, program_name());
  } else {
    throw unknown("shell", shell, shells);
  }
  return ExitStatus::kPassed;
}

}  // namespace

std::string completions(const std::vector<Command>& commands,
                        const std::vector<std::string>& words) {
  if (words.empty()) return "";
  std::vector<std::string> lines;
  if (words.size() == 1) {
    lines = {"--help\tList the commands", "--version\tPrint the version"};
    for (const Command& command : commands) lines.push_back(command.name + '\t' + command.summary);
  } else if (const auto command = std::ranges::find(commands, words.front(), &Command::name);
             command != commands.end()) {
    lines = candidates(*command, words[words.size() - 2], words.back());
  }
  std::string text;
  for (const std::string& line : lines) {
    if (line.starts_with(words.back())) text += line + '\n';
  }
  return text;
}

Command completion_command() {
  const std::vector<std::string> shells{"bash", "zsh", "fish"};
  return {.name = "completion",
          .summary = "Print the script that makes a shell complete this program's arguments.",
          .examples = {"lemmata completion bash > completion.bash"},
          .operands = {"SHELL", "bash, zsh or fish.", 1, 1, shells},
          .run = [shells](const std::vector<std::string>& names) {
            return print_script(names.front(), shells);
          }};
}

}  // namespace lemmata::cli
