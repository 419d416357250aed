#include "lemmata/cli/program.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include <fmt/format.h>

#include "lemmata/api/selection.hpp"
#include "lemmata/certify/self_test.hpp"
#include "lemmata/cli/arguments.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/program_name.hpp"
#include "lemmata/inputs/abridged.hpp"
#include "lemmata/numeric/kernels/targets.hpp"

namespace lemmata::cli {

int run_program(const std::vector<Claim>& claims, int argc, const char* const* argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on the size of files is then an error like a full disk.
  try {
    kernels::use_vector_target_of_environment();
    require_sound_arithmetic();
    api::require_distinct_ids(claims);
    std::vector<Command> commands{
        list_command(claims), show_command(claims),   check_command(claims),  audit_command(),
        range_command(),      rate_command(),         critic_command(),       run_command(),
        diff_command(),       report_command(claims), replay_command(claims),
    };
    commands.push_back(completion_command());
    commands.push_back(man_command(commands));
    const ExitStatus status = dispatch(commands, {argv + 1, argv + argc});
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    return static_cast<int>(status);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", program_name(), abridged_message(error.what()));
    return static_cast<int>(ExitStatus::kBadInput);
  }
}

}  // namespace lemmata::cli
