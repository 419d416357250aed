#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/catalogue/coopts/regression_case.hpp"
#include "lemmata/catalogue/coopts/tier_checks.hpp"
#include "lemmata/coopts/sampler_law.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::coopts {
namespace {

enum class Limit {
  kAsPrinted,  ///< β⁻¹Λ⁻¹
  kCorrected   ///< β⁻¹Λ⁻¹(I + A)⁻¹
};

template <class T>
Matrix<T> limit_covariance(const RegressionOfCase<T>& state, Limit limit) {
  const Matrix<T> precision = state.beta() * state.gram;
  return inverse<T>(limit == Limit::kAsPrinted
                        ? precision
                        : Matrix<T>(precision * (state.identity() + state.contraction())));
}

Case chain_over_episodes(Choices& choices) {
  const int episodes = choices.integer(1, 3);
  Case inputs = regression_case(choices, 1, episodes);
  inputs.add({"J", static_cast<double>(choices.integer(1, 4))});

  return inputs;
}

/// D.3, with its sums and products unrolled one episode at a time.
template <class T>
void lemma_d3(Trial<T>& trial, Limit limit) {
  const int steps = trial.integer("J");
  const auto episodes = static_cast<int>(trial.inputs().at("V").cols());
  const Vector<T> start = Vector<T>::Zero(trial.inputs().at("phi").rows());
  std::vector<RegressionOfCase<T>> states;
  std::vector<T> step_sizes;
  Gaussian<T> predicted{start, Matrix<T>::Zero(start.size(), start.size())};
  for (int k = 0; k < episodes; ++k) {
    const auto& state = states.emplace_back(trial, k);
    step_sizes.push_back(state.eta());
    const Matrix<T> a = state.contraction();
    Matrix<T> decay = a;
    for (int j = 1; j < steps; ++j) decay = decay * a;
    predicted.mean = decay * predicted.mean + (state.identity() - decay) * state.minimizer;
    predicted.covariance = decay * predicted.covariance * decay +
                           (state.identity() - decay * decay) * limit_covariance(state, limit);
  }

  const Gaussian<T> law = sampler_law<T>([&](UnitNoise& noise) {
    Vector<T> w = start;
    if constexpr (Fast<T>) {
      auto learner =
          states[0].batched_learner(kernels::LangevinRun{states[0].beta(), 0, 1.0 * steps});
      for (const auto& state : states) w = state.draw_batched(learner, noise);
    } else {
      for (int k = 0; k < episodes; ++k) w = states[k].draw_lmc(w, step_sizes[k], steps, noise);
    }
    return w;
  });
  trial.equal("mean", Matrix<T>(law.mean), Matrix<T>(predicted.mean),
              states[0].mean_accuracy(episodes * steps));
  trial.equal("covariance", law.covariance, predicted.covariance,
              states[0].covariance_accuracy(episodes * steps));
}

Check law_check(Limit limit) {
  const auto statement = [limit](auto& trial) { lemma_d3(trial, limit); };
  return search({.name = "lmc_law",
                 .method = "The exact mean and covariance of the chain itself, over up to 3 "
                           "episodes of up to 4 steps. The reference tier takes each Langevin "
                           "step; the fast tier uses the closed form.",
                 .generate = chain_over_episodes,
                 .statement = statement,
                 .cases = budget(2000),
                 .reference_cases = budget(40)});
}

/// A step maps the law N(ŵ, S) to N(ŵ, BSBᵀ + Q), and contracts. So the chain tends to N(ŵ, S) if
/// and only if that map leaves S as it is. B and Q are read off the step itself.
template <class T>
void is_the_limit(Trial<T>& trial, Limit limit) {
  const RegressionOfCase<T> state(trial);
  const T eta = state.eta();
  const Matrix<T> covariance = limit_covariance(state, limit);
  const Matrix<T> root = cholesky(covariance);
  const Gaussian<T> after = sampler_law<T>([&](UnitNoise& noise) {
    const Vector<T> w = state.minimizer + root * noise.normals(root.rows(), 1).template cast<T>();
    return state.draw_lmc(w, eta, 1, noise);
  });
  trial.equal("covariance_after_a_step", after.covariance, covariance,
              state.covariance_accuracy(2));
  trial.equal("mean_after_a_step", Matrix<T>(after.mean), Matrix<T>(state.minimizer),
              state.mean_accuracy(2));
  if (limit == Limit::kAsPrinted) return;

  const Vector<T> ratios = eigenvalues<T>(state.beta() * state.gram * covariance);
  trial.at_least("least_share_of_printed", ratios(0), T(1) / 2, state.mean_accuracy(2));
  trial.equal("greatest_share_of_printed", ratios(ratios.size() - 1), T(2) / 3,
              state.mean_accuracy(2));
}

Check limit_check(Limit limit) {
  return search(
      {.name = "limit",
       .method =
           "A limit law is left unchanged by one more step. The exact law after one step of the "
           "chain itself is compared with it, at Theorem 4.4's step size.",
       .generate = [](Choices& choices) { return regression_case(choices, 1, 1); },
       .statement = [limit](auto& trial) { is_the_limit(trial, limit); },
       .cases = budget(4000),
       .reference_cases = budget(60)});
}

}  // namespace

