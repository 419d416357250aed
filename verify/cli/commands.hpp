#pragma once

// Each command has a source file of its name. `claims` must outlive the command.

#include <vector>

#include "lemmata/cli/command.hpp"
#include "lemmata/engine/claim.hpp"

namespace lemmata::cli {

Command list_command(const std::vector<Claim>& claims);
Command show_command(const std::vector<Claim>& claims);
Command check_command(const std::vector<Claim>& claims);
Command rate_command();
Command critic_command();
Command audit_command();
Command range_command();
Command run_command();
Command completion_command();
/// `commands` must outlive it.
Command man_command(const std::vector<Command>& commands);
Command diff_command();
Command report_command(const std::vector<Claim>& claims);
Command replay_command(const std::vector<Claim>& claims);

}  // namespace lemmata::cli
