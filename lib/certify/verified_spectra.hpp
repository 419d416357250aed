#pragma once

// Enclosures at the speed of double precision. Each makes a guess with ordinary routines, and then
// bounds the rounding of the few products that check it; docs/verified-spectra.md has the analysis.

#include <functional>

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

/// The same two, to a relative width. Where doubles cannot reach it they fall back on Interval, at
/// 128 bits and then at twice as many each time. A value of 0 stays wide, at 4096 bits.
Interval narrow_lambda_min(const Matrix<double>& a, double relative_width);
Interval narrow_sigma_min(const Matrix<double>& a, double relative_width);

/// Of every matrix within `error` of the square `a`, in the 2-norm: true if all its eigenvalues
/// have positive real parts, and false if one has a negative real part. The symmetric part and the
/// trace are tried first, in about 2n³ operations. With `by_inertia`, a Lyapunov matrix follows, in
/// about 100n³; `check_time` is called between its steps.
Truth verified_positive_stable(Matrix<double> a, Interval error, bool by_inertia,
                               const std::function<void()>& check_time);

}  // namespace lemmata
