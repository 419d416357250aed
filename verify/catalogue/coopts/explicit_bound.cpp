#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/coopts/hard_family.hpp"
#include "lemmata/coopts/learning.hpp"
#include "lemmata/coopts/theory.hpp"
#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/proof.hpp"

namespace lemmata::coopts {
namespace {

constexpr int kBoundDimension = 4;
constexpr int kBoundHorizon = 3;
constexpr int kBoundAgents = 4;

template <class T>
Theory<T> theory_at(const T& episodes) {
  return {T(kBoundDimension), T(kBoundHorizon), T(kBoundAgents), episodes, T(1) / 20};
}

TheoryParameters parameters_at(Method method, double episodes) {
  const Theory<double> t = theory_at(episodes);
  return method == Method::kPhe ? phe_parameters(t.within_phe_proof(), t.delta, t.optimism_slack())
                                : lmc_parameters(t.within_lmc_proof(), t.delta, t.optimism_slack());
}

/// K = 2^first, 2^(first + 2), ... up to 2^last, each with the theorems' parameters for it.
std::vector<Case> sizes(int first, int last) {
  std::vector<Case> cases;
  for (int exponent = first; exponent <= last; exponent += 2) {
    const double episodes = std::ldexp(1.0, exponent);
    const TheoryParameters phe = parameters_at(Method::kPhe, episodes);
    const TheoryParameters lmc = parameters_at(Method::kLmc, episodes);
    cases.push_back({{"K", episodes},
                     {"sigma", phe.noise},
                     {"N_phe", 1.0 * phe.samples},
                     {"beta", lmc.noise},
                     {"N_lmc", 1.0 * lmc.samples}});
  }
  return cases;
}

/// Compares the proofs' bound with the trivial MHK. `compare` is Trial's at_least or at_most.
template <class T, class Compare>
void against_trivial(Trial<T>& trial, Compare compare) {
  const Theory<T> t = theory_at(trial.scalar("K"));
  const T sigma = trial.positive("sigma");
  const T beta = trial.positive("beta");
  const T phe =
      t.regret_bound(t.within_phe_proof().phe_alpha(sigma, trial.scalar("N_phe"))) / t.steps();
  const T lmc =
      t.regret_bound(t.within_lmc_proof().lmc_error_width(beta, trial.scalar("N_lmc"))) / t.steps();
  (trial.*compare)("phe_bound_over_trivial", phe, T(1), {phe, 128});
  (trial.*compare)("lmc_bound_over_trivial", lmc, T(1), {lmc, 128});
  for (const char* name : {"K", "sigma", "N_phe", "beta", "N_lmc"})
    trial.tiers_agree(name, trial.scalar(name), {1, 0});
}

Check no_better_than_random(Method method) {
  const auto measure = [method](double episodes, Stream& stream) {
    constexpr double kGap = 0.4;
    const TheoryParameters parameters = parameters_at(method, episodes);
    const LearningSettings settings{.method = method,
                                    .episodes = static_cast<int>(episodes),
                                    .team = {.agents = kBoundAgents, .samples = parameters.samples},
                                    .rule = SyncRule::determinant(theory_at(episodes).gamma()),
                                    .sigma = parameters.noise,
                                    .beta = parameters.noise};
    const double of_random_play = kGap * (kBoundHorizon - 1) * kBoundAgents * episodes;
    return learn(hard_instance(kGap, draw_best_actions(kBoundHorizon, stream)), settings, stream)
               .group_regret /
           of_random_play;
  };
  return mean({.name = method == Method::kPhe ? "phe_measured" : "lmc_measured",
               .method = "Real runs with the theorem's parameters, on the hard instance with gap "
                         "0.4, lose within 10% of what random play loses.",
               .point_label = "K",
               .value_label = "regret over random play's",
               .points = {64, 256},
               .measure = measure,
               .predicted = [](double /*episodes*/) { return Band::around(1, 0.1); },
               .runs = {24, 48, 200}});
}

}  // namespace

Claim regret_explicit_bound() {
  return {
      .id = "coopts/regret-explicit-bound",
      .title = "The proofs' regret bound, with its constants",
      .source = "CoopTS, proofs of Theorems 4.2 and 4.4",
      .basis = Basis::kReconstructed,
      .statement =
          "With the theorems' σ, β and N, Regret ≤ Hα((L + 1)M√γ + 2√(MKL)) + MHK·dH√(d/(MK)) + "
          "4√(2MH³K·log(6/δ)), where L = d·log(1 + MK/d) and α bounds Q − r − PV in uncertainties. "
          "It is set against the trivial bound MHK at d = 4, H = 3, M = 4, δ = 0.05, for K = 2⁸, "
          "2¹⁰, …, 2³².",
      .hypotheses =
          "A linear MDP with ‖φ‖ ≤ 1 and rewards in [0, 1], and λ = 1. σ, β and N are the "
          "theorems'. The determinant rule has γ = K/(dM).",
      .expect = Expect::kVacuous,
      .checks = {vacuity({.name = "bound",
                          .method = "The bound over MHK, on intervals.",
                          .statement =
                              []<class T>(Trial<T>& trial) {
                                against_trivial(trial, &Trial<T>::at_least);
                              },
                          .cases = sizes(8, 32),
                          .axis = "K",
                          .conclusion = "Up to four billion episodes an agent, the bound exceeds "
                                        "the regret of the worst possible play."}),
                 no_better_than_random(Method::kPhe), no_better_than_random(Method::kLmc)},
      .control = {"For K = 2⁴⁴, 2⁴⁶ and 2⁴⁸ both bounds are under MHK.",
                  {proof({.statement =
                              []<class T>(Trial<T>& trial) {
                                against_trivial(trial, &Trial<T>::at_most);
                              },
                          .cases = sizes(44, 48)})}},
      .finding =
          "With the proofs' constants, the regret bound at 256 episodes is "
          "{bound.phe_bound_over_trivial} times the regret of the worst possible play, and it is "
          "still above it at four billion.",
      .gates = {{.figure = "bound.phe_bound_over_trivial", .relative = 1e-6},
                {.figure = "bound.lmc_bound_over_trivial", .relative = 1e-6},
                {.figure = "bound.sigma", .relative = 1e-6},
                {.figure = "bound.beta", .relative = 1e-6}},
  };
}

}  // namespace lemmata::coopts
