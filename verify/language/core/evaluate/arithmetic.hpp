#pragma once

#include <optional>
#include <vector>

#include "lemmata/language/core/evaluate/value.hpp"
#include "lemmata/language/core/terms/term.hpp"

namespace lemmata::language {

/// What the evaluator needs of a scalar. There are three.
///
/// - `double` searches. Undefined is NaN, and a truth value is a margin, positive if it is true.
/// - `Span` decides quickly where the sides are clearly apart, and otherwise says nothing.
/// - `Term` is exact. Without variables it decides each comparison and domain, or throws
///   Unevaluable; with them it builds the formula that the prover works on.
template <class S>
struct Scalars {
  static S literal(const Rational& exact, const Span& span);
  static S apply(Op op, const S& a, const S& b = S(), const S& c = S());
  static S undefined(const char* operation);

  static bool is_undefined(const S& x);
  static std::optional<bool> known(const S& truth);
  /// None if it is no integer. Throws Unevaluable if that is not known.
  static std::optional<long> integer(const S& x);
  /// Larger is better as a pivot. 0 means that it is zero, and below 0 that it has variables.
  static double pivot_size(const S& x);

  /// Ascending. None if the matrix is not symmetric.
  static std::optional<std::vector<S>> eigenvalues(const Value<S>& a);
  /// Ascending.
  static std::vector<S> singular_values(const Value<S>& a);
  static Value<S> exponential(const Value<S>& a);
  /// Its power, or without an exponent its logarithm.
  static Value<S> of_symmetric(const Value<S>& a, const std::optional<S>& exponent);
  static S spectral_radius(const Value<S>& a);
};

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define LEMMATA_DECLARE_SCALARS(S)                                                         \
  template <> S Scalars<S>::literal(const Rational& exact, const Span& span);              \
  template <> S Scalars<S>::apply(Op op, const S& a, const S& b, const S& c);              \
  template <> S Scalars<S>::undefined(const char* operation);                              \
  template <> bool Scalars<S>::is_undefined(const S& x);                                   \
  template <> std::optional<bool> Scalars<S>::known(const S& truth);                       \
  template <> std::optional<long> Scalars<S>::integer(const S& x);                           \
  template <> double Scalars<S>::pivot_size(const S& x);                                   \
  template <> std::optional<std::vector<S>> Scalars<S>::eigenvalues(const Value<S>& a);    \
  template <> std::vector<S> Scalars<S>::singular_values(const Value<S>& a);               \
  template <> Value<S> Scalars<S>::of_symmetric(const Value<S>& a,                         \
                                                const std::optional<S>& exponent);         \
  template <> S Scalars<S>::spectral_radius(const Value<S>& a);                            \
  template <> Value<S> Scalars<S>::exponential(const Value<S>& a);
LEMMATA_DECLARE_SCALARS(double)
LEMMATA_DECLARE_SCALARS(Span)
LEMMATA_DECLARE_SCALARS(Term)
#undef LEMMATA_DECLARE_SCALARS
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

template <class S>
S from_long(long n) {
  if constexpr (std::same_as<S, Term>) {
    return Term(Rational(n));
  } else {
    return static_cast<double>(n);
  }
}

/// The margin of a comparison whose sides differ by no more than rounding.
inline constexpr double kTie = 1e-300;

}  // namespace lemmata::language
