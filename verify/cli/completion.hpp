#pragma once

#include <string>
#include <vector>

#include "lemmata/cli/command.hpp"

namespace lemmata::cli {

/// What the last of `words`, which follow the program's name, may become: a line for each
/// candidate, with any description after a tab. The shell offers file names if there is none.
std::string completions(const std::vector<Command>& commands,
                        const std::vector<std::string>& words);

}  // namespace lemmata::cli