Check lmc_has_its_law() { return law_check(Limit::kCorrected); }

Claim lmc_law() {
  return {
      .id = "coopts/lmc-law",
      .title = "The Langevin chain is Gaussian, with a known law",
      .source = "CoopTS, Proposition D.3",
      .basis = Basis::kReconstructed,
      .statement =
          "Let Aᵢ = I − 2ηᵢΛᵢ and Wᵢ = A_kᴶ⋯Aᵢ₊₁ᴶ. For data fixed in advance, the chain after k "
          "episodes is Gaussian with mean Σ Wᵢ(I − Aᵢᴶ)ŵᵢ and covariance Σ β⁻¹Wᵢ(I − Aᵢ²ᴶ)Λᵢ⁻¹(I + "
          "Aᵢ)⁻¹Wᵢᵀ. As J grows it tends to N(ŵ, β⁻¹Λ⁻¹(I + A)⁻¹).",
      .hypotheses =
          "A linear model with the squared loss, and 0 < ηᵢ < 1/(2λ_max(Λᵢ)). The chain starts at "
          "0.",
      .checks = {lmc_has_its_law(), limit_check(Limit::kCorrected)},
      .control = {"The same law without the factors (I + Aᵢ)⁻¹.", {law_check(Limit::kAsPrinted)}},
      .gates = {{.figure = "limit.tightness", .absolute = 0.05}},
  };
}

Claim lmc_limit_as_printed() {
  return {
      .id = "coopts/lmc-limit-as-printed",
      .title = "The Langevin chain tends to N(ŵ, β⁻¹Λ⁻¹)",
      .source = "CoopTS, Proposition B.2",
      .basis = Basis::kPrinted,
      .statement =
          "As the number of steps J grows, the law of the Langevin chain tends to N(ŵ, β⁻¹Λ⁻¹).",
      .hypotheses =
          "A linear model with the squared loss and fixed data, at the step size η = "
          "1/(4λ_max(Λ)).",
      .expect = Expect::kRefuted,
      .checks = {limit_check(Limit::kAsPrinted)},
      .control =
          {"The limit is N(ŵ, β⁻¹Λ⁻¹(I + A)⁻¹) with A = I − 2ηΛ: between ½ and ⅔ of the printed "
           "covariance at the theory's step size. The regret proof uses this form, and stands.",
           {limit_check(Limit::kCorrected)}},
      .finding =
          "Proposition B.2 gives the Langevin chain the limit covariance β⁻¹Λ⁻¹, but at the "
          "theorem's step size it has only between ½ and ⅔ of that.",
  };
}

}  // namespace lemmata::coopts
