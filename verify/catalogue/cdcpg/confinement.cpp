#include "lemmata/catalogue/cdcpg/annotations.hpp"
#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/cdcpg/constants.hpp"
#include "lemmata/cdcpg/models.hpp"
#include "lemmata/cdcpg/policies.hpp"
#include "lemmata/cdcpg/training.hpp"
#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::cdcpg {
namespace {

enum class UnionBound { kTaken, kDropped };

/// D_S − B_f at σ = 1.
template <class T>
T margin(int dimension, int agents, int horizon, const T& delta, UnionBound union_bound) {
  const int events = union_bound == UnionBound::kTaken ? agents * (horizon + 1) : 1;
  return noise_radius<T>(T(1), dimension, log(events / delta));
}

/// P(‖ξ‖ > radius) for a standard normal ξ of even dimension.
template <class T>
T gaussian_tail(int dimension, const T& radius) {
  const T x = square(radius) / 2;
  T term = exp(-x);
  T sum(0);
  for (int k = 1; 2 * k <= dimension; ++k) {
    sum += term;
    term *= x / k;
  }
  return sum;
}

Case any_sizes(Choices& choices) {
  return {{"n", static_cast<double>(choices.integer(1, 32))},
          {"T", static_cast<double>(choices.integer(1, 64))},
          {"d_S", 2.0 * choices.integer(1, 32)},
          {"delta", choices.fraction(16)},
          {"gamma", choices.fraction(8)}};
}

/// A state leaves the region only if its noise is longer than the margin, and without drift exactly
/// then. The start is inside.
Statement exact_law(UnionBound union_bound) {
  return [union_bound]<class T>(Trial<T>& trial) {
    const int agents = trial.integer("n");
    const int horizon = trial.integer("T");
    const int dimension = trial.integer("d_S");
    const T delta = trial.fraction("delta");
    const T gamma = trial.fraction("gamma");
    const T inside =
        1 - gaussian_tail(dimension, margin(dimension, agents, horizon, delta, union_bound));
    const Accuracy accuracy{1, 4 * agents * horizon + 64 * dimension};
    trial.at_most("escape_probability", 1 - whole_power(inside, agents * horizon), delta, accuracy);
    trial.at_most("occupancy_outside", gamma * (1 - whole_power(inside, agents)),
                  delta + whole_power(gamma, horizon + 1), accuracy);
  };
}

/// A ring in the plane, on which each drift has the full length B_f and follows the neighbours.
bool ring_escapes(double delta, UnionBound union_bound, Stream& stream) {
  constexpr int kAgents = 9;
  constexpr int kHorizon = 10;
  constexpr double kDrift = 0.25;
  const double radius = kDrift + margin(2, kAgents, kHorizon, delta, union_bound);
  using States = Eigen::Matrix<double, 2, kAgents>;
  States states = States::Constant(kDrift / 2);
  for (int t = 0; t < kHorizon; ++t) {
    States next = States::NullaryExpr([&] { return stream.normal(); });
    for (int i = 0; i < kAgents; ++i) {
      const Eigen::Vector2d pull =
          states.col((i + 1) % kAgents) + states.col((i + kAgents - 1) % kAgents);
      next.col(i) += kDrift * pull.normalized();
      if (next.col(i).norm() > radius) return true;
    }
    states = next;
  }
  return false;
}

Check simulated(UnionBound union_bound) {
  return probability(
      {.name = "simulated",
       .method = "Ten steps of nine agents on a ring, with d_S = 2 and drifts of length B_f = σ/4.",
       .point_label = "δ",
       .value_label = "probability of escape",
       .points = {0.05, 0.1, 0.2, 0.4},
       .measure = [=](double delta,
                      Stream& stream) { return ring_escapes(delta, union_bound, stream); },
       .predicted =
           [](double delta) {
             return Band{0, delta};
           },
       .runs = {2000, 10'000, 50'000}});
}

/// One draw of the algorithm's own sampler, from a model whose drifts are nearly always saturated.
bool sample_is_outside(double delta, UnionBound union_bound, const Stream& stream) {
  constexpr int kAgents = 64;
  constexpr int kHorizon = 15;
  constexpr double kDrift = 0.025;
  const Lcq<double> lcq{.gamma = 0.75, .state_limit = kDrift};
  const BoundedModel<double> model(Graph::ring(kAgents), lcq, 1, kDrift, 1);
  const TruncatedPolicy<double> policy(model.shape(), 0, lcq.policy_std, 1, 1);
  const Network<double> network{model, policy};
  const Samples<double> sample =
      sample_occupancy(network, initial_parameters(network), 1, NextActions::kNone, stream);
  return sample.now.states.cwiseAbs().maxCoeff() >
         kDrift + lcq.noise_std * margin(1, kAgents, kHorizon, delta, union_bound);
}

Check occupancy_sampled(UnionBound union_bound) {
  return probability(
      {.name = "occupancy",
       .method = "The algorithm's sampler on the bounded network: 64 agents on a ring, B₀ = B_f = "
                 "σ/4, γ = ¾ and T = 15, so that γ^(T+1) is over 0.01.",
       .point_label = "δ",
       .value_label = "occupancy outside the region",
       .points = {0.2},
       .measure = [=](double delta,
                      Stream& stream) { return sample_is_outside(delta, union_bound, stream); },
       .predicted =
           [](double delta) {
             return Band{0, delta + 0.01};
           },
       .runs = {400, 4000, 20'000}});
}

}  // namespace

Claim confinement() {
  return {
      .id = "cdcpg/confinement",
      .title = "States stay in a bounded region",
      .source = "CDCPG, Lemma 1",
      .basis = Basis::kPrinted,
      .statement =
          "With probability at least 1 − δ, every ‖s_i‖ up to time T is at most max{B₀, "
          "B_f + σ(√d_S + √(2 log(n(T + 1)/δ)))}. The occupancy puts a mass of at least "
          "1 − δ − γ^(T+1) there.",
      .hypotheses =
          "Each next state is a drift of norm at most B_f plus N(0, σ²I). States start within B₀.",
      .checks = {with_looseness(search(
                     {.name = "exact",
                      .method = "The probability that some noise is long enough to leave the "
                                "region, from the χ² law, for even d_S up to 64.",
                      .generate = any_sizes,
                      .statement = exact_law(UnionBound::kTaken),
                      .cases = budget(50'000)})),
                 simulated(UnionBound::kTaken), occupancy_sampled(UnionBound::kTaken)},
      .control = {"The radius without the union over agents and times: log(1/δ) alone.",
                  {search({.generate = any_sizes, .statement = exact_law(UnionBound::kDropped)}),
                   simulated(UnionBound::kDropped)}},
      .gates = {{.figure = "exact.tightness", .relative = 0.02}},
  };
}

}  // namespace lemmata::cdcpg
