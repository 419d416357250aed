#pragma once

// What the replications of section VII share.

#include "lemmata/cdcpg/exact_lcq.hpp"
#include "lemmata/cdcpg/models.hpp"
#include "lemmata/cdcpg/policies.hpp"
#include "lemmata/cdcpg/training.hpp"
#include "lemmata/engine/band.hpp"
#include "lemmata/engine/check.hpp"

namespace lemmata::cdcpg {

inline constexpr int kLcqAgents = 9;

/// The benchmark under linear policies of some radius.
template <class T>
struct LcqBenchmark {
  LcqSystem<T> system;
  LcqModel<T> model;
  GaussianPolicy<T> policy;

  explicit LcqBenchmark(int policy_radius, const Lcq<T>& lcq = {}, int agents = kLcqAgents)
      : system(Graph::path(agents), lcq),
        model(system.graph, lcq),
        policy(model.shape(), policy_radius, lcq.policy_std) {}

  [[nodiscard]] Network<T> network() const { return {model, policy}; }

  [[nodiscard]] Matrix<T> riccati_gain() const {
    return system.regulator.greedy_gain(solve_riccati(system.regulator));
  }

  /// Draws under the entries of `gain` that the policy's windows hold.
  [[nodiscard]] Samples<T> sample(const Matrix<T>& gain, Index count, const Stream& stream) const {
    Parameters<T> theta = initial_parameters(network());
    for (int i = 0; i < network().agents(); ++i) {
      for (Index k = 0; k < theta[i].size(); ++k) theta[i](k) = gain(i, policy.window(i)[k]);
    }
    return sample_occupancy(network(), theta, count, NextActions::kDrawn, stream);
  }
};

double reference_return();

struct LcqMethod {
  Learner learner = Learner::kQuadratic;
  CriticSettings critic;
  Schedule schedule;
};

/// One run at the paper's settings, scored exactly. The lists begin before the first iteration.
struct LcqRun {
  std::vector<double> returns;
  std::vector<double> first_gains;  ///< Agent 0's, on its own state.
  double mean_gain = 0;             ///< Of the final diagonal.
  std::vector<double> sigmas;       ///< σ_min of every solve.
};

LcqRun run_lcq(const LcqMethod& method, const Stream& stream);

/// One run for each seed. A seed draws the same rollouts for every method.
std::vector<LcqRun> run_seeds(const LcqMethod& method, int seeds, const Context& context);

std::vector<double> final_returns(const std::vector<LcqRun>& runs);

/// The mean, with one standard deviation on each side, as the paper draws it.
Point spread(double x, const std::vector<double>& values);

/// As "−2.7956 (0.0001)".
std::string mean_and_deviation(const Point& point, int decimals);

/// A level line from `from` to `to`.
Series level(std::string label, double value, double from, double to);

/// Whether the mean of independent values lies in the band. It is one of `tests` that share a
/// check's error level.
Outcome judge_mean(std::string_view subject, const std::vector<double>& values, const Band& band,
                   std::size_t tests);

/// Holds short runs of these learners in the fast tier to those in the reference tier.
Check short_lcq_runs_agree(const std::vector<Learner>& learners);

}  // namespace lemmata::cdcpg
