// What λI does to σ_min: Remark 1, and where it does not apply.

#include "lemmata/catalogue/cdcpg/chain_cases.hpp"
#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/engine/proof.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::cdcpg {
namespace {

template <class T>
T shifted_sigma_min(Matrix<T> m, const T& lambda) {
  m.diagonal().array() += lambda;
  return sigma_min(m);
}

/// Two transitions with features in the unit ball, and a shift that lowers σ_min by at least λ/2.
Check lowered_by_the_shift(double gamma) {
  std::vector<Case> cases;
  for (int k = 1; k <= 8; ++k) {
    cases.push_back({{"phi", Matrix<double>{{0.5, 0}, {0, 1}}},
                     {"phi_next", Matrix<double>{{0.75, 0}, {0.5, 0}}},
                     {"gamma", gamma},
                     {"lambda", k / 256.0}});
  }
  const auto statement = []<class T>(Trial<T>& trial) {
    const Matrix<T> phi = trial.columns_in_ball("phi", 1);
    const Matrix<T> difference = phi - trial.scalar("gamma") * trial.columns_in_ball("phi_next", 1);
    const Matrix<T> m = phi * difference.transpose() / T(phi.cols());
    const T lambda = trial.positive("lambda");
    trial.at_most("shifted_sigma_min", shifted_sigma_min(m, lambda), sigma_min(m) - lambda / 2,
                  {2, 32});
  };
  return proof({.method = "The TD matrix of two sampled transitions with features in the unit "
                          "ball, at γ = 15/16 and eight values of λ.",
                .statement = statement,
                .cases = cases,
                .axis = "lambda",
                .conclusion = "The shift lowers this matrix's σ_min by at least λ/2."});
}

Case chain_with_a_shift(Choices& choices) {
  const double lambda = choices.magnitude(0x1p-12, 1);
  Case inputs = chain_with_any_features(choices);
  inputs.add({"lambda", lambda});
  return inputs;
}

template <class T>
void shift_adds_in_squares(Trial<T>& trial, const SampledChain<T>& chain) {
  const Matrix<T> phi = trial.matrix("phi");
  const Matrix<T> m = population(chain.transition, chain.law, phi, chain.gamma).m;
  const T lambda = trial.positive("lambda");
  const auto states = static_cast<double>(phi.cols());
  trial.at_least("shifted_sigma_min", shifted_sigma_min(m, lambda),
                 sqrt(square(sigma_min(m)) + square(lambda)),
                 {2 * square(frobenius_norm(phi)) + lambda,
                  8 * (states / (1 - to_double(chain.gamma)) + states)});
}

}  // namespace

Claim shift_can_hurt() {
  return {
      .id = "cdcpg/shift-can-hurt",
      .title = "Regularisation can lower σ_min",
      .source = "CDCPG, Remark 1",
      .basis = Basis::kPrinted,
      .statement = "There are a TD matrix M and a λ > 0 with σ_min(M + λI) < σ_min(M).",
      .hypotheses = "M may be the TD matrix of a sample.",
      .checks = {lowered_by_the_shift(15.0 / 16)},
      .control = {"The same sample at γ = ½, where M + Mᵀ is positive definite.",
                  {lowered_by_the_shift(0.5)}},
      .gates = {{.figure = "shifted_sigma_min", .relative = 1e-6}},
  };
}

Claim shift_helps_population() {
  return {
      .id = "cdcpg/shift-helps-population",
      .title = "Regularisation never lowers the population's σ_min",
      .source = "Qualifies CDCPG, Remark 1, by its Lemma 3",
      .basis = Basis::kDerived,
      .statement =
          "Under occupancy sampling M + Mᵀ ⪰ 0, so σ_min(M + λI)² ≥ σ_min(M)² + λ². "
          "Remark 1's warning concerns sampled or general matrices only.",
      .hypotheses = "M is the population's TD matrix under the discounted occupancy, and λ > 0.",
      .checks = {search(
          {.method =
               "Population matrices of random chains with 2 to 8 states and up to 4 features.",
           .generate = chain_with_a_shift,
           .statement = [](auto& trial) { shift_adds_in_squares(trial, from_occupancy(trial)); },
           .cases = budget(50'000)})},
      .control = {"The same with the state drawn from any law, not from the occupancy.",
                  {search({.generate = chain_with_a_shift,
                           .statement =
                               [](auto& trial) {
                                 shift_adds_in_squares(trial, from_start_law(trial));
                               }})}},
      .gates = {{.figure = "tightness", .absolute = 0.01}},
  };
}

}  // namespace lemmata::cdcpg
