#pragma once

#include <array>

#include "lemmata/certify/span.hpp"

namespace lemmata {

inline constexpr int kMostModelVariables = 12;

/// A bounded range for each variable of a model.
using ModelCell = std::array<Span, kMostModelVariables>;

/// A Taylor model of degree 2 of a function f on a box, in coordinates t that run from −1 to 1:
///
///   f(t) = constant + linear·t + tᵀ·quadratic·t + r(t).
///
/// Wherever f is defined, |r| ≤ remainder. An infinite or NaN bound says nothing.
struct TaylorModel {
  using Vector = std::array<double, kMostModelVariables>;

  int variables = 0;
  double constant = 0;
  Vector linear{};
  std::array<Vector, kMostModelVariables> quadratic{};  ///< Symmetric.
  double remainder = 0;
  /// Unless bit i of `rough` is set, f is defined on the whole box, and r has this Lipschitz
  /// constant in t_i.
  Vector remainder_slopes{};
  unsigned rough = 0;

  /// Makes it a model of f + weight·g, which is rough in every variable.
  void add(double weight, const TaylorModel& g);

  /// A point at which the polynomial is about as large as it gets. It is a guess.
  [[nodiscard]] Vector peak() const;
  /// The polynomial, rounded to nearest.
  [[nodiscard]] double near(const Vector& t) const;
  /// Of f. It is infinite if there is none.
  [[nodiscard]] double upper_bound() const;
  /// Holds every difference quotient of f in t_i.
  [[nodiscard]] Span slope(int i) const;
};

}  // namespace lemmata
