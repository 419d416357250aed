#pragma once

// Exact points of the domain near a point in double precision. They are only proposals, which the
// kernel judges.

#include "lemmata/language/kernel/judge.hpp"

namespace lemmata::language {

struct Rounding {
  static constexpr int kFractions = 0;  ///< The simplest within a millionth, as 1/3 or 1/10.
  static constexpr int kUnchanged = 17;

  int digits = kUnchanged;
  /// Digits count from the largest entry of each array, so that small entries become 0.
  bool is_fixed_point = false;
  /// Whether a semidefinite matrix that may have stopped being so gets a larger diagonal.
  bool adds_ridge = false;
};

/// For an entry of an array whose largest has this size.
Rational rounded_entry(double x, double largest, const Rounding& rounding);

/// The largest entry of each distribution takes up what the others leave of 1, so that an entry
/// such as 1 − 10⁻¹⁰⁰ comes out, which no double is.
Assignment<Rational> exact_point(const Problem& problem, const Assignment<double>& point,
                                 const Rounding& rounding = {});

/// `near` and `far` come from one tape, at `octaves` and at twice that. The result goes on the same
/// way by a factor of 10^decades, past the range of doubles.
Assignment<Rational> extrapolated(const Problem& problem, const Assignment<double>& near,
                                  const Assignment<double>& far, int octaves, long decades);

/// Moves each definite matrix that may be singular inside its domain, by a share of 10^(−decades).
Assignment<Rational> barely_definite(const Problem& problem, Assignment<Rational> point,
                                     long decades);

double largest_entry(const Value<double>& value);

}  // namespace lemmata::language
