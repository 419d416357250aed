#pragma once

// Enclosures at the speed of double precision. Each makes a guess with ordinary routines, and then
// bounds the rounding of the few products that check it; docs/verified-spectra.md has the analysis.
// Where they are too wide, certify/linear_algebra.hpp gives any width at a far higher cost.

#include "lemmata/certify/interval.hpp"

namespace lemmata {

/// γ_k = ku/(1 − ku), which bounds the relative error of k roundings of doubles in a row.
Interval rounding_bound(Index roundings);

/// Encloses the least eigenvalue of the symmetric matrix with the lower triangle of `a`, to about
/// n·u·n‖A‖. Indeterminate if an entry is not finite.
Interval verified_lambda_min(const Matrix<double>& a);

/// Encloses the least singular value of the square `a`, to a relative n·u·‖A‖_F·‖A⁻¹‖_F. Where that
/// reaches 1 the enclosure starts at 0. Indeterminate if an entry is not finite.
Interval verified_sigma_min(const Matrix<double>& a);

}  // namespace lemmata
