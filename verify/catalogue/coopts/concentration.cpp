#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/catalogue/coopts/lemmas.hpp"
#include "lemmata/catalogue/coopts/tier_checks.hpp"
#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/search/generators.hpp"

namespace lemmata::coopts {
namespace {

using enum Experiment::Parameters;

std::vector<Lemma> concentration_lemmas(const Experiment& experiment) {
  std::vector<Lemma> lemmas = noise_lemmas(experiment);
  std::ranges::move(error_lemmas(experiment), std::back_inserter(lemmas));
  return lemmas;
}

/// D.4 for n ≤ Mk samples with targets up to 2H, its bound divided by `divisor`. It scales with H.
Check minimizer_bound(double divisor) {
  const auto generate = [](Choices& choices) -> Case {
    const int dimension = choices.integer(1, 4);
    const int samples = choices.integer(1, 8);
    return {{"lambda", choices.magnitude(0.0625, 8)},
            {"phi", columns_in_ball(choices, dimension, samples)},
            {"y_over_H", any_matrix(choices, 1, samples, 2)}};
  };
  const auto statement = [divisor]<class T>(Trial<T>& trial) {
    const T lambda = trial.positive("lambda");
    const Matrix<T> phi = trial.columns_in_ball("phi", 1);
    const Matrix<T> gram =
        lambda * Matrix<T>::Identity(phi.rows(), phi.rows()) + phi * phi.transpose();
    const Matrix<T> minimizer =
        solve<T>(gram, phi * trial.columns_in_ball("y_over_H", 2).transpose());
    const T bound = 2 * sqrt(T(phi.size()) / lambda);
    trial.at_most("D.4", frobenius_norm(minimizer), bound / divisor,
                  {bound, 8 * (phi.rows() + phi.cols()), 1 + T(phi.cols()) / lambda});
  };
  return search({.name = "minimizer",
                 .method = "Ridge regressions on up to 8 arbitrary samples, with d up to 4.",
                 .generate = generate,
                 .statement = statement,
                 .cases = budget(50'000)});
}

/// How often Q falls short of r + PV at one fixed pair, with the theory's noise and N draws.
Check misses_fall_with_the_draws(Method method, double miss_probability) {
  const Experiment of_theory(method, kOfTheTheory);
  const auto misses = [of_theory](double samples, Stream& stream) {
    constexpr int kRewardedPair = 4;
    Experiment experiment = of_theory;
    experiment.settings.team.samples = static_cast<int>(samples);
    bool missed = false;
    experiment.run(Tier::kFast, stream, [&](const StepView& step) {
      missed |= step.is_the_fixed_one && step.model_error(kRewardedPair) > 0;
    });
    return missed;
  };
  return probability(
      {.name = method == Method::kPhe ? "phe_draws" : "lmc_draws",
       .method = "The chance that Q falls short of r + PV at one pair in the last episode, at the "
                 "theory's noise, against the number of draws. It must be at most c₀ᴺ.",
       .point_label = "N",
       .value_label = "chance of a miss",
       .points = {1, 2, 4, 8},
       .measure = misses,
       .predicted =
           [miss_probability](double samples) {
             return Band{0, pow(miss_probability, samples)};
           },
       .runs = {250, 1000, 5000}});
}

}  // namespace

Claim weight_bounds() {
  const Experiment practical(Method::kLmc, kPractical);
  Control control{"D.4's bound divided by 2.1, and D.6's by 250.", {minimizer_bound(2.1)}};
  add_false_twins(control.checks, practical, weight_lemmas);
  return {
      .id = "coopts/weight-bounds",
      .title = "The weights are bounded",
      .source = "CoopTS, Lemmas D.4 and D.6",
      .basis = Basis::kReconstructed,
      .statement =
          "‖ŵ‖ ≤ 2H√(Mkd/λ) (D.4, which is legible). With probability 1 − δ a Langevin draw has "
          "‖w‖ ≤ (16/3)Hd√(MK) + d^(3/2)·√(2K/(3βδ)) (D.6).",
      .hypotheses =
          "A linear MDP with ‖φ‖ ≤ 1 and rewards in [0, 1], and λ = 1. σ, β and N are the "
          "theorems'.",
      .checks = {minimizer_bound(1), lemmas_hold("lmc", practical, weight_lemmas),
                 lemmas_hold("lmc_theory", Experiment(Method::kLmc, kOfTheTheory), weight_lemmas)},
      .control = control,
      .gates = {{.figure = "minimizer.tightness", .absolute = 0.02}},
  };
}

Claim concentration() {
  const Experiment phe(Method::kPhe, kPractical);
  const Experiment lmc(Method::kLmc, kPractical);
  Control control{
      "Each bound in turn, divided by a little more than the factor that it is loose by."};
  add_false_twins(control.checks, phe, concentration_lemmas);
  add_false_twins(control.checks, lmc, concentration_lemmas);
  return {
      .id = "coopts/concentration",
      .title = "The estimates concentrate",
      .source = "CoopTS, Lemmas D.5, D.7 to D.9, G.2 to G.4, G.6 and J.7",
      .basis = Basis::kReconstructed,
      .statement =
          "With u = ‖φ‖ in the norm of Λ⁻¹, and each with its stated probability: a draw is within "
          "5√(2d·log(1/δ)/(3β)) + 4/3 of ŵ (D.5), or c₁σ√d (G.2), in the norm of Λ; the targets' "
          "noise is at most 3H√d·C (D.7, G.3), and for a fixed V its square is at most "
          "4H²((d/2)·log(1 + k) + log(1/δ)) (J.7); |φᵀŵ − r − PV| ≤ 5H√d·C·u (D.8, G.4); and Q − r "
          "− PV is at most the sum of the first and the last (D.9, G.6). PHE has D for C.",
      .hypotheses =
          "A linear MDP with ‖φ‖ ≤ 1 and rewards in [0, 1], and λ = 1. σ, β and N are the "
          "theorems'.",
      .checks = {lemmas_hold("phe", phe, concentration_lemmas),
                 lemmas_hold("lmc", lmc, concentration_lemmas),
                 lemmas_hold("phe_theory", Experiment(Method::kPhe, kOfTheTheory),
                             concentration_lemmas),
                 lemmas_hold("lmc_theory", Experiment(Method::kLmc, kOfTheTheory),
                             concentration_lemmas)},
      .control = control,
      .gates = {{.figure = "phe.tightness_G.2", .relative = 0.5}},
  };
}

Claim optimism() {
  Claim claim{
      .id = "coopts/optimism",
      .title = "Enough draws make the estimate optimistic",
      .source = "CoopTS, Lemmas D.10 and G.5",
      .basis = Basis::kReconstructed,
      .statement =
          "At the theory's σ or β, one draw falls short of r + PV with probability at most c₀ = "
          "Φ(1) (PHE) or c₀′ = 1 − 1/(2√(2eπ)) (LMC), so N draws with at most c₀ᴺ. With "
          "probability 1 − (3/ε)^d·c₀ᴺ − δ (2δ for LMC), r + PV − Q ≤ αε everywhere; here αε = "
          "0.01.",
      .hypotheses =
          "A linear MDP with ‖φ‖ ≤ 1 and rewards in [0, 1], and λ = 1. σ, β and N are the "
          "theorems'.",
      .checks = {misses_fall_with_the_draws(Method::kPhe, phe_miss_probability<double>()),
                 misses_fall_with_the_draws(Method::kLmc, lmc_miss_probability<double>())},
      .control =
          {"One draw misses with probability at most ¼; and optimism everywhere with only 4 draws.",
           {misses_fall_with_the_draws(Method::kPhe, 0.25)}},
      .gates = {{.figure = "phe_draws.at_1", .absolute = 0.2},
                {.figure = "lmc_draws.at_1", .absolute = 0.2}},
  };
  for (const Method method : {Method::kPhe, Method::kLmc}) {
    Experiment experiment(method, kOfTheTheory);
    claim.checks.push_back(
        lemmas_hold(method == Method::kPhe ? "phe" : "lmc", experiment, optimism_lemmas));
    experiment.settings.team.samples = 4;
    add_false_twins(claim.control.checks, experiment, optimism_lemmas);
  }
  claim.checks.push_back(short_runs_agree());
  return claim;
}

}  // namespace lemmata::coopts
