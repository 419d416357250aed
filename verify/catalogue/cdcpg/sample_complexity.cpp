#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/two_agents.hpp"
#include "lemmata/engine/rate.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::cdcpg {
namespace {

enum class Spending { kAsTheTheoremSays, kOnBatchesAlone };

/// A budget of 2N² samples buys K = M_s = M_g = N.
std::vector<Rate::Level> budgets(const std::vector<int>& sides, int runs) {
  std::vector<int> samples;
  samples.reserve(sides.size());
  for (const int side : sides) samples.push_back(2 * square(side));
  return levels(samples, runs);
}

Check stationarity_rate(Spending spending) {
  const auto measure = [spending](int samples, int /*variant*/, Stream& stream) {
    const int iterations =
        spending == Spending::kOnBatchesAlone ? 16 : static_cast<int>(sqrt(samples / 2));
    return two_agents::train<double>(iterations, samples / 2 / iterations, stream).stationarity;
  };
  return rate(
      {.name = "rate",
       .method = std::string(two_agents::kDescription) + " K = M_s = M_g, as (45) scales them.",
       .size_label = "samples",
       .value_label = "mean of ‖G_η‖²/n",
       .measure = measure,
       .exponent = -0.5,
       .design = {{budgets({32, 64, 128}, 160), 0.2},
                  {budgets({32, 64, 128, 256}, 200), 0.1},
                  {budgets({64, 128, 256, 512}, 400), 0.05}}});
}

Check same_run_in_both_tiers() {
  const auto short_run = [](Choices& choices) -> Case {
    return {{"K", static_cast<double>(choices.integer(1, 4))},
            {"M", static_cast<double>(choices.integer(16, 64))},
            {"seed", static_cast<double>(choices.integer(0, 1 << 30))}};
  };
  const auto stationarity = []<class T>(Trial<T>& trial) {
    const int iterations = trial.integer("K");
    const int batch = trial.integer("M");
    const auto run = two_agents::train<T>(iterations, batch, Stream(trial.integer("seed")));
    // Features and gradients are of order 1, and each iteration solves with a TD matrix.
    trial.tiers_agree("stationarity", run.stationarity,
                      {1, 16 * iterations * batch, 1 + 1 / run.least_sigma_min});
  };
  return search({.name = "tiers",
                 .method = "Short runs from the same draws, in both tiers.",
                 .generate = short_run,
                 .statement = Statement::uncertified(stationarity),
                 .cases = budget(100),
                 .reference_cases = budget(100)});
}

}  // namespace

Claim sample_complexity() {
  return {
      .id = "cdcpg/sample-complexity",
      .title = "An excess of ε takes ε⁻² samples, at practical parameters",
      .source = "The rate of CDCPG, Theorems 6 and 7",
      .basis = Basis::kDerived,
      .statement =
          "With K, M_s and M_g all growing like 1/ε, the mean of ‖G_η‖²/n exceeds the "
          "floor by ε, so it falls like the −½ power of the K(M_s + M_g) samples. Theorem "
          "7's stopped sum is a part of the same sum over the same K, and so is no larger.",
      .hypotheses =
          "The runs are on LCQ, whose Gaussian policy has no bounded score: outside the theorems' "
          "assumptions.",
      .checks = {stationarity_rate(Spending::kAsTheTheoremSays), same_run_in_both_tiers()},
      .control = {"The same rate when K stays at 16 and the budget goes to the batches.",
                  {stationarity_rate(Spending::kOnBatchesAlone)}},
      .gates = {{.figure = "slope", .absolute = 0.1}},
  };
}

}  // namespace lemmata::cdcpg
