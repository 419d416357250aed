#pragma once

#include <string>

namespace lemmata::cli {

std::string version();

}  // namespace lemmata::cli
