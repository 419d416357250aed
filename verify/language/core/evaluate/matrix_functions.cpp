// Powers and logarithms of symmetric matrices, and the spectral radius, for each scalar of
// arithmetic.hpp.

#include "lemmata/certify/matrix_functions.hpp"

#include <fmt/format.h>

#include "lemmata/language/core/evaluate/conversions.hpp"
#include "lemmata/language/core/evaluate/order.hpp"
#include "lemmata/language/core/terms/cost.hpp"
#include "lemmata/language/core/terms/precise.hpp"

namespace lemmata::language {
namespace {

using Exact = Scalars<Term>;

template <class S>
S power_or_logarithm(const S& x, const std::optional<S>& exponent) {
  return exponent ? Scalars<S>::apply(Op::kPow, x, *exponent) : Scalars<S>::apply(fn::kLog, x);
}

/// f(A) = f(λ₁)·I + (f(λ₂) − f(λ₁))/(λ₂ − λ₁)·(A − λ₁·I), for a 2 × 2 matrix that is not diagonal.
Value<Term> by_interpolation(Value<Term> a, const std::optional<Term>& exponent) {
  const std::vector<Term> values = *Exact::eigenvalues(a);
  const Term first = power_or_logarithm(values[0], exponent);
  const Term slope = (power_or_logarithm(values[1], exponent) - first) / (values[1] - values[0]);
  a(0, 1) = a(1, 0) = slope * a(1, 0);
  for (const int i : {0, 1}) a(i, i) = first + slope * (a(i, i) - values[0]);
  return a;
}

bool is_triangular(const Value<Term>& a) {
  const auto is_upper = [](const Value<Term>& m) {
    for (int i = 0; i < m.size(); ++i) {
      if (i / m.cols > i % m.cols && !m.entries[i]->is(0)) return false;
    }
    return true;
  };
  return is_upper(a) || is_upper(Matrices<Term>::transpose(a));
}

/// The eigenvalues are t ± √d, which for d < 0 have the determinant as their product.
Term small_radius(const Value<Term>& a) {
  const Term t = (a(0, 0) + a(1, 1)) / 2;
  const Term product = determinant(a);
  const Term d = t * t - product;
  const Term are_real = Exact::apply(Op::kLessEqual, 0, d);
  return make(Op::kIf, are_real, Exact::apply(fn::kAbs, t) + Exact::apply(fn::kSqrt, d),
              Exact::apply(fn::kSqrt, product));
}

}  // namespace

template <>
Value<double> Scalars<double>::of_symmetric(const Value<double>& a,
                                            const std::optional<double>& exponent) {
  const Eigensystem<double> system = approx_eigensystem(to_matrix(a));
  // Rounding must not make a singular matrix look indefinite.
  const double noise = 1e-14 * a.rows * system.values.cwiseAbs().maxCoeff();
  const Vector<double> images = system.values.unaryExpr(
      [&](double x) { return power_or_logarithm(x < 0 && x > -noise ? 0 : x, exponent); });
  Value<double> value = a;
  for (int i = 0; i < a.size(); ++i) {
    value.entries[i] =
        system.vectors.row(i / a.cols).cwiseProduct(system.vectors.row(i % a.cols)).dot(images);
  }
  return value;
}

template <>
Value<Span> Scalars<Span>::of_symmetric(const Value<Span>& a,
                                        const std::optional<Span>& /*exponent*/) {
  return {a.rows, a.cols, Span::indeterminate()};
}

template <>
Value<Term> Scalars<Term>::of_symmetric(const Value<Term>& a, const std::optional<Term>& exponent) {
  Value<Term> value = a;
  if (is_diagonal(a)) {
    for (int i = 0; i < a.rows; ++i) value(i, i) = power_or_logarithm(a(i, i), exponent);
    return value;
  }
  if (has_variables(a) || (exponent && !(*exponent)->is_closed()))
    throw Unevaluable("a function of a matrix depends on a variable");
  if (const std::optional<long> n = exponent ? integer(*exponent) : std::nullopt)
    return Matrices<Term>::power(a, *n);
  const bool may_be_singular = exponent && apply(Op::kLess, 0, *exponent)->is(1);
  if (!is_positive(a, !may_be_singular)->is(1)) {
    return {a.rows, a.cols,
            undefined(may_be_singular ? "a root of a matrix that is not positive semidefinite"
                                      : "a function of a matrix that is not positive definite")};
  }
  if (a.rows == 2) return by_interpolation(a, exponent);
  const Matrix<Interval> m = to_matrix(a, 8);
  const Matrix<Interval> result =
      exponent ? symmetric_power(m, interval_of(*exponent)) : symmetric_logarithm(m);
  return entries_of(exponent ? fmt::format("powm {}", (*exponent)->id) : "logm", a, result, true);
}

// By Gelfand's formula, with each square scaled back to the norm 1.
template <>
double Scalars<double>::spectral_radius(const Value<double>& a) {
  constexpr int kSquarings = 56;
  Matrix<double> m = to_matrix(a);
  double logarithm = 0;
  for (int k = 0; k < kSquarings; ++k) {
    const double norm = m.cwiseAbs().maxCoeff();
    if (norm == 0) return 0;
    logarithm += std::ldexp(std::log(norm), -k);
    m /= norm;
    m = m.lazyProduct(m).eval();
  }
  return std::exp(logarithm);
}

template <>
Span Scalars<Span>::spectral_radius(const Value<Span>& /*a*/) {
  return Span::indeterminate();
}

template <>
Term Scalars<Term>::spectral_radius(const Value<Term>& a) {
  if (is_triangular(a)) {
    Term radius = 0;
    for (int i = 0; i < a.rows; ++i) radius = apply(Op::kMax, radius, apply(fn::kAbs, a(i, i)));
    return radius;
  }
  if (a.rows == 2) return small_radius(a);
  const Matrix<Interval> m = to_matrix(a, 10 * a.rows);
  constexpr std::int64_t kMostWords = 2000;
  std::int64_t words = 0;
  for (const Term x : a.entries) words += x->value ? size_of(*x->value) : kMostWords;
  if (words >= kMostWords) return result_of("radius", a, 0, lemmata::spectral_radius(m));
  const Radius radius =
      lemmata::spectral_radius(to_matrix<Rational>(a, [](Term x) { return *x->value; }));
  if (radius.square) return make(fn::kSqrt, Term(*radius.square));
  return result_of(
      "radius", a, 0,
      radius.enclosure.is_indeterminate() ? lemmata::spectral_radius(m) : radius.enclosure);
}

}  // namespace lemmata::language
