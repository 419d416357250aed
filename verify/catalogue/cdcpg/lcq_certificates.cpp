#include <fmt/format.h>

#include "lemmata/catalogue/cdcpg/annotations.hpp"
#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/lcq_printed.hpp"
#include "lemmata/catalogue/cdcpg/lcq_runs.hpp"
#include "lemmata/cdcpg/certified_riccati.hpp"
#include "lemmata/engine/proof.hpp"

namespace lemmata::cdcpg {
namespace {

/// Kleinman's last step is a doubling of about six products of depth n, twice over, and the closed
/// loop forgets errors at a rate of about ½.
const Accuracy kRiccatiAccuracy{3, 24 * kLcqAgents, 2};

template <class T>
LcqSystem<T> paper_system() {
  const Lcq<T> lcq;
  return {Graph::path(kLcqAgents), lcq};
}

template <class T>
struct Optimum {
  LcqSystem<T> system = paper_system<T>();
  Matrix<T> p = solve_riccati(system.regulator);
  Matrix<T> gain = system.regulator.greedy_gain(p);
  T value = system.return_at_cost(p);

  /// No diagonal gain K returns more. Its cost exceeds P by Σ γᵗ·(Fᵗ)ᵀ·D·Fᵗ, where
  /// D = (K − K*)ᵀW(K − K*) ⪰ 0, and so by at least D. Column j adds to tr D a parabola in K_jj.
  /// A gain that does not stabilise returns −∞, since Q ≻ 0 and every state has noise.
  [[nodiscard]] T diagonal_ceiling() const {
    const Matrix<T> w = system.regulator.curvature(p);
    const Matrix<T> weighted = product(w, gain);
    T least_trace = product<T>(gain.transpose(), weighted).trace();
    for (Index j = 0; j < w.rows(); ++j) least_trace -= square(weighted(j, j)) / w(j, j);
    return value - system.excitation() * least_trace / kLcqAgents;
  }
};

template <class T>
void rounds_to(Trial<T>& trial, const std::string& name, const T& value, int thousandths) {
  trial.tiers_agree(name, value, kRiccatiAccuracy);
  trial.at_most(name + "_rounding", abs(value - T(thousandths) / 1000), T(1) / 2000,
                kRiccatiAccuracy);
}

Check prints_as(std::string name, int return_thousandths, int gain_thousandths) {
  const auto statement = [=]<class T>(Trial<T>& trial) {
    const Optimum<T> optimum;
    rounds_to(trial, "reference_return", optimum.value, return_thousandths);
    rounds_to<T>(trial, "mean_diagonal_gain", -optimum.gain.trace() / kLcqAgents, gain_thousandths);
  };
  return proof({.name = std::move(name),
                .method = "The Riccati solution is enclosed between a verified subsolution and a "
                          "verified supersolution, with the decimal coefficients taken exactly.",
                .statement = statement,
                .conclusion = "Both printed values are right."});
}

/// The paper's simulator clips, and the certificate is for the model without clipping.
void measure_clipping(const Context& context, Outcome& outcome) {
  const LcqBenchmark<double> clipped(0);
  const LcqBenchmark<double> unclipped(0, {.state_limit = 1e300, .action_limit = 1e300});
  const Matrix<double> gain = kTableThree.front().gain * clipped.system.identity();
  constexpr Index kBatch = 10'000;
  const auto batches = context.map(budget(100).at(context.effort), [&](std::size_t batch) {
    const auto returns = [&](const LcqBenchmark<double>& benchmark) {
      return sampled_returns<double>(benchmark.model,
                                     benchmark.sample(gain, kBatch, context.stream.fork(batch)));
    };
    return Vector<double>(returns(clipped) - returns(unclipped));
  });
  const auto rollouts = static_cast<double>(kBatch * std::ssize(batches));
  double changed = 0;
  double change = 0;
  for (const Vector<double>& differences : batches) {
    changed += static_cast<double>((differences.array() != 0).count());
    change += differences.sum() / rollouts;
  }
  outcome.figures.insert(outcome.figures.end(), {{"clipping_rollouts", rollouts},
                                                 {"clipping_changed_rollouts", changed},
                                                 {"clipping_change_in_return", change}});
}

void tabulate_gaps(const Context& /*context*/, Outcome& outcome) {
  const Optimum<double> optimum;
  const LcqSystem<double>& system = optimum.system;
  const double ceiling = optimum.diagonal_ceiling();
  ReportTable table{"Table III's local policies, beside the ceiling on all of them",
                    {"Method", "Printed return (std)", "Ceiling", "Over it by", "In printed stds",
                     "Printed gain", "Exact return of that gain"}};
  for (const PrintedMethod& row : kTableThree) {
    if (row.learner == Learner::kCentralized) continue;
    const double excess = row.value - ceiling;
    table.rows.push_back(
        {row.name, mean_and_deviation(row.at(0), 3), fmt::format("{:.5f}", ceiling),
         fmt::format("{:.4f}", excess), fmt::format("{:.2f}", excess / row.deviation),
         fmt::format("{:.3f}", row.gain),
         fmt::format("{:.5f}",
                     exact_return<double>(system, row.gain * system.identity()).value())});
  }
  outcome.tables.push_back(table);
  const Matrix<double> best = best_diagonal_gains(system).value().asDiagonal();
  outcome.figures.push_back({"best_diagonal_return", exact_return(system, best).value()});
}

constexpr const char* kCeilingMethod =
    "With the Riccati solution P and gain K*, and W = R + γBᵀPB, every gain K has "
    "J_ref − J(K) ≥ (c/n)·tr((K − K*)ᵀW(K − K*)), where c = σ₀² + γ(σ² + β²σ_π²)/(1 − γ). The "
    "least trace over diagonal K has a closed form, which is evaluated on an enclosure of P. The "
    "effect of clipping is measured apart, by paired rollouts at the printed gain.";

}  // namespace

Claim lcq_reference() {
  return {
      .id = "cdcpg/lcq-reference",
      .title = "The benchmark's reference return and gain",
      .source = "CDCPG, section VII",
      .basis = Basis::kPrinted,
      .statement =
          "On LCQ without clipping, the Riccati gain with the policy's noise returns "
          "−2.713 per agent, and its mean diagonal entry is 0.350, to three decimals.",
      .hypotheses =
          "Nine agents on a path at γ = 0.95, with the dynamics and costs of Section VII.",
      .checks = {prints_as("", -2713, 350)},
      .control = {"The return is −2.714, or the gain is 0.349.",
                  {prints_as("return", -2714, 350), prints_as("gain", -2713, 349)}},
      .gates = {{.figure = "reference_return", .relative = 1e-6},
                {.figure = "mean_diagonal_gain", .relative = 1e-6}},
  };
}

Claim lcq_table_returns() {
  const auto attainable = []<class T>(Trial<T>& trial) {
    // The least number that rounds to the printed one.
    trial.at_least("diagonal_ceiling", Optimum<T>().diagonal_ceiling(), T(-27285) / 10000,
                   kRiccatiAccuracy);
  };
  const auto capped = []<class T>(Trial<T>& trial) {
    trial.at_most("diagonal_ceiling", Optimum<T>().diagonal_ceiling(), T(-27845) / 10000,
                  kRiccatiAccuracy);
  };
  const Check check = proof({.method = kCeilingMethod, .statement = attainable});
  return {
      .id = "cdcpg/lcq-table-returns",
      .title = "Table III's return for CDCPG can be attained by a local policy",
      .source = "CDCPG, Table III",
      .basis = Basis::kPrinted,
      .statement =
          "On LCQ some policy a_i = θ_i·s_i + N(0, 0.3²), which is the paper's class at κ_π = 0, "
          "has the expected return −2.728 per agent that Table III prints for CDCPG. This reads "
          "the table as expected returns of the model without clipping. The paper does not say "
          "how they were estimated, and gives a standard deviation of 0.018 over five seeds.",
      .hypotheses =
          "Nine agents on a path at γ = 0.95, with the dynamics and costs of Section VII. Clipping "
          "is left out; its effect is measured apart.",
      .expect = Expect::kRefuted,
      .checks = {with_exhibits(with_exhibits(check, tabulate_gaps), measure_clipping)},
      .control = {"No such policy returns more than −2.7845.",
                  {proof({.method = kCeilingMethod, .statement = capped})}},
      .finding =
          "Table III prints a return of −2.728 for CDCPG, but without clipping no policy of that "
          "kind has an expected return above {diagonal_ceiling:6}.",
      .gates = {{.figure = "diagonal_ceiling", .absolute = 1e-4},
                {.figure = "best_diagonal_return", .absolute = 1e-4}},
  };
}

}  // namespace lemmata::cdcpg
