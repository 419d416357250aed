#pragma once

// Everything that a claim needs. docs/library.md shows how to use it in your own project.

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "Lemmata needs IEEE arithmetic: compile claims without -ffast-math, -Ofast and their parts."
#endif

#include <vector>

#include "lemmata/certify/elementary.hpp"
#include "lemmata/engine/agreement.hpp"
#include "lemmata/engine/claim.hpp"
#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/proof.hpp"
#include "lemmata/engine/rate.hpp"
#include "lemmata/engine/run/alignment.hpp"
#include "lemmata/engine/run/runner.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/search/generators.hpp"
#include "lemmata/engine/sweep.hpp"
#include "lemmata/engine/tail_bounds.hpp"

namespace lemmata {

/// The claims of the program. One that links lemmata::main defines this function, and nothing else.
std::vector<Claim> catalogue();

/// Runs once for each source file that includes this header.
static const bool kAlignmentIsChecked = require_library_alignment(EIGEN_DEFAULT_ALIGN_BYTES);

}  // namespace lemmata
