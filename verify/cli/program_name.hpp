#pragma once

#include <string>

namespace lemmata::cli {

/// The name that the program was started under, without its folder, as a shell word. It is
/// "lemmata" unless a user's program links lemmata::main.
std::string program_name();

/// A command line that was written for "lemmata", as it is typed for this program.
std::string under_own_name(const std::string& command_line);

}  // namespace lemmata::cli
