#pragma once

#include <string>

namespace lemmata::api {

std::string version();

/// A hash of the program or the shared library that this code is in, which tells one build from
/// another.
std::string build_key();

}  // namespace lemmata::api
