#pragma once

#include <string>
#include <vector>

#include "lemmata/cli/command.hpp"

namespace lemmata::cli {

/// Runs the command that `arguments` name, or prints the help, version or completions that they ask
/// for. Throws BadInput for arguments that fit no command.
ExitStatus dispatch(const std::vector<Command>& commands, std::vector<std::string> arguments);

}  // namespace lemmata::cli
