// Eigenvalues, singular values and the matrix exponential, for each scalar of arithmetic.hpp.

#include "lemmata/certify/elementary.hpp"
#include "lemmata/certify/linear_algebra.hpp"
#include "lemmata/language/core/evaluate/conversions.hpp"
#include "lemmata/language/core/evaluate/matrices.hpp"
#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/language/core/terms/normal_form.hpp"
#include "lemmata/language/core/terms/precise.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

using Exact = Scalars<Term>;

constexpr int kLargestRecognised = 12;

/// Scales the matrix to a norm under ¼, sums `terms` terms of the series, and squares. Before that,
/// `with_error` may add the rest of the series to each entry.
template <class T, class WithError>
Matrix<T> exponential_of(const Matrix<T>& a, double norm, int terms, const WithError& with_error) {
  const int halvings = std::max(0, std::ilogb(std::max(norm, 0x1p-9)) + 3);
  const Matrix<T> small = a * T(std::ldexp(1.0, -halvings));
  const Matrix<T> identity = Matrix<T>::Identity(a.rows(), a.rows());
  Matrix<T> sum = identity;
  for (int k = terms; k > 0; --k) sum = identity + Matrix<T>(small * sum) / T(k);
  sum = sum.unaryExpr(with_error);
  for (int i = 0; i < halvings; ++i) sum = Matrix<T>(sum * sum);
  return sum;
}

/// The eigenvalues of a symmetric matrix of size at most 2, in closed form.
std::vector<Term> small_eigenvalues(const Value<Term>& a) {
  if (a.rows == 1) return {a(0, 0)};
  const Term centre = (a(0, 0) + a(1, 1)) / 2;
  const Term radius = Exact::apply(fn::kSqrt, pow((a(0, 0) - a(1, 1)) / 2, 2) + pow(a(1, 0), 2));
  return {centre - radius, centre + radius};
}

/// Replaces enclosures by the rational eigenvalues that they hold. If r has multiplicity m and just
/// m enclosures may hold it, each of them is r.
void recognise(const Value<Term>& symmetric, const std::vector<Span>& spans,
               const std::function<void(std::size_t, Term)>& found) {
  if (symmetric.rows > kLargestRecognised ||
      !std::ranges::all_of(symmetric.entries, [](Term x) { return x->value.has_value(); })) {
    return;
  }
  for (std::size_t k = 0; k < spans.size(); ++k) {
    if (!spans[k].is_bounded()) continue;
    const Term r(simplest_between(Rational(spans[k].low), Rational(spans[k].high)));
    if (denominator(*r->value) > 1'000'000) continue;
    Value<Term> shifted = symmetric;
    for (int i = 0; i < shifted.rows; ++i) shifted(i, i) = shifted(i, i) - r;
    const auto holders =
        std::ranges::count_if(spans, [r](const Span& s) { return (s - r->span).contains_zero(); });
    if (holders == shifted.rows - Matrices<Term>::rank(shifted)) found(k, r);
  }
}

}  // namespace

template <>
std::optional<std::vector<double>> Scalars<double>::eigenvalues(const Value<double>& a) {
  const Matrix<double> m = to_matrix(a);
  if ((m - m.transpose()).norm() > 1e-7 * m.norm()) return std::nullopt;
  const Vector<double> values = lemmata::eigenvalues(m);
  return std::vector<double>(values.begin(), values.end());
}

template <>
std::vector<double> Scalars<double>::singular_values(const Value<double>& a) {
  const Vector<double> values = lemmata::singular_values(to_matrix(a)).reverse();
  return {values.begin(), values.end()};
}

template <>
Value<double> Scalars<double>::exponential(const Value<double>& a) {
  const Matrix<double> m = to_matrix(a);
  const Matrix<double> result =
      exponential_of(m, std::min(m.norm(), 1e300), 12, [](double x) { return x; });
  Value<double> value = a;
  for (int i = 0; i < a.size(); ++i) value.entries[i] = result(i / a.cols, i % a.cols);
  return value;
}

