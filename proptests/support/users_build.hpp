#pragma once

#include <string>

#include "support/program.hpp"

namespace lemmata::test {

std::filesystem::path build_path();

/// Installs this build into the workspace's folder "prefix". Throws if that fails.
void install_into(const Workspace& workspace);

/// Shell lines after which CMake, run in a workspace, finds that prefix and uses this build's
/// compiler. ccache is told to take one workspace for another.
std::string users_environment();

}  // namespace lemmata::test
