// docs/intervals.md derives the allowances for rounding.

#include "lemmata/certify/taylor_model.hpp"

namespace lemmata {
namespace {

using Vector = TaylorModel::Vector;

/// Covers the rounding of any one result here, given the sum of the sizes of what went into it.
double allowance(double size) { return size < 0x1p900 ? 0x1p-40 * size + 0x1p-500 : kInfinity; }

double size_of(const TaylorModel& f) {
  double size = std::abs(f.constant) + f.remainder;
  for (int i = 0; i < f.variables; ++i) {
    double row = std::abs(f.linear[i]);
    for (int j = 0; j < f.variables; ++j) row += std::abs(f.quadratic[i][j]);
    size += row;
  }
  return size;
}

double partial_derivative(const TaylorModel& f, int i, const Vector& t) {
  double sum = 0;
  for (int j = 0; j < f.variables; ++j) sum += f.quadratic[i][j] * t[j];
  return f.linear[i] + 2 * sum;
}

/// Where slope·u + curve·u² is largest, for u from `from` to `to`.
double top_of_parabola(double slope, double curve, double from, double to) {
  if (curve < 0) return std::clamp(-slope / (2 * curve), from, to);
  return slope + curve * (from + to) > 0 ? to : from;
}

/// An upper bound of the polynomial, but for rounding, from its expansion in u = t − s about any
/// point s of the box. A mixed term is at most its size times (u_i² + u_j²)/2, and at most 0 if s
/// is at ends that give it that sign. What is left is a parabola in each variable.
double bound_about(const TaylorModel& f, const Vector& s) {
  Vector side{};
  for (int i = 0; i < f.variables; ++i) side[i] = std::abs(s[i]) == 1 ? s[i] : 0;
  double bound = f.near(s);
  for (int i = 0; i < f.variables; ++i) {
    double curve = f.quadratic[i][i];
    for (int j = 0; j < f.variables; ++j) {
      const double mixed = f.quadratic[i][j];
      curve += j == i || mixed * side[i] * side[j] < 0 ? 0 : std::abs(mixed);
    }
    const double slope = partial_derivative(f, i, s);
    const double u = top_of_parabola(slope, curve, -1 - s[i], 1 - s[i]);
    bound += u * (slope + curve * u);
  }
  return bound;
}

}  // namespace

void TaylorModel::add(double weight, const TaylorModel& g) {
  remainder +=
      std::abs(weight) * g.remainder + allowance(size_of(*this) + std::abs(weight) * size_of(g));
  constant += weight * g.constant;
  for (int i = 0; i < variables; ++i) {
    linear[i] += weight * g.linear[i];
    for (int j = 0; j < variables; ++j) quadratic[i][j] += weight * g.quadratic[i][j];
  }
  rough = ~0U;
}

Vector TaylorModel::peak() const {
  constexpr int kSweeps = 2;
  Vector t{};
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (int i = 0; i < variables; ++i) {
      t[i] = 0;
      t[i] = top_of_parabola(partial_derivative(*this, i, t), quadratic[i][i], -1, 1);
    }
  }
  return t;
}

double TaylorModel::near(const Vector& t) const {
  double value = constant;
  for (int i = 0; i < variables; ++i)
    value += t[i] * (linear[i] + partial_derivative(*this, i, t)) / 2;
  return value;
}

double TaylorModel::upper_bound() const {
  const double slack = allowance(size_of(*this));
  if (slack == kInfinity) return kInfinity;
  return std::min(bound_about(*this, {}), bound_about(*this, peak())) + remainder + slack;
}

Span TaylorModel::slope(int i) const {
  double radius = remainder_slopes[i];
  for (int j = 0; j < variables; ++j) radius += 2 * std::abs(quadratic[i][j]);
  radius += allowance(radius + std::abs(linear[i]));
  if ((rough >> i & 1) != 0 || !(radius < kInfinity)) return Span::indeterminate();
  return {linear[i] - radius, linear[i] + radius};
}

}  // namespace lemmata
