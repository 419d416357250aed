#include "lemmata/stats/curve_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <Eigen/Cholesky>

namespace lemmata {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Eigen::MatrixXd;

/// How the curvature changes along t.
struct BendShape {
  enum class Kind {
    kFading,     ///< Like exp(−rate·t), times a factor that wanders slowly.
    kLogarithm,  ///< Like 1/(t − t₀ + rate)², as a power of log x makes it.
    kSeries,     ///< A series in exp(−rate·t), as terms of higher order or an offset make it.
    kCrossover,  ///< A bump, as when a power that is larger by `rate` takes over.
  };

  Kind kind;
  double rate;
  double memory;  ///< The correlation length of the wandering factor, over the range of t.
  double reach;   ///< The drift over as long a range again is multiplied by this.
  double prior;
  double centre = 0;  ///< The t of a crossover, from the end of the data.
};

// The tables and constants of this file were tuned on simulations; docs/rates.md has the results.
constexpr std::array<BendShape, 13> kBendShapes{{
    {BendShape::Kind::kFading, -1, 10, 2, 0.003},  // A new term is taking over.
    {BendShape::Kind::kFading, 0, 100, 2, 2},
    {BendShape::Kind::kFading, 0.5, 100, 1.5, 0.3},
    {BendShape::Kind::kFading, 1, 100, 1.5, 0.3},
    {BendShape::Kind::kFading, 2, 100, 1.5, 0.3},
    {BendShape::Kind::kLogarithm, 1.5, 30, 1.2, 0.5},
    {BendShape::Kind::kLogarithm, 4, 30, 1.2, 0.5},
    {BendShape::Kind::kSeries, 0.5, 0, 1, 2},
    {BendShape::Kind::kSeries, 1, 0, 1, 2},
    {BendShape::Kind::kSeries, 2, 0, 1, 2},
    {BendShape::Kind::kCrossover, 1, 0, 1, 0.1, -1.5},
    {BendShape::Kind::kCrossover, 2, 0, 1, 0.03, -1},
    {BendShape::Kind::kCrossover, 1, 0, 1, 0.003, 4},  // Until then, y grows exponentially.
}};
constexpr double kSeriesRatio = 0.1;  // Of the variances of successive terms.
constexpr double kShiftRatio = 0.5;   // The same, for a crossover that lies off its centre.

/// A departure from the line that leaves the exponent as it is, and that the differences between
/// runs do not show: the stairs of a schedule, a change of constant, or the error of an estimate
/// that takes all its points from one sample.
struct RippleShape {
  double rate;    ///< It fades like exp(−rate·t).
  double memory;  ///< Its correlation length, over the range of t.
  bool smooth;    ///< Whether its slope is continuous.
  double prior;
};

constexpr std::array<RippleShape, 4> kRippleShapes{{
    {0, 0.02, false, 0.2},    // Stairs.
    {0, 3, false, 0.1},       // Lasting changes of the constant.
    {-0.75, 3, false, 0.3},   // A tail that ever fewer draws reach.
    {-0.5, 0.3, true, 0.15},  // An average over ever fewer windows.
}};

/// The variance of the bend is 8^k times that of the noise.
constexpr double kSizeStep = 8;
constexpr int kLeastSize = -1;
constexpr int kExactSize = 6;
constexpr int kMostSize = 11;

/// The noise fades like exp(−rate·t): not at all, as that of a sum does, or it grows. In one run,
/// growing noise is left to the ripples, whose lower prior lets a late bend show.
constexpr std::array kNoiseRates{0.0, 0.5, -0.5};
constexpr std::array kNoiseMemories{0.01, 0.15, 3.0};

/// Over a longer range of t the rates are scaled down, so that nothing overflows.
constexpr double kLongestRange = 30;

/// A bend or a ripple, of unit size.
struct Departure {
  MatrixXd covariance;
  double prior;
  bool is_expansion;  ///< A table without noise most often follows an asymptotic expansion.

