#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/feature_cases.hpp"
#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/search/generators.hpp"

namespace lemmata::cdcpg {
namespace {

Case neighbourhood(Choices& choices) {
  const Splitting<double> splitting{.sigma = choices.magnitude(0.125, 2),
                                    .alpha = choices.fraction(6),
                                    .drift_bound = choices.magnitude(0.25, 4),
                                    .neighbourhood = choices.integer(1, 3),
                                    .state_dimension = choices.integer(1, 2)};
  const int agents = choices.integer(1, splitting.neighbourhood);
  const int dimension = agents * splitting.state_dimension;
  Case inputs{
      {"f", columns_in_ball(choices, splitting.state_dimension, agents, splitting.drift_bound)},
      {"y", Vector<double>(any_matrix(choices, dimension, 1, 2 * splitting.drift_bound))}};
  const int count = choices.integer(1, 8);
  add_features(inputs, splitting, count, dimension, choices.stream());
  return inputs;
}

/// (10) in logarithms. `kernel_argument(f, y, c_α)` is where k₀ is taken.
template <class T, class Argument>
void identity(Trial<T>& trial, const Argument& kernel_argument) {
  const Splitting<T> s = read_features(trial).splitting;
  const Vector<T> f = read_drifts(trial, "f").reshaped();
  const Vector<T> y = trial.vector("y");
  const T split = s.log_g(f)(0) + s.log_p(y)(0) + s.log_k0(kernel_argument(f, y, s.c_alpha()));

  const T terms = T(f.size()) * (1 + abs(s.log_peak())) +
                  (f.squaredNorm() / square(s.c_alpha()) + y.squaredNorm()) / square(s.sigma);
  trial.equal("log_density", split, s.log_density(y, f), {terms, 8 * (f.size() + 8)});
}

template <class T>
void bounded_features(Trial<T>& trial) {
  const RandomFeatures<T> features = read_features(trial);
  const Splitting<T>& s = features.splitting;
  const Vector<T> f = read_drifts(trial, "f").reshaped();
  const double roundings =
      feature_roundings(features, to_double(s.drift_bound) * sqrt(s.neighbourhood));
  trial.at_most("g_over_g_bar", exp(s.log_g(f)(0) - s.log_g_bar()), T(1), {1, roundings});
  trial.at_most("squared_norm", features.phi_hat(f).squaredNorm(), T(2), {2, 2 * roundings});
}

/// The mean of ⟨φ̂(z), μ̂(y)⟩/P(y | z), times k₀ so that its noise is the same at every distance.
/// Frequencies are drawn with `variance_factor` times Definition 1's variance.
Check unbiased(double variance_factor) {
  const auto kernel = [](double distance) { return exp(-square(distance) / 2); };
  const auto measure = [=](double distance, Stream& stream) {
    const Splitting<double> s{.sigma = stream.uniform(0.1, 1),
                              .alpha = stream.uniform(0.05, 0.7),
                              .drift_bound = 1,
                              .state_dimension = 2};
    const double direction = stream.uniform(0, 2 * pi<double>());
    const Vector<double> f{{stream.uniform(-0.7, 0.7), stream.uniform(-0.7, 0.7)}};
    const Vector<double> offset =
        distance * s.sigma * Vector<double>{{cos(direction), sin(direction)}};
    const Vector<double> y = (f / s.c_alpha() - offset) / s.c_alpha();
    const RandomFeatures<double> features{
        s, draw_basis(1024, 2, s.sigma / sqrt(variance_factor), stream)};
    const double estimate = features.phi_hat(f).cwiseProduct(features.mu_hat(y)).sum();
    return estimate / exp(s.log_density(y, f)) * kernel(distance);
  };
  return mean({.name = "unbiased",
               .method = "Fresh draws of 1,024 features in two dimensions, at random σ, α and f. "
                         "The mean of k₀·⟨φ̂, μ̂⟩/P must be within 0.01 of k₀.",
               .point_label = "‖f/c_α − c_α y‖/σ",
               .value_label = "mean kernel estimate",
               .points = {0, 0.5, 1, 1.5, 2, 2.5, 3},
               .measure = measure,
               .predicted = [=](double distance) { return Band::around(kernel(distance), 0.01); },
               .runs = {1500, 4000, 20000}});
}

}  // namespace

Claim splitting_identity() {
  const auto as_printed = []<class T>(Trial<T>& trial) {
    identity(trial, [](const Vector<T>& f, const Vector<T>& y, const T& c) -> Vector<T> {
      return f / c - c * y;
    });
    bounded_features(trial);
  };
  const auto one_factor_dropped = []<class T>(Trial<T>& trial) {
    identity(trial, [](const Vector<T>& f, const Vector<T>& y, const T& c) -> Vector<T> {
      return f / c - y;
    });
  };
  return {
      .id = "cdcpg/splitting-identity",
      .title = "The Gaussian kernel splits into bounded, unbiased features",
      .source = "CDCPG, (9) to (11) and Definition 1",
      .basis = Basis::kPrinted,
      .statement =
          "With c_α = √(1 − α²), the transition density is P(y | z) = g(z)·p(y)·k₀(f/c_α − "
          "c_α y). For drifts within B_f, g ≤ ḡ and so ‖φ̂‖² ≤ 2. Over the draw of the "
          "features, E⟨φ̂(z), μ̂(y)⟩ = P(y | z).",
      .hypotheses =
          "The noise is N(0, σ²I) and 0 < α < 1. Frequencies are N(0, σ⁻²I), and phases uniform.",
      .checks = {search({.name = "identity",
                         .method = "The identity, in logarithms, and the two bounds, for up to 3 "
                                   "agents with states in one or two dimensions.",
                         .generate = neighbourhood,
                         .statement = as_printed}),
                 unbiased(1)},
      .control = {"The identity with y for c_α y; and unbiasedness when the frequencies are drawn "
                  "with half the variance.",
                  {search({.generate = neighbourhood, .statement = one_factor_dropped}),
                   unbiased(0.5)}},
      .gates = {{.figure = "unbiased.at_0", .absolute = 0.01},
                {.figure = "unbiased.at_1", .absolute = 0.01}},
  };
}

}  // namespace lemmata::cdcpg
