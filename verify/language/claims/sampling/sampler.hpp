#pragma once

#include "lemmata/language/claims/sampling/integrand.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::language {

/// Enclosures of independent samples; a condition is 0 or 1. One that no arithmetic could decide is
/// as wide as it must be, so bounds from `lows` and `highs` do not depend on rounding.
struct Samples {
  std::vector<double> lows;
  std::vector<double> highs;
  std::int64_t undecided = 0;
  bool undefined = false;  ///< The integrand is undefined at a draw, and sampling stopped there.
};

/// Draws `wanted` samples, or fewer if they are costly; the number does not depend on their values.
/// Each is evaluated on double intervals, and again exactly if those leave it in doubt.
Samples draw_samples(const Integrand& integrand, std::int64_t wanted, const Stream& stream);

/// Whether a search of the tails finds a draw, however rare, at which the integrand is undefined.
bool is_undefined_in_a_tail(const Integrand& integrand, Stream stream);

}  // namespace lemmata::language