  [[nodiscard]] double prior_of(int size) const {
    if (size == kLeastSize) return 2 * prior;  // It stands for no departure too.
    return size >= kExactSize && is_expansion ? 4 * prior : prior;
  }
};

/// Of a first-order autoregression at `t`, times `envelope`.
MatrixXd autoregression(const ArrayXd& t, const ArrayXd& envelope, double length) {
  return MatrixXd::NullaryExpr(t.size(), t.size(), [&](Index i, Index j) {
    return envelope(i) * envelope(j) * std::exp(-std::abs(t(i) - t(j)) / length);
  });
}

/// A Matérn covariance, of order 1/2 or 3/2. Here t ends at 0.
MatrixXd ripple_covariance(const RippleShape& shape, const ArrayXd& t, double pace) {
  const double length = -shape.memory * t(0);
  MatrixXd covariance = autoregression(t, (-shape.rate * pace * t).exp(), length);
  if (!shape.smooth) return covariance;
  for (Index i = 0; i < t.size(); ++i) covariance.col(i).array() *= 1 + (t - t(i)).abs() / length;
  return covariance;
}

/// Here t ends at 0. It is continued in equal steps for as long again.
MatrixXd bend_covariance(const BendShape& shape, const ArrayXd& t, double pace) {
  const Index seen = t.size() - 2;
  const Index count = 2 * seen + 1;
  const double range = -t(0);
  ArrayXd all(count + 2);
  all << t, ArrayXd::LinSpaced(t.size(), 0, range).tail(seen + 1);
  const ArrayXd knots = all.segment(1, count);
  const ArrayXd envelope = (-shape.rate * pace * (knots - knots(0))).exp();

  MatrixXd curvature;
  double reach = shape.reach;
  switch (shape.kind) {
    case BendShape::Kind::kFading:
      curvature = autoregression(knots, envelope, shape.memory * range);
      break;
    case BendShape::Kind::kLogarithm:
      curvature = autoregression(knots, (knots + range + shape.rate).square().inverse(),
                                 shape.memory * range);
      reach *= 2 + shape.rate / range;  // From the end of the continuation to the limit.
      break;
    case BendShape::Kind::kCrossover: {
      // log(1 + exp(rate·(t − c))) has this curvature. Another c multiplies it by a series in tanh
      // u.
      const ArrayXd u = shape.rate * pace * (knots - shape.centre) / 2;
      const ArrayXd bump = u.cosh().square().inverse();
      const ArrayXd shift = u.tanh();
      curvature = bump.matrix() * bump.matrix().transpose();
      curvature.array() /= 1 - kShiftRatio * (shift.matrix() * shift.matrix().transpose()).array();
      break;
    }
    case BendShape::Kind::kSeries:
      curvature = envelope.matrix() * envelope.matrix().transpose();
      curvature.array() /= 1 - kSeriesRatio * curvature.array();
      break;
  }
  MatrixXd map = MatrixXd::Zero(seen + 2, count);
  for (Index k = 0; k < count; ++k) {
    const double width = (all(k + 2) - all(k)) / 2;
    if (k < seen) {
      map(seen - 1 - k, k) = width;
    } else {
      map(seen + 1, k) = reach * width;
    }
  }
  return map * curvature * map.transpose();
}

}  // namespace

MatrixXd slope_changes(std::span<const double> t) {
  const Index seen = std::ssize(t) - 2;
  MatrixXd slopes = MatrixXd::Zero(seen + 1, seen + 2);  // The latest first.
  for (Index i = 0; i <= seen; ++i) {
    slopes(seen - i, i + 1) = 1 / (t[i + 1] - t[i]);
    slopes(seen - i, i) = -slopes(seen - i, i + 1);
  }
  MatrixXd map(seen + 1, seen + 2);
  map << slopes.topRows(seen) - slopes.bottomRows(seen), slopes.row(0);
  return map;
}

std::vector<NoiseHypothesis> curve_hypotheses(std::span<const double> t, bool several_runs) {
  const Index seen = std::ssize(t) - 2;
  const ArrayXd from_end = Eigen::Map<const ArrayXd>(t.data(), seen + 2) - t.back();
  const double range = t.back() - t.front();
  const double pace = std::min(1.0, kLongestRange / range);
  const MatrixXd changes = slope_changes(t);
  MatrixXd of_noise(seen + 2, seen + 2);
  of_noise << changes.topRows(seen), -changes.row(seen), -changes.row(seen);
  std::vector<Departure> departures;
  departures.reserve(kBendShapes.size() + kRippleShapes.size());
  for (const BendShape& shape : kBendShapes) {
    departures.push_back({bend_covariance(shape, from_end, pace), shape.prior,
                          shape.kind != BendShape::Kind::kFading});
  }
  for (const RippleShape& shape : kRippleShapes) {
    departures.push_back(
        {of_noise * ripple_covariance(shape, from_end, pace) * of_noise.transpose(), shape.prior,
         false});
  }

  std::vector<NoiseHypothesis> hypotheses;
  double total_prior = 0;
  for (const double rate : kNoiseRates) {
    if (rate < 0 && !several_runs) continue;
    for (const double memory : kNoiseMemories) {
      // With a long memory, the unit is the variance of one step.
      const double unit = std::max(1.0, memory * static_cast<double>(seen + 1));
      NoiseHypothesis& noise = hypotheses.emplace_back();
      noise.covariance = unit * of_noise *
                         autoregression(from_end, (-rate * pace * from_end).exp(), memory * range) *
                         of_noise.transpose();
      const Eigen::LLT<MatrixXd> factor(noise.covariance.topLeftCorner(seen, seen));
      for (const Departure& departure : departures) {
        const MatrixXd relative = factor.solve(departure.covariance.topLeftCorner(seen, seen));
        for (int size = kLeastSize; size <= kMostSize; ++size) {
          const double prior = departure.prior_of(size);
          const double weight = std::pow(kSizeStep, size) / relative.trace();
          noise.bends.push_back(
              {noise.covariance + weight * departure.covariance, std::log(prior)});
          total_prior += prior;
        }
      }
    }
  }
  for (NoiseHypothesis& noise : hypotheses) {
    for (BendHypothesis& bend : noise.bends) bend.log_prior -= std::log(total_prior);
  }
  return hypotheses;
}

}  // namespace lemmata
