#pragma once

#include <vector>

#include "lemmata/engine/claim.hpp"

namespace lemmata::cli {

/// The whole program, over a catalogue of claims. Returns its exit status.
int run_program(const std::vector<Claim>& claims, int argc, const char* const* argv);

}  // namespace lemmata::cli
