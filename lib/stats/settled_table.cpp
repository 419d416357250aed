#include "lemmata/stats/settled_table.hpp"

#include "lemmata/numeric/linear_algebra.hpp"

namespace lemmata {
namespace {

/// What rounding to three digits can do to log y.
constexpr double kRounding = 0.005;

struct Fit {
  double exponent;
  double squares;
  bool within_rounding;
};

/// Least squares for a line and a multiple of `correction`, which may have no entries.
Fit fit_of(const Vector<double>& x, const Vector<double>& y, const Vector<double>& correction) {
  Matrix<double> design(x.size(), correction.size() == 0 ? 1 : 2);
  design.col(0) = x.array() - x.mean();
  if (design.cols() > 1) design.col(1) = correction.array() - correction.mean();
  const Vector<double> target = y.array() - y.mean();
  const Matrix<double> gram = design.transpose().lazyProduct(design);
  const Vector<double> beta =
      inverse(gram).lazyProduct(design.transpose().lazyProduct(target).eval());
  const Vector<double> residuals = target - design.lazyProduct(beta);
  return {beta(0), residuals.squaredNorm(), (residuals.array().abs() < kRounding).all()};
}

/// The exponents of the best fits with a term of higher order, by 0.4 to 4.3, or with a logarithmic
/// factor. None if rounding cannot explain what the very best leaves.
std::vector<double> fitting_exponents(const Vector<double>& x, const Vector<double>& y) {
  constexpr double kLeastOrder = 0.4;
  constexpr double kOrderRatio = 1.2;
  constexpr int kOrders = 14;
  // How much more the squares may sum to. Overlooking a logarithm would refute a true claim.
  constexpr double kRoomForAPower = 1e-5;
  constexpr double kRoomForALogarithm = 3e-5;
  std::vector<std::pair<Fit, double>> fits;
  for (int k = 0; k < kOrders; ++k) {
    const double order = kLeastOrder * std::pow(kOrderRatio, k);
    const auto term = [&](double t) { return std::exp(order * (x(0) - t)); };
    fits.emplace_back(fit_of(x, y, x.unaryExpr(term)), kRoomForAPower);
  }
  for (const double constant : {0.0, 1.0, 2.0}) {
    const auto term = [constant](double t) { return std::log(t + constant); };
    if (x(0) + constant > 0) fits.emplace_back(fit_of(x, y, x.unaryExpr(term)), kRoomForALogarithm);
  }
  const Fit best = std::ranges::min(fits, {}, [](const auto& f) { return f.first.squares; }).first;
  std::vector<double> exponents;
  for (const auto& [fit, room] : fits) {
    if (best.within_rounding && fit.squares <= best.squares + room)
      exponents.push_back(fit.exponent);
  }
  return exponents;
}

std::optional<WindowSlope> slope_of_rows(const LogCurve& rows, double error_level) {
  constexpr double kSafety = 1.5;  // For the terms that no fit has.
  Vector<double> x(rows.size());
  Vector<double> y(rows.size());
  std::ranges::transform(rows, x.data(), &LogPoint::x);
  std::ranges::transform(rows, y.data(), &LogPoint::y);
  if (fit_of(x, y, {}).within_rounding) {
    return WindowSlope{.slope = straight_slope({&rows, 1}, error_level), .from = x(0), .runs = 1};
  }
  const std::vector<double> exponents = fitting_exponents(x, y);
  if (exponents.empty()) return std::nullopt;
  const double slope = local_slopes(rows).back().y;
  const double from = x(x.size() - 2);
  const double radius = kRounding / (rows.back().x - from);
  const double farthest =
      std::ranges::max(exponents, {}, [slope](double p) { return std::abs(p - slope); });
  return WindowSlope{.slope = {slope, slope - radius, slope + radius},
                     .from = from,
                     .runs = 1,
                     .bent = true,
                     .drift = kSafety * (farthest - slope)};
}

/// Noise that matters seldom leaves three slopes so close, if their steps are long.
bool last_slopes_agree(const LogCurve& table) {
  constexpr double kMostSpread = 0.07;
  constexpr double kLeastStep = 0.2;
  const LogCurve last(table.end() - kLeastPointsOfASlope, table.end());
  const auto is_short = [](LogPoint a, LogPoint b) { return b.x - a.x < kLeastStep; };
  const auto [low, high] = std::ranges::minmax(local_slopes(last), {}, &LogPoint::y);
  return high.y - low.y <= kMostSpread && std::ranges::adjacent_find(last, is_short) == last.end();
}

}  // namespace

std::optional<WindowSlope> settled_slope(const LogCurve& table, double error_level) {
  constexpr std::size_t kMostRows = 16;
  if (table.size() > kMostRows || !last_slopes_agree(table)) return std::nullopt;
  const auto at_most = [&table](std::ptrdiff_t rows) { return std::min(rows, std::ssize(table)); };
  for (std::ptrdiff_t count = at_most(8); count >= at_most(5); --count) {
    const LogCurve rows(table.end() - count, table.end());
    if (std::optional<WindowSlope> slope = slope_of_rows(rows, error_level)) return slope;
  }
  return std::nullopt;
}

}  // namespace lemmata
