#include "lemmata/cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "lemmata/api/version.hpp"
#include "lemmata/cli/completion.hpp"
#include "lemmata/cli/program_name.hpp"
#include "lemmata/inputs/bad_input.hpp"

namespace lemmata::cli {
namespace {

std::string overview(const std::vector<Command>& commands) {
  std::string text = fmt::format(
      "Checks numerical claims in double, multiprecision and certified arithmetic.\n\n"
      "Usage: {} COMMAND [OPTIONS]\n\n",
      program_name());
  for (const Command& command : commands) {
    text += fmt::format("  {:10} {}\n", command.name, command.summary);
  }
  return text + fmt::format(
                    "\n'{0} COMMAND --help' lists a command's options; '{0} --version' gives the "
                    "version.\n",
                    program_name());
}

void declare(CLI::App& parser, const Option& option) {
  if (option.value_name.empty()) {
    parser
        .add_flag_callback(
            option.name, [&option] { option.set(""); }, option.help)
        ->disable_flag_override();
    return;
  }
  const auto set_each = [&option, &parser](const CLI::results_t& values) {
    if (values.size() > 1 && !option.repeats) {
      throw BadInput(fmt::format("{} is given more than once.", option.name));
    }
    for (const std::string& value : values) {
      // The parser takes whatever comes next, as after an unset variable in a script.
      if (value.starts_with("--") && parser.get_option_no_throw(value) != nullptr) {
        throw BadInput(
            fmt::format("{} needs its {} before '{}'.", option.name, option.value_name, value));
      }
      option.set(value);
    }
    return true;
  };
  parser.add_option(option.name, set_each, option.help)
      ->type_name(option.value_name)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

/// What the parser left over: operands, unless one is a misspelt option.
std::vector<std::string> operands_of(const Command& command, const CLI::App& parser) {
  std::vector<std::string> operands;
  bool options_ended = false;
  for (const std::string& argument : parser.remaining()) {
    if (options_ended || argument.size() < 2 || argument[0] != '-') {
      operands.push_back(argument);
    } else if (argument == "--") {
      options_ended = true;
    } else {
      std::vector<std::string> names;
      for (const CLI::Option* option : parser.get_options()) names.push_back(option->get_name());
      throw unknown("option", argument.substr(0, argument.find('=')), names);
    }
  }
  const Operands& wanted = command.operands;
  if (operands.size() < wanted.least) {
    throw BadInput(fmt::format("'{}' needs {}. {}", command.name, wanted.name, wanted.help));
  }
  if (operands.size() > wanted.most) {
    throw BadInput(fmt::format("'{}' does not expect '{}'.", command.name, operands[wanted.most]));
  }
  return operands;
}

ExitStatus run(const Command& command, std::vector<std::string> arguments) {
  CLI::App parser;
  parser.allow_extras();
  for (const Option& option : command.options) declare(parser, option);
  try {
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    parser.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    const CLI::Formatter formatter;
    fmt::print("{}\n\nUsage: {} {} [OPTIONS] {}\n  {}\n{}\nExamples:\n", command.summary,
               program_name(), command.name, command.operands.name, command.operands.help,
               formatter.make_groups(&parser, CLI::AppFormatMode::Normal));
    for (const std::string& example : command.examples)
      fmt::print("  {}\n", under_own_name(example));
    if (command.more_help) fmt::print("\n{}", command.more_help(parser.remaining()));
    return ExitStatus::kPassed;
  } catch (const CLI::ParseError& error) {
    throw BadInput(error.what());
  }
  return command.run(operands_of(command, parser));
}

}  // namespace

ExitStatus dispatch(const std::vector<Command>& commands, std::vector<std::string> arguments) {
  if (arguments.empty()) throw BadInput("a command is needed.\n\n" + overview(commands));
  const std::string first = arguments.front();
  arguments.erase(arguments.begin());
  const auto command = std::ranges::find(commands, first, &Command::name);
  if (command != commands.end()) return run(*command, std::move(arguments));

  if (first == "help") {
    arguments.emplace_back("--help");
    return dispatch(commands, std::move(arguments));
  }
  if (first == "--help" || first == "-h") {
    fmt::print("{}", overview(commands));
  } else if (first == "--version") {
    fmt::print("lemmata {}\n", api::version());
  } else if (first == "--complete") {
    fmt::print("{}", completions(commands, arguments));
  } else if (first.starts_with('-')) {
    throw BadInput(std::string(unknown("option", first, {"--help", "--version"}).what()) +
                   " Other options go after the command.");
  } else {
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const Command& known : commands) names.push_back(known.name);
    throw unknown("command", first, names);
  }
  return ExitStatus::kPassed;
}

}  // namespace lemmata::cli
