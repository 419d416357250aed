#include <fmt/format.h>

#include "lemmata/catalogue/cdcpg/annotations.hpp"
#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/lcq_runs.hpp"
#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::cdcpg {
namespace {

constexpr double kPrintedRate = 0.86;

/// e to the least-squares slope of log|entry (i, j)| against the distance j − i, over all i < j.
template <class T>
T decay_rate(const Matrix<T>& entries) {
  const T mean_distance = T(entries.rows() + 1) / 3;
  T moment = 0;
  T variation = 0;
  for (Index j = 0; j < entries.rows(); ++j) {
    for (Index i = 0; i < j; ++i) {
      const T offset = T(j - i) - mean_distance;
      moment += offset * log(abs(entries(i, j)));
      variation += square(offset);
    }
  }
  return exp(moment / variation);
}

template <class T>
Matrix<T> exact_covariance(const Lcq<T>& lcq) {
  const LcqBenchmark<T> benchmark(0, lcq);
  return reward_covariance(benchmark.system, benchmark.riccati_gain());
}

/// Entry (i, j) is how much Q_i moves when s_j goes from 1 to 0, with the other states at 1 and no
/// action.
Matrix<double> q_sensitivity() {
  const LcqBenchmark<double> benchmark(0);
  const Matrix<double> gain = benchmark.riccati_gain();
  const Matrix<double> states = 1 - Matrix<double>::Identity(kLcqAgents + 1, kLcqAgents).array();
  Matrix<double> changes(kLcqAgents, kLcqAgents);
  for (int i = 0; i < kLcqAgents; ++i) {
    const Vector<double> q = exact_q<double>(benchmark.system, gain, i, states, 0 * states);
    changes.row(i) = q.head(kLcqAgents).array() - q(kLcqAgents);
  }
  return changes;
}

void draw_figure_five(const Context& /*context*/, Outcome& outcome) {
  const Matrix<double> covariance = exact_covariance<double>({});
  Series exact{"exact, mean and range over the pairs", Series::Style::kMeasured};
  Series printed{"printed rate 0.86", Series::Style::kPredicted};
  for (int distance = 1; distance < kLcqAgents; ++distance) {
    const Vector<double> pairs = covariance.diagonal(distance).cwiseAbs();
    exact.points.push_back({1.0 * distance, pairs.mean(), pairs.minCoeff(), pairs.maxCoeff()});
  }
  const Point& anchor = exact.points[2];
  for (const Point& point : exact.points) {
    printed.points.push_back({point.x, anchor.y * pow(kPrintedRate, point.x - anchor.x)});
  }
  outcome.plots = {{"Figure 5", {"graph distance"}, {"|Cov(r_i, r_j)|", true}, {exact, printed}}};

  const double rate = decay_rate(covariance);
  const double uncoupled = decay_rate(exact_covariance<double>({.coupling = 0}));
  const double q_rate = decay_rate(q_sensitivity());
  outcome.figures = {{"rate", rate}, {"rate_without_coupling", uncoupled}, {"q_rate", q_rate}};
  outcome.tables = {{"Figure 5: fitted rates for each hop",
                     {"Of", "Printed", "Exact"},
                     {{"The reward covariance", "0.86", fmt::format("{:.4f}", rate)},
                      {"The same with coupling = 0", "", fmt::format("{:.4f}", uncoupled)},
                      {"The sensitivity of Q_i to s_j", "", fmt::format("{:.4f}", q_rate)}}}};
}

Check exact_rate() {
  const auto statement = []<class T>(Trial<T>& trial) {
    const T rate = decay_rate(exact_covariance<T>({.coupling = T(trial.integer("tenths")) / 10}));
    // A covariance is a difference of second moments a few times its size, summed over 40 times.
    trial.at_most("rounding", abs(rate - T(86) / 100), T(1) / 200, {1, 40 * kLcqAgents, 10});
  };
  const auto generate = [](Choices& choices) -> Case {
    return {{"tenths", choices.one_of({2.0, 0.0})}};
  };
  return with_exhibits(
      search({.name = "exact",
              .method = "The covariance in closed form, with the dynamic coupling and without it.",
              .generate = generate,
              .statement = Statement::uncertified(statement),
              .cases = {16, 32, 32},
              .reference_cases = {1, 2, 4}}),
      draw_figure_five);
}

Check simulated_rate(double predicted) {
  const auto measure = [](double samples, Stream& stream) {
    const LcqBenchmark<double> benchmark(kWholeNetwork);
    const Matrix<double> rewards =
        benchmark.sample(benchmark.riccati_gain(), static_cast<Index>(samples), stream).rewards;
    const Matrix<double> centred = rewards.rowwise() - rewards.colwise().mean();
    return decay_rate(product<double>(centred.transpose(), centred));
  };
  return mean({.name = "simulated",
               .method = "The same fit to the covariance of rollouts in the clipped simulator.",
               .point_label = "rollouts",
               .value_label = "fitted rate",
               .points = {20'000},
               .measure = measure,
               .predicted = [predicted](double) { return Band::around(predicted, 0.025); },
               .runs = {30, 100, 300}});
}

}  // namespace

Claim lcq_covariance_decay() {
  return {
      .id = "cdcpg/lcq-covariance-decay",
      .title = "Reward covariance falls by 0.86 a hop, with or without coupled dynamics",
      .source = "CDCPG, Figure 5",
      .basis = Basis::kReplication,
      .statement =
          "On LCQ, a fit of log|Cov(r_i, r_j)| to the distance gives the rate 0.86. We take all "
          "pairs of different agents, under the discounted occupancy of the Riccati policy. The "
          "rate is the same with no dynamic coupling: all rewards are large early and small late, "
          "so it measures mixing over time. It is not the ρ of Assumption B2, as Q decays far "
          "faster.",
      .hypotheses =
          "Nine agents on a path at γ = 0.95, with the dynamics and costs of Section VII.",
      .checks = {exact_rate(), simulated_rate(kPrintedRate)},
      .control = {"The rate is 0.80.", {simulated_rate(0.8)}},
      .gates = {{.figure = "exact.rate", .relative = 1e-6},
                {.figure = "exact.q_rate", .relative = 1e-6}},
  };
}

}  // namespace lemmata::cdcpg
