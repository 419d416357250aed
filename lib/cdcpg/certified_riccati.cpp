#include "lemmata/cdcpg/certified_riccati.hpp"

namespace lemmata::cdcpg {
namespace {

Matrix<Real> midpoints(const Matrix<Interval>& x) {
  return x.unaryExpr([](const Interval& entry) { return entry.midpoint(); });
}

bool surely_positive_definite(const Matrix<Interval>& x) {
  return less(0, lambda_min(x)) == Truth::kTrue;
}

}  // namespace

template <>
Matrix<Interval> solve_riccati(const Regulator<Interval>& regulator) {
  const Regulator<Real> near{midpoints(regulator.a), midpoints(regulator.b), midpoints(regulator.q),
                             midpoints(regulator.r), regulator.gamma.midpoint()};
  const Matrix<Interval> p = solve_riccati(near).cast<Interval>();  // Exactly symmetric.
  const Interval epsilon(Real(sqrt(unit_roundoff<Real>())));
  const auto residual = [&](const Interval& factor) -> Matrix<Interval> {
    const Matrix<Interval> x = factor * p;
    return regulator.backup(regulator.greedy_gain(x), x) - x;
  };
  const bool shown = surely_positive_definite(regulator.q) &&
                     surely_positive_definite(regulator.r) && surely_positive_definite(p) &&
                     surely_positive_definite(residual(1 - epsilon)) &&
                     surely_positive_definite(-residual(1 + epsilon));
  // −εP ⪯ D ⪯ εP bounds each entry of D by ε·tr P.
  const Interval radius = shown ? epsilon * p.trace() : Interval::indeterminate();
  return p.unaryExpr([&](const Interval& entry) { return hull(entry - radius, entry + radius); });
}

}  // namespace lemmata::cdcpg
