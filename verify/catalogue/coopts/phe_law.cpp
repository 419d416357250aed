#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/catalogue/coopts/regression_case.hpp"
#include "lemmata/catalogue/coopts/tier_checks.hpp"
#include "lemmata/coopts/sampler_law.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::coopts {
namespace {

enum class Covariance {
  kAsStated,           ///< σ²Λ⁻¹
  kCorrected,          ///< σ²(Λ⁻¹ + (λ² − λ)Λ⁻²)
  kWithoutRegularizer  ///< σ²(Λ⁻¹ − λΛ⁻²), the law if ξ is left out.
};

template <class T>
void assert_law(Trial<T>& trial, Covariance form) {
  const RegressionOfCase<T> state(trial);
  const Gaussian<T> law =
      sampler_law<T>([&state](UnitNoise& noise) { return state.draw_phe(noise); });
  const Matrix<T> inverse_gram = inverse(state.gram);
  T second_order(0);
  if (form == Covariance::kCorrected) second_order = square(state.lambda) - state.lambda;
  if (form == Covariance::kWithoutRegularizer) second_order = -state.lambda;
  const Matrix<T> covariance =
      square(state.sigma) * (inverse_gram + second_order * inverse_gram * inverse_gram);
  trial.equal("mean", Matrix<T>(law.mean), Matrix<T>(state.minimizer), state.mean_accuracy(1));
  trial.equal("covariance", law.covariance, covariance, state.covariance_accuracy(1));
}

Check law_check(bool any_lambda, Covariance form) {
  const auto generate = [any_lambda](Choices& choices) {
    return regression_case(choices, any_lambda ? choices.magnitude(0.25, 4) : 1, 1);
  };
  const auto statement = [form](auto& trial) { assert_law(trial, form); };
  return search(
      {.name = "phe_law",
       .method =
           "The exact mean and covariance of the sampler itself, on up to 10 transitions with d up "
           "to 4. The reference tier perturbs each stored reward; the fast tier uses the closed "
           "form.",
       .generate = generate,
       .statement = statement,
       .cases = budget(10'000),
       .reference_cases = budget(100)});
}

}  // namespace

Check phe_has_its_law() { return law_check(false, Covariance::kAsStated); }

Claim phe_law() {
  return {
      .id = "coopts/phe-law",
      .title = "Perturbing the history is Thompson sampling, at λ = 1",
      .source = "CoopTS, Propositions B.1 and G.1",
      .basis = Basis::kPrinted,
      .statement =
          "With λ = 1, noise N(0, σ²) on each target and ξ ~ N(0, σ²I) in the regulariser, the "
          "minimiser of the perturbed loss has the law N(ŵ, σ²Λ⁻¹).",
      .hypotheses = "A linear model with the squared loss, and fixed data.",
      .checks = {phe_has_its_law()},
      .control = {"The covariance σ²(Λ⁻¹ − Λ⁻²), which the targets' noise alone would give.",
                  {law_check(false, Covariance::kWithoutRegularizer)}},
  };
}

Claim phe_law_any_lambda() {
  return {
      .id = "coopts/phe-law-any-lambda",
      .title = "Perturbing the history is Thompson sampling, at any λ",
      .source = "CoopTS, Proposition B.1",
      .basis = Basis::kReconstructed,
      .statement =
          "For any λ > 0, the minimiser of Σ(y + ε − wᵀφ)² + λ‖w + ξ‖² has the law N(ŵ, σ²Λ⁻¹). "
          "This loss is our reading of a lost formula. The theorems take λ = 1, and do not depend "
          "on it.",
      .hypotheses =
          "A linear model with the squared loss and fixed data. ε ~ N(0, σ²) and ξ ~ N(0, σ²I).",
      .expect = Expect::kRefuted,
      .checks = {law_check(true, Covariance::kAsStated)},
      .control = {"The covariance is σ²(Λ⁻¹ + (λ² − λ)Λ⁻²).",
                  {law_check(true, Covariance::kCorrected)}},
      .finding =
          "Away from λ = 1 the perturbed estimate has the covariance σ²(Λ⁻¹ + (λ² − λ)Λ⁻²), not "
          "σ²Λ⁻¹.",
  };
}

}  // namespace lemmata::coopts
