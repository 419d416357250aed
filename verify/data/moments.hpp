#pragma once

#include "lemmata/certify/interval.hpp"
#include "lemmata/data/critic_options.hpp"
#include "lemmata/engine/check.hpp"

namespace lemmata::data {

/// Sums over the samples in double precision, with bounds on their distance from the same sums of
/// the files' exact values. docs/verified-spectra.md derives the bounds.
struct Moments {
  Index samples = 0;
  Matrix<double> gram;  ///< Σ φφᵀ
  Matrix<double> td;    ///< Σ φ(φ − γφ′)ᵀ
  Interval gram_error;  ///< In the 2-norm.
  Interval td_error;
  /// With g = gram + underflow_error, entry (i, j) of `gram` is off by at most
  /// relative_error·√(g_ii·g_jj) + underflow_error/2.
  Interval relative_error;
  Interval underflow_error;
  Interval longest_squared;           ///< The greatest ‖φ‖² or ‖φ′‖².
  std::optional<Index> zero_feature;  ///< One that is exactly 0 in every sample.
};

/// One pass over the two files, in memory that depends on the number of features alone. Throws
/// BadInput if their shapes differ, their names or indexes do not pair up, or the sums overflow.
Moments sum_moments(const CriticOptions& options, const Context& context);

}  // namespace lemmata::data
