#include "lemmata/cli/program.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fmt/format.h>

#include "lemmata/cli/arguments.hpp"
#include "lemmata/cli/commands.hpp"

namespace lemmata::cli {

int run_program(const std::vector<Claim>& claims, int argc, const char* const* argv) {
  try {
    const std::vector<Command> commands{
        list_command(claims), show_command(claims), check_command(claims), audit_command(),
        range_command(),      rate_command(),       critic_command(),      run_command(),
    };
    const ExitStatus status = dispatch(commands, {argv + 1, argv + argc});
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    return static_cast<int>(status);
  } catch (const std::exception& error) {
    fmt::print(stderr, "lemmata: {}\n", error.what());
    return static_cast<int>(ExitStatus::kBadInput);
  }
}

}  // namespace lemmata::cli
