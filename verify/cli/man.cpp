#include <map>

#include <fmt/format.h>

#include "lemmata/api/version.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/program_name.hpp"

namespace lemmata::cli {
namespace {

constexpr std::string_view kExitStatus = R"(.SH EXIT STATUS
.TP
.B 0
Every claim met its expectation.
.TP
.B 1
One did not, or regressed against the baseline.
.TP
.B 2
Bad input or usage. Standard error names the cause.
.TP
.B 3
None failed, but one is inconclusive, or was named exactly and is skipped at this effort.
.SH SEE ALSO
The manual in \fIdocs\fR, and the files in \fIexamples\fR. Both are installed under
\fIshare/doc/lemmata\fR.
)";

/// Text that roff prints as it is, so that a command can be copied from the page.
std::string roff(const std::string& text) {
  static const std::map<char, std::string> kEscapes{{'\\', "\\e"},   {'-', "\\-"},
                                                    {'\'', "\\(aq"}, {'^', "\\(ha"},
                                                    {'~', "\\(ti"},  {'\n', "\n\\&"}};
  std::string escaped = "\\&";
  for (const char c : text) escaped += kEscapes.contains(c) ? kEscapes.at(c) : std::string(1, c);
  return escaped;
}

/// Which command first described an option, by the option's name and help.
using Described = std::map<std::string, std::string>;

/// An option that an earlier command has too is only named.
std::string options_text(const Command& command, Described& described) {
  std::string text;
  std::map<std::string, std::vector<std::string>> shared;
  for (const Option& option : command.options) {
    const auto [first, is_new] = described.emplace(option.name + option.help, command.name);
    if (is_new) {
      text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option.name),
                          roff(option.value_name), roff(option.help));
    } else {
      shared[first->second].push_back(roff(option.name));
    }
  }
  for (const auto& [earlier, names] : shared) {
    text += fmt::format(".PP\nAs for \\fB{}\\fR: {}.\n", earlier, fmt::join(names, ", "));
  }
  return text;
}

std::string section(const Command& command, Described& described) {
  std::string text = fmt::format(".SS {} [OPTIONS] {}\n{}\n{}\n{}", command.name,
                                 roff(command.operands.name), roff(command.summary),
                                 roff(command.operands.help), options_text(command, described));
  text += ".PP\n.EX\n";
  if (command.more_help) text += roff(command.more_help({})) + '\n';
  for (const std::string& example : command.examples) text += roff(under_own_name(example)) + '\n';
  return text + ".EE\n";
}

std::string man_page(const std::vector<Command>& commands) {
  std::string page = fmt::format(
      ".TH {0} 1 \"\" \"Lemmata {1}\"\n.nh\n.ad l\n"
      ".SH NAME\n{0} \\- check numerical claims in double, multiprecision and certified "
      "arithmetic\n"
      ".SH SYNOPSIS\n.B {0}\nCOMMAND [OPTIONS]\n.br\n.B {0}\n\\-\\-help | \\-\\-version\n"
      ".SH COMMANDS\n",
      program_name(), api::version());
  Described described;
  for (const Command& command : commands) page += section(command, described);
  return page.append(kExitStatus);
}

}  // namespace

Command man_command(const std::vector<Command>& commands) {
  return {.name = "man",
          .summary = "Print the man page.",
          .examples = {"lemmata man > page.1"},
          .operands = {"", "It is made from the same text as the help."},
          .run = [&commands](const std::vector<std::string>& /*none*/) {
            fmt::print("{}", man_page(commands));
            return ExitStatus::kPassed;
          }};
}

}  // namespace lemmata::cli
