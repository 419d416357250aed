#include "lemmata/catalogue/cdcpg/chain_cases.hpp"
#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/feature_cases.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::cdcpg {
namespace {

template <class T>
struct StateFeatures {
  Matrix<T> phi;       ///< One column a state.
  T l_squared;         ///< L²
  Vector<T> envelope;  ///< For each state, the ‖φ‖² that rounding errors are relative to.
  double roundings = 0;
};

template <class T>
StateFeatures<T> arbitrary_features(const Trial<T>& trial) {
  const Matrix<T> phi = trial.matrix("phi");
  const Vector<T> squared_norms = phi.colwise().squaredNorm().transpose();
  T largest(0);
  for (const T& squared_norm : squared_norms) largest = max(largest, squared_norm);
  return {phi, largest, squared_norms};
}

template <class T>
StateFeatures<T> papers_features(const Trial<T>& trial) {
  const RandomFeatures<T> features = read_features(trial);
  const Vector<T> rewards = trial.columns_in_ball("r", 1).transpose();
  const Matrix<T> drifts = read_drifts(trial, "f");
  const Vector<T> amplitudes = features.inputs(Matrix<T>(), drifts).amplitudes;
  return {features.phi(rewards, drifts), T(1 + 2),
          rewards.cwiseAbs2() + T(features.basis.phases.size()) * amplitudes.cwiseAbs2(),
          feature_roundings(features, to_double(features.splitting.drift_bound))};
}

template <class T>
void lemma_3(Trial<T>& trial, const SampledChain<T>& chain, const StateFeatures<T>& features) {
  const auto& [gamma, transition, law] = chain;
  const auto [h, c, m] = population(transition, law, features.phi, gamma);
  const T excitation = lambda_min(h);

  const auto states = static_cast<double>(law.size());
  const auto size = static_cast<double>(h.rows());
  const double scale =
      to_double<T>(law.dot(features.envelope + gamma * (transition * features.envelope)));
  const double roundings = 8 * (states / (1 - to_double(gamma)) + size) + 2 * features.roundings;

  trial.at_least("sigma_min", sigma_min(m), (1 - sqrt(gamma)) * excitation, {scale, roundings});
  trial.at_most("lambda_min", excitation, features.l_squared / T(h.rows()),
                {features.l_squared, roundings});
  if (surely_less(T(0), excitation)) {
    // Any square root of H whitens alike: they differ by rotations.
    const Matrix<T> whiten = inverse(cholesky(h));
    trial.at_most("whitened_norm", sigma_max<T>(whiten * c * whiten.transpose()), 1 / sqrt(gamma),
                  {1 / sqrt(gamma), roundings, scale / to_double(excitation)});
  }
}

Case chain_with_random_features(Choices& choices) {
  const int states = choices.integer(2, 10);
  const int count = choices.integer(1, min(states - 1, 5));
  const int dimension = choices.integer(1, 3);
  Case inputs = any_chain(choices, states);
  const Splitting<double> splitting{.sigma = choices.magnitude(0.1, 1),
                                    .alpha = choices.magnitude(0.01, 0.3),
                                    .drift_bound = 1,
                                    .state_dimension = dimension};
  add_features(inputs, splitting, count, dimension, choices.stream());
  inputs.add({"r", any_matrix(choices, 1, states)});
  inputs.add({"f", columns_in_ball(choices, dimension, states)});
  return inputs;
}

/// The path 0 → 1 → … → N, absorbed at N, with φ(t) near γ^(−t/2) and φ(N) = 0. At that growth
/// M/H = 1 − √γ + √γ/N, which approaches the bound.
Case ladder(Choices& choices) {
  const int last = choices.integer(1, 64);
  const double gamma = choices.real(0.5, 0.99);
  const double growth = (1 + choices.centred(0.05)) / sqrt(gamma);
  Matrix<double> transition = Matrix<double>::Zero(last + 1, last + 1);
  Matrix<double> phi = Matrix<double>::Zero(1, last + 1);
  for (int t = 0; t <= last; ++t) transition(t, min(t + 1, last)) = 1;
  for (int t = 0; t < last; ++t) phi(0, t) = pow(growth, t);
  const Vector<double> start = Vector<double>::Unit(last + 1, 0);
  return {{"gamma", gamma}, {"P", transition}, {"mu", start}, {"phi", phi}};
}

}  // namespace

Claim excitation_bound() {
  const Statement with_any_features = [](auto& trial) {
    lemma_3(trial, from_occupancy(trial), arbitrary_features(trial));
  };
  const Statement with_papers_features = [](auto& trial) {
    lemma_3(trial, from_occupancy(trial), papers_features(trial));
  };
  const Statement without_occupancy = [](auto& trial) {
    lemma_3(trial, from_start_law(trial), arbitrary_features(trial));
  };
  return {
      .id = "cdcpg/excitation-bound",
      .title = "Excitation implies TD stability",
      .source = "CDCPG, Lemma 3",
      .basis = Basis::kPrinted,
      .statement =
          "Draw the state from the discounted occupancy, and let H = E φφᵀ, C = E φφ′ᵀ and "
          "M = H − γC. Then σ_min(M) ≥ (1 − √γ)·λ_min(H), and ‖H^(−½) C H^(−½)‖ ≤ 1/√γ "
          "whenever H ≻ 0. If ‖φ‖ ≤ L in m + 1 dimensions, λ_min(H) ≤ L²/(m + 1).",
      .hypotheses = "0 < γ < 1. The matrices are the population's, with φ′ one transition after φ.",
      .checks = {search({.name = "any_features",
                         .method = "Population matrices of random chains with 2 to 8 states and up "
                                   "to 4 arbitrary features.",
                         .generate = chain_with_any_features,
                         .statement = with_any_features,
                         .cases = budget(200'000),
                         .reference_cases = budget(400)}),
                 search({.name = "random_features",
                         .method = "The same with up to 10 states, and the reward and up to 5 of "
                                   "the paper's random features.",
                         .generate = chain_with_random_features,
                         .statement = with_papers_features,
                         .cases = budget(50'000)}),
                 search({.name = "ladder",
                         .method = "Paths of up to 64 steps whose feature grows like γ^(−t/2), for "
                                   "γ ≥ ½. These approach the σ_min bound where γ is not small.",
                         .generate = ladder,
                         .statement = with_any_features,
                         .cases = budget(4000),
                         .reference_cases = budget(40)})},
      .control = {"The same bounds with the state drawn from any law, not from the occupancy.",
                  {search({.generate = chain_with_any_features, .statement = without_occupancy})}},
      .gates = {{.figure = "any_features.tightness_sigma_min", .absolute = 0.06},
                {.figure = "ladder.tightness_sigma_min", .absolute = 0.02}},
  };
}

}  // namespace lemmata::cdcpg
