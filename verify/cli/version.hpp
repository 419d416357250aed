#pragma once

#include <string>

namespace lemmata::cli {

std::string version();

/// A hash of the running program's file, which tells one build from another.
std::string build_key();

}  // namespace lemmata::cli
