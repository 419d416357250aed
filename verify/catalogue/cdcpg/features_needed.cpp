#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/cdcpg/constants.hpp"
#include "lemmata/engine/proof.hpp"

namespace lemmata::cdcpg {
namespace {

/// The most features that the paper runs.
constexpr int kPapersFeatures = 2000;

/// The benchmark at κ = 1, with the weakest accuracy that Theorem 1 covers. States within 3 and
/// actions within 5 give drifts within 0.7·3 + 0.5·5.
template <class T>
FeatureBound<T> on_lcq(const T& alpha) {
  return {{T(1) / 10, alpha, T(46) / 10, 3, 1}, T(1), T(1) / 20, 9};
}

template <class T>
void more_than(Trial<T>& trial, const T& log_features, const T& log10_count) {
  const T digits = log_features / log(T(10));
  trial.at_least("log10_features", digits, log10_count, {digits, 256});
}

Check at_chosen_alphas() {
  std::vector<Case> cases;
  for (const double alpha : {0.0218, 0.001, 0.003, 0.01, 0.05, 0.1, 0.2, 0.5}) {
    cases.push_back({{"alpha", alpha}});
  }
  const auto statement = []<class T>(Trial<T>& trial) {
    const T log_features = on_lcq(trial.fraction("alpha")).log_features();
    more_than<T>(trial, log_features, log(T(kPapersFeatures)) / log(T(10)));
  };
  return vacuity(
      {.name = "chosen_alpha",
       .method = "The count of (13) at eight values of α. The first, 0.0218, is the best.",
       .statement = statement,
       .cases = cases,
       .axis = "alpha",
       .conclusion = "Theorem 1 promises nothing at the paper's 2,000 features."});
}

/// On a cell of α, ḡ is least at the lower end, g̃/ḡ at the upper, and D ≥ 3√D_κ·B_f throughout.
Check at_every_alpha() {
  std::vector<Case> cells;
  for (double low = 0, high = 1.0 / 128; low < 1;) {
    cells.push_back({{"alpha_low", low}, {"alpha_high", high}});
    low = high;
    high = high < 0.0625 ? high * 1.0625 : 1;
  }
  const auto statement = []<class T>(Trial<T>& trial) {
    const FeatureBound<T> low = on_lcq(trial.scalar("alpha_low"));
    const T log_g =
        low.splitting.log_g_bar() + on_lcq(trial.positive("alpha_high")).log_weight_mass();
    more_than<T>(trial, low.log_features(log_g, 3 * low.stacked_drift()), T(14));
  };
  return vacuity({.name = "every_alpha",
                  .method = "A lower bound on the count, on each cell of a cover of 0 < α < 1.",
                  .statement = statement,
                  .cases = cells,
                  .axis = "alpha_high",
                  .conclusion = "No α brings the count under 10¹⁴."});
}

}  // namespace

Claim rff_features_needed() {
  const auto attainable = []<class T>(Trial<T>& trial) {
    const FeatureBound<T> mild{{T(4) / 10, T(8) / 10, T(1) / 10}, T(1), T(1) / 20};
    trial.at_most("features", exp(mild.log_features()), T(kPapersFeatures), {kPapersFeatures, 256});
  };
  return {
      .id = "cdcpg/rff-features-needed",
      .title = "Theorem 1 asks for over 10¹⁴ features on the paper's benchmark",
      .source = "CDCPG, Theorem 1 at the settings of Section VII",
      .basis = Basis::kDerived,
      .statement =
          "On the benchmark (n = 9, d = 3, σ = 0.1, B_f = 4.6) at δ = 0.05, Theorem 1 "
          "bounds the kernel's error by some ε ≤ 1 with at most 2,000 features.",
      .hypotheses = "κ = 1. States within 3 and actions within 5 give the bound B_f; α is free.",
      .expect = Expect::kVacuous,
      .checks = {at_chosen_alphas(), at_every_alpha()},
      .control = {"For one agent at d = 1, σ = 0.4, α = 0.8, B_f = 0.1, 2,000 features are enough.",
                  {proof({.statement = attainable})}},
      .finding =
          "On the paper's own benchmark, Theorem 1 promises nothing until there are more than 10¹⁴ "
          "random features, and the paper uses at most 2,000.",
      .gates = {{.figure = "chosen_alpha.log10_features", .relative = 1e-6},
                {.figure = "every_alpha.log10_features", .relative = 1e-6}},
  };
}

}  // namespace lemmata::cdcpg
