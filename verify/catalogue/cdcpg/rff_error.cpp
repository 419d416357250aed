#include <fmt/format.h>

#include "lemmata/catalogue/cdcpg/annotations.hpp"
#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/feature_cases.hpp"
#include "lemmata/cdcpg/constants.hpp"
#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/rate.hpp"
#include "lemmata/engine/run/share.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/sweep.hpp"
#include "lemmata/numeric/product.hpp"

namespace lemmata::cdcpg {
namespace {

constexpr Splitting<double> kSetting{.sigma = 0.1, .alpha = 0.3, .drift_bound = 0.3};

/// Mild enough that Theorem 1's feature count can be drawn. Its σ/α is that of kSetting.
constexpr Splitting<double> kMildSetting{.sigma = 0.25, .alpha = 0.75, .drift_bound = 0.1};
constexpr double kTailDelta = 0.25;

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
  const Matrix<T> drifts = grid<T>(to_double(s.drift_bound), spacing);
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

Check same_errors_in_both_tiers(const Splitting<double>& setting) {
  const auto draw = [setting](Choices& choices) {
    Case inputs;
    const int count = choices.integer(1, 128);
    add_features(inputs, setting, count, 1, choices.stream());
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
                      {2 / features.splitting.alpha, roundings});
  };
  return search({.name = "tiers",
                 .method = "Both errors of the same draw, in both tiers.",
                 .generate = draw,
                 .statement = Statement::uncertified(both_errors),
                 .cases = budget(100),
                 .reference_cases = budget(60)});
}

/// The L¹ error of a draw of `share` times the features that Theorem 1 asks for ε.
double error_at_share(double epsilon, double share, Stream& stream) {
  const double asked = exp(FeatureBound<double>{kMildSetting, epsilon, kTailDelta}.log_features());
  const RandomFeatures<double> features{
      kMildSetting, draw_basis(std::lround(ceil(share * asked)), 1, kMildSetting.sigma, stream)};
  return approximation_error(features, Norm::kL1, kMildSetting.drift_bound / 2);
}

Check error_exceeds_epsilon(std::vector<double> epsilons, double share) {
  return probability(
      {.name = "failure",
       .method = "Draws of as many features as the theorem asks at d = 1, σ = 0.25, α = 0.75, "
                 "B_f = 0.1, δ = 0.25. The L¹ error is by quadrature, at the worst of 5 drifts.",
       .point_label = "ε",
       .value_label = "probability of an error above ε",
       .points = std::move(epsilons),
       .measure = [=](double epsilon,
                      Stream& stream) { return error_at_share(epsilon, share, stream) > epsilon; },
       .predicted =
           [](double /*epsilon*/) {
             return Band{0, kTailDelta};
           },
       .runs = {250, 1000, 4000}});
}

void add_looseness(const Context& context, Outcome& outcome) {
  const auto errors = share(context, 32, [&](std::size_t run) {
    Stream stream = context.stream.fork("looseness").fork(run);
    return error_at_share(1, 1, stream);
  });
  const double ratio = 1 / sample_mean(errors).mean;
  outcome.figures.push_back({"looseness", ratio});
  outcome.reason += fmt::format(
      " At ε = 1 the bound is {:.0f} times the mean error, so by the rate it asks about {:.0f} "
      "times the features needed.",
      ratio, square(ratio));
}

}  // namespace

Claim rff_error_bound() {
  return {
      .id = "cdcpg/rff-error-bound",
      .title = "Enough random features approximate the kernel",
      .source = "CDCPG, Theorem 1",
      .basis = Basis::kPrinted,
      .statement =
          "For ε ≤ 1, if m ≥ 16(d + 2)(g̃/ε)²·log(2¹²·n·d·(D·g̃)²/(σ²ε²δ)), then with "
          "probability at least 1 − δ, sup_z ‖P(· | z) − ⟨φ̂(z), μ̂(·)⟩‖_L¹ ≤ ε.",
      .hypotheses =
          "Each next state is a drift of norm at most B_f plus N(0, σ²I). 0 < α < 1, and the "
          "features are drawn once.",
      .checks = {annotated(error_exceeds_epsilon({0.5, 0.7, 1}, 1), add_looseness),
                 same_errors_in_both_tiers(kMildSetting)},
      .control = {"The same at ε = ¼ with a 4,000th of the features.",
                  {error_exceeds_epsilon({0.25}, 1.0 / 4000)}},
  };
}

Claim rff_error_rate() {
  return {
      .id = "cdcpg/rff-error-rate",
      .title = "The random-feature error falls like 1/√m",
      .source = "CDCPG, Theorem 1",
      .basis = Basis::kPrinted,
      .statement =
          "With m random features, sup_z ‖P(· | z) − ⟨φ̂(z), μ̂(·)⟩‖_L¹, and the sup error of "
          "the kernel estimate on a compact set, fall like m^(−½) up to logarithms.",
      .hypotheses = "Each next state is a drift of norm at most B_f plus N(0, σ²I). 0 < α < 1.",
      .checks = {rate(error_rate(Norm::kSup, 1)), rate(error_rate(Norm::kL1, 1)),
                 rate(reference_rate(Norm::kSup)), rate(reference_rate(Norm::kL1)),
                 same_errors_in_both_tiers(kSetting)},
      .control = {"The same rates when the frequencies are drawn with half the variance.",
                  {rate(error_rate(Norm::kSup, 0.5)), rate(error_rate(Norm::kL1, 0.5))}},
      .gates = {{.figure = "sup.slope", .absolute = 0.12},
                {.figure = "l1.slope", .absolute = 0.12}},
  };
}

}  // namespace lemmata::cdcpg
