#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/feature_cases.hpp"
#include "lemmata/engine/rate.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/sweep.hpp"
#include "lemmata/numeric/product.hpp"

namespace lemmata::cdcpg {
namespace {

constexpr Splitting<double> kSetting{.sigma = 0.1, .alpha = 0.3, .drift_bound = 0.3};

enum class Norm { kSup, kL1 };

/// The sup is over |y| ≤ 0.6. The integral stops at 6 standard deviations of the weight p.
constexpr double reach(Norm norm) { return norm == Norm::kSup ? 0.6 : 2.0; }

/// A row of evenly spaced points from −half_width to half_width, about `spacing` apart.
template <class T>
Matrix<T> grid(double half_width, double spacing) {
  const Index half = std::lround(half_width / spacing);
  return Vector<double>::LinSpaced(2 * half + 1, -half_width, half_width).transpose().cast<T>();
}

/// The largest, over a grid of drifts, of either the largest error of the kernel estimate
/// ⟨φ̂, μ̂⟩/(g·p), or the L¹ distance of ⟨φ̂, μ̂⟩ from the density by the rectangle rule.
template <class T>
T approximation_error(const RandomFeatures<T>& features, Norm norm, double spacing) {
  const Splitting<T>& s = features.splitting;
  const Matrix<T> drifts = grid<T>(kSetting.drift_bound, spacing);
  const Matrix<T> states = grid<T>(reach(norm), spacing);
  const Matrix<T> estimates =
      product<T>(features.phi_hat(drifts).transpose(), features.mu_hat(states));
  const Vector<T> log_g = s.log_g(drifts);
  const Vector<T> log_p = s.log_p(states);
  T worst(0);
  for (Index z = 0; z < drifts.size(); ++z) {
    T integral(0);
    for (Index y = 0; y < states.size(); ++y) {
      const T error = abs(estimates(z, y) - exp(s.log_density(states.col(y), drifts.col(z))));
      integral += error * spacing;
      if (norm == Norm::kSup) worst = max(worst, T(error / exp(log_g(z) + log_p(y))));
    }
    if (norm == Norm::kL1) worst = max(worst, integral);
  }
  return worst;
}

// The features are smooth on the scale of σ = 0.1, and the reference can afford no finer grid.
template <class T>
constexpr double kSpacing = Fast<T> ? 0.025 : 0.15;

/// Frequencies are drawn with `variance_factor` times Definition 1's variance.
template <class T>
auto error_of_a_draw(Norm norm, double variance_factor) {
  return [=](int count, int /*variant*/, Stream& stream) {
    const auto [frequencies, phases] =
        draw_basis(count, 1, kSetting.sigma / sqrt(variance_factor), stream);
    const RandomFeatures<T> features{{kSetting.sigma, kSetting.alpha, kSetting.drift_bound},
                                     {frequencies.template cast<T>(), phases.template cast<T>()}};
    return to_double(approximation_error(features, norm, kSpacing<T>));
  };
}

Rate error_rate(Norm norm, double variance_factor) {
  const std::vector<int> counts = geometric(16, 4096);
  return {
      .name = norm == Norm::kSup ? "sup" : "l1",
      .method = norm == Norm::kSup
                    ? "The largest error of the kernel estimate on |f| ≤ 0.3, |y| ≤ 0.6, at d = 1, "
                      "σ = 0.1, α = 0.3, averaged over independent draws at each m."
                    : "The L¹ error of the density in the same setting, at the worst drift.",
      .size_label = "m",
      .value_label = norm == Norm::kSup ? "sup error" : "L¹ error",
      .measure = error_of_a_draw<double>(norm, variance_factor),
      .exponent = -0.5,
      .design = {
          {levels(counts, 40), 0.1}, {levels(counts, 240), 0.05}, {levels(counts, 1000), 0.025}}};
}

Rate reference_rate(Norm norm) {
  Rate definition = error_rate(norm, 1);
  definition.name += "_reference";
  definition.method =
      "The same rate in the reference tier, on a coarser grid and with a wider band.";
  definition.measure = error_of_a_draw<Real>(norm, 1);
  definition.tier = Tier::kReference;
  const std::vector<int> counts = geometric(8, 512, 4);
  definition.design = {
      {levels(counts, 24), 0.25}, {levels(counts, 64), 0.15}, {levels(counts, 200), 0.1}};
  return definition;
}

Check same_errors_in_both_tiers() {
  const auto draw = [](Choices& choices) {
    Case inputs;
    const int count = choices.integer(1, 128);
    add_features(inputs, kSetting, count, 1, choices.stream());
    return inputs;
  };
  const auto both_errors = []<class T>(Trial<T>& trial) {
    const RandomFeatures<T> features = read_features(trial);
    const double roundings = 2 * feature_roundings(features, reach(Norm::kL1)) +
                             static_cast<double>(features.basis.phases.size());
    // The estimate is at most 2·g·p, and g·p has a mass of about 1/α.
    trial.tiers_agree("sup_error", approximation_error(features, Norm::kSup, kSpacing<Real>),
                      {2, roundings});
    trial.tiers_agree("l1_error", approximation_error(features, Norm::kL1, kSpacing<Real>),
                      {2 / kSetting.alpha, roundings});
  };
  return search({.name = "tiers",
                 .method = "Both errors of the same draw, in both tiers.",
                 .generate = draw,
                 .statement = Statement::uncertified(both_errors),
                 .cases = budget(100),
                 .reference_cases = budget(60)});
}

}  // namespace

Claim rff_error_rate() {
  return {
      .id = "cdcpg/rff-error-rate",
      .title = "The random-feature error falls like 1/√m",
      .source = "CDCPG, Theorem 1",
      .basis = Basis::kPrinted,
      .statement =
          "With m random features, sup_z ‖P(· | z) − ⟨φ̂(z), μ̂(·)⟩‖_L¹, and the sup error of "
          "the kernel estimate on a compact set, fall like m^(−½) up to logarithms.",
      .checks = {rate(error_rate(Norm::kSup, 1)), rate(error_rate(Norm::kL1, 1)),
                 rate(reference_rate(Norm::kSup)), rate(reference_rate(Norm::kL1)),
                 same_errors_in_both_tiers()},
      .control = {"The same rates when the frequencies are drawn with half the variance.",
                  {rate(error_rate(Norm::kSup, 0.5)), rate(error_rate(Norm::kL1, 0.5))}},
  };
}

}  // namespace lemmata::cdcpg