template <>
std::optional<std::vector<Span>> Scalars<Span>::eigenvalues(const Value<Span>& a) {
  return singular_values(a);
}

template <>
std::vector<Span> Scalars<Span>::singular_values(const Value<Span>& a) {
  std::vector<Span> unknown(std::min(a.rows, a.cols), Span::indeterminate());
  return unknown;
}

template <>
Value<Span> Scalars<Span>::exponential(const Value<Span>& a) {
  return {a.rows, a.cols, Span::indeterminate()};
}

template <>
std::optional<std::vector<Term>> Scalars<Term>::eigenvalues(const Value<Term>& a) {
  for (int i = 0; i < a.size(); ++i) {
    const Term mirror = a(i % a.cols, i / a.cols);
    if (a.entries[i] == mirror) continue;
    const std::optional<bool> same = known(apply(Op::kEqual, a.entries[i], mirror));
    if (same == false) return std::nullopt;
    if (!same && !NormalForm(Box(kMostVariables)).is_zero(a.entries[i] - mirror)) {
      throw Unevaluable("a matrix is not known to be symmetric");
    }
  }
  if (a.rows <= 2) return small_eigenvalues(a);
  const Vector<Interval> intervals = lemmata::eigenvalues(to_matrix(a, 4));
  std::vector<Term> values;
  std::vector<Span> spans;
  spans.reserve(intervals.size());
  for (Index k = 0; k < intervals.size(); ++k) {
    spans.push_back(values.emplace_back(result_of("eig", a, k, intervals(k)))->span);
  }
  recognise(a, spans, [&values](std::size_t k, Term r) { values[k] = r; });
  return values;
}

template <>
std::vector<Term> Scalars<Term>::singular_values(const Value<Term>& a) {
  const auto gram = [&a] {
    const Value<Term> turned = Matrices<Term>::transpose(a);
    return a.rows < a.cols ? Matrices<Term>::multiply(a, turned)
                           : Matrices<Term>::multiply(turned, a);
  };
  std::vector<Term> values;
  if (std::min(a.rows, a.cols) <= 2) {
    for (const Term square : small_eigenvalues(gram())) values.push_back(apply(fn::kSqrt, square));
    return values;
  }
  const Vector<Interval> intervals = lemmata::singular_values(to_matrix(a, 6)).reverse();
  std::vector<Span> squares;
  for (Index k = 0; k < intervals.size(); ++k) {
    values.push_back(result_of("sigma", a, k, intervals(k)));
    squares.push_back(lemmata::to_span(square(intervals(k))));
  }
  if (std::max(a.rows, a.cols) > kLargestRecognised) return values;
  recognise(gram(), squares, [&values](std::size_t k, Term r) { values[k] = make(fn::kSqrt, r); });
  return values;
}

template <>
Value<Term> Scalars<Term>::exponential(const Value<Term>& a) {
  Value<Term> value = a;
  if (is_diagonal(a)) {
    for (int i = 0; i < a.rows; ++i) value(i, i) = make(fn::kExp, a(i, i));
    return value;
  }
  const int terms = working_bits() / 4;
  const Matrix<Interval> m = to_matrix(a, terms + 4);
  const double norm = frobenius_norm(m).upper_double();
  if (!(norm < 1e9)) throw Unevaluable("a matrix exponential is too large");
  // At norm ¼ the rest of the series is under 4^(−terms)/terms!, far under this.
  const Interval error = hull(Interval(-1), Interval(1)) * pow(Interval(2), Interval(-4 * terms));
  const Matrix<Interval> result =
      exponential_of(m, norm, terms, [&](const Interval& x) { return x + error; });
  return entries_of("expm", a, result, Matrices<Term>::transpose(a).entries == a.entries);
}

}  // namespace lemmata::language
