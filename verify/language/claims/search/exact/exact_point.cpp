#include "lemmata/language/claims/search/exact/exact_point.hpp"

#include "lemmata/language/claims/search/descent/program.hpp"
#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/numeric/linear_algebra.hpp"

namespace lemmata::language {
namespace {

using Domain = Variable::Domain;

double approximately(const Rational& x) { return to_span(x).midpoint(); }

void normalise(const Variable& variable, Value<Rational>& value) {
  const int length = variable.is_vector() ? value.rows : value.cols;
  for (auto row = value.entries.begin(); row != value.entries.end(); row += length) {
    Rational rest = 1;
    for (auto p = row; p != row + length; ++p) rest -= *p;
    *std::max_element(row, row + length) += rest;
  }
}

/// The ridge is relative to each diagonal entry, so that a badly scaled matrix stays so.
void add_ridge(Value<Rational>& a, bool definite) {
  Matrix<double> scaled = as_matrix(a.map(approximately));
  const double largest = scaled.diagonal().maxCoeff();
  const Vector<double> roots = scaled.diagonal().cwiseMax(1e-300).cwiseSqrt().cwiseInverse();
  scaled = roots.asDiagonal() * scaled * roots.asDiagonal();
  if (!(scaled.norm() < 1e6)) return;
  const double shortfall = 1e-15 * a.rows - lambda_min(scaled);
  if (shortfall <= 0) return;
  const Rational ridge = whole_power(10, std::lround(std::ceil(std::log10(shortfall))));
  for (int i = 0; i < a.rows; ++i) {
    if (a(i, i) == 0 && definite) a(i, i) = ridge * rounded(largest > 0 ? largest : 1, 1);
    a(i, i) *= 1 + ridge;
  }
}

}  // namespace

double largest_entry(const Value<double>& value) {
  double largest = 0;
  for (const double x : value.entries) largest = std::max(largest, std::abs(x));
  return largest;
}

Rational rounded_entry(double x, double largest, const Rounding& rounding) {
  if (x == 0 || !std::isfinite(x)) return 0;
  if (rounding.digits == Rounding::kUnchanged) return Rational(x);
  if (rounding.digits == Rounding::kFractions) {
    const double radius = 1e-6 * (rounding.is_fixed_point ? largest : std::abs(x));
    return simplest_between(Rational(x) - Rational(radius), Rational(x) + Rational(radius));
  }
  if (!rounding.is_fixed_point || !std::isnormal(largest)) return rounded(x, rounding.digits);
  // An array whose largest entry is 1 is rounded as if it were 0.99.
  const auto leading = std::lround(std::ceil(std::log10(largest) - 0.01));
  const Rational unit = whole_power(10, leading - rounding.digits);
  return floor_of(Rational(x) / unit + Rational(1, 2)) * unit;
}

Assignment<Rational> exact_point(const Problem& problem, const Assignment<double>& point,
                                 const Rounding& rounding) {
  Assignment<Rational> result;
  for (const Variable& variable : problem.variables) {
    const Value<double>& value = point[result.size()];
    const double largest = largest_entry(value);
    Value<Rational>& exact = result.emplace_back(value.map([&](double x) {
      return rounded_entry(x, largest, variable.is_integer() ? Rounding() : rounding);
    }));
    if (variable.domain >= Domain::kStochastic) {
      normalise(variable, exact);
    } else if (variable.domain >= Domain::kPsd && rounding.adds_ridge) {
      add_ridge(exact, variable.domain == Domain::kPd);
    }
  }
  return result;
}

Assignment<Rational> extrapolated(const Problem& problem, const Assignment<double>& near,
                                  const Assignment<double>& far, int octaves, long decades) {
  Assignment<Rational> result = exact_point(problem, far, {.digits = 3});
  for (int i = 0; i < problem.size(); ++i) {
    const Variable& variable = problem.variables[i];
    for (int k = 0; k < far[i].size() && near[i].size() == far[i].size(); ++k) {
      const double power = std::log2(far[i].entries[k] / near[i].entries[k]) / octaves;
      if (std::isfinite(power))
        result[i].entries[k] *= whole_power(10, std::lround(power * static_cast<double>(decades)));
    }
    if (variable.domain >= Domain::kStochastic) normalise(variable, result[i]);
  }
  return barely_definite(problem, std::move(result), decades);
}

Assignment<Rational> barely_definite(const Problem& problem, Assignment<Rational> point,
                                     long decades) {
  const Rational share = whole_power(10, -decades);
  for (int i = 0; i < problem.size(); ++i) {
    Value<Rational>& a = point[i];
    for (int k = 0; problem.variables[i].domain == Domain::kPd && k < a.size(); ++k) {
      if (k / a.cols != k % a.cols) a.entries[k] *= 1 - share;
      if (k / a.cols == k % a.cols && a.entries[k] == 0) a.entries[k] = share;
    }
  }
  return point;
}

}  // namespace lemmata::language
