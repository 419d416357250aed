#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "lemmata/reports/results.hpp"

namespace lemmata::cli {

/// Takes a value from the command line, or throws BadInput.
using Setter = std::function<void(const std::string&)>;

struct Option {
  std::string name;        ///< With its dashes. A short form may come first: "-e,--expression".
  std::string value_name;  ///< Empty for a flag.
  std::string help;
  Setter set;
  bool repeats = false;
  std::vector<std::string> choices;  ///< The values that a shell offers.
};

template <class Enum>
std::vector<std::string> words_of() {
  return {kWords<Enum>.begin(), kWords<Enum>.end()};
}

inline std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists) {
  std::vector<Option> all;
  for (const std::vector<Option>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

/// What follows the command without a dash.
struct Operands {
  std::string name;
  std::string help;
  std::size_t least = 0;
  std::size_t most = 0;
  std::vector<std::string> choices;  ///< Those that a shell offers before file names.
};

inline constexpr std::size_t kAnyNumber = -1;

/// A command as data, so that only one file needs the argument parser.
struct Command {
  std::string name;
  std::string summary;
  /// Whole command lines. A test runs them in order, beside a copy of examples/.
  std::vector<std::string> examples;
  Operands operands;
  std::vector<Option> options;
  /// Called after the options' setters.
  std::function<ExitStatus(const std::vector<std::string>& operands)> run;
  /// If set, ends the help with what depends on the operands before `--help`.
  std::function<std::string(const std::vector<std::string>& operands)> more_help;
};

}  // namespace lemmata::cli
