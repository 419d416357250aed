#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/catalogue/coopts/visits.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/search/generators.hpp"

namespace lemmata::coopts {
namespace {

template <class T>
T log_det(const Matrix<T>& a) {
  return 2 * cholesky(a).diagonal().unaryExpr([](const T& x) -> T { return log(x); }).sum();
}

template <class T>
struct Sizes {
  T d;
  T horizon;
  T agents;
  T episodes;
  T gamma;

  explicit Sizes(const Trial<T>& trial)
      : d(trial.inputs().at("phi").rows()),
        horizon(trial.inputs().at("visits").rows()),
        agents(trial.integer("M")),
        episodes(T(trial.inputs().at("visits").cols()) / agents),
        gamma(trial.positive("gamma")) {}
};

/// The counts of synchronisations, the second of them times `share`.
template <class T>
void count_bounds(Trial<T>& trial, double share, bool of_a_run) {
  const std::optional<Replay<T>> run = replay(trial);
  if (!run) return;
  const auto [d, horizon, agents, episodes, gamma] = Sizes<T>(trial);
  const T count(run->synchronizations);
  const T growth = log(1 + agents * episodes / d);
  const T by_proof = d + episodes / gamma * growth;
  const T by_cauchy_schwarz = sqrt(episodes * horizon * d * growth / gamma);
  trial.at_most("proofs_count", count, by_proof, {by_proof, 16});
  trial.at_most("cauchy_schwarz", count, share * by_cauchy_schwarz, {by_cauchy_schwarz, 16});
  if (of_a_run)
    trial.equal("count_of_the_run", trial.scalar("synchronizations"), count, {episodes, 0});
}

Check count_on_any_features(double share) {
  const auto generate = [](Choices& choices) {
    const int agents = choices.integer(1, 4);
    return arbitrary_visits(choices, agents, 12, choices.magnitude(0.125, 8));
  };
  return search({.name = "any_features",
                 .method = "The rule on arbitrary features, for up to 4 agents and 12 episodes.",
                 .generate = generate,
                 .statement = [share](auto& trial) { count_bounds(trial, share, false); },
                 // Few cases come near the bound, so quick effort needs as many as standard.
                 .cases = {30'000, 30'000, 150'000},
                 .reference_cases = budget(100)});
}

template <class T>
void lemma_d12(Trial<T>& trial) {
  const std::optional<Replay<T>> run = replay(trial);
  if (!run) return;
  const auto [d, horizon, agents, episodes, gamma] = Sizes<T>(trial);
  for (std::size_t h = 0; h < run->grams.size(); ++h) {
    const T information = max(T(0), log_det(run->grams[h]));
    // A root magnifies the absolute error of an information that is nearly zero.
    const T condition = (1 + agents * episodes) * (1 + 1 / sqrt(information + unit_roundoff<T>()));
    trial.at_most(
        "D.12", run->uncertainties[h],
        (information + 1) * agents * sqrt(gamma) + 2 * sqrt(agents * episodes * information),
        {agents * episodes * (1 + gamma), 16 * d, condition});
  }
}

Check d12_on_any_features(double least_gamma, double most_gamma) {
  const auto generate = [=](Choices& choices) {
    const int agents = choices.integer(1, 24);
    return arbitrary_visits(choices, agents, 48 / agents,
                            choices.magnitude(least_gamma, most_gamma));
  };
  return search({.name = "any_features",
                 .method = "D.12 on arbitrary features, for up to 24 agents and 48 visits a step.",
                 .generate = generate,
                 .statement = [](auto& trial) { lemma_d12(trial); },
                 .cases = budget(10'000),
                 .reference_cases = budget(60)});
}

/// J.1, J.2 and J.12, with V = λI + BBᵀ for λ ≥ 1, and `factor` for the 2 of J.1.
Check determinant_lemmas(double factor) {
  const auto generate = [](Choices& choices) -> Case {
    const int dimension = choices.integer(1, 4);
    const int count = choices.integer(1, 8);
    return {{"excess", choices.chance(0.5) ? choices.magnitude(0.125, 8) : 0},
            {"B", any_matrix(choices, dimension, choices.integer(0, 2), 2)},
            {"x", columns_in_ball(choices, dimension, count)}};
  };
  const auto statement = [factor]<class T>(Trial<T>& trial) {
    const Matrix<T> x = trial.columns_in_ball("x", 1);
    const Matrix<T> b = trial.matrix("B");
    const T lambda = 1 + abs(trial.scalar("excess"));
    const T d(x.rows());
    const Matrix<T> ridge = lambda * Matrix<T>::Identity(x.rows(), x.rows());
    const Matrix<T> first = ridge + b * b.transpose();
    Matrix<T> last = first;
    T potential(0);
    for (Index t = 0; t < x.cols(); ++t) {
      potential += x.col(t).dot(solve<T>(last, x.col(t)).col(0));
      last += x.col(t) * x.col(t).transpose();
    }
    const T information = log_det(last) - log_det(first);
    const Accuracy accuracy{d * (1 + log(last.trace())), 8 * (x.rows() + x.cols()),
                            last.trace() / lambda};
    trial.at_least("J.1_lower", potential, information, accuracy);
    trial.at_most("J.1_upper", potential, factor * information, accuracy);
    trial.at_most("J.2", log_det<T>(ridge + x * x.transpose()), d * log(lambda + T(x.cols()) / d),
                  accuracy);
    const Matrix<T> whiten = inverse(cholesky(first));
    trial.at_most("J.12", log(lambda_max<T>(whiten * last * whiten.transpose())), information,
                  accuracy);
  };
  return search(
      {.name = "determinants",
       .method = "J.1, and J.2 and J.12 in logarithms, for up to 8 vectors with d up to 4.",
       .generate = generate,
       .statement = statement,
       .cases = budget(30'000)});
}

}  // namespace

Claim synchronizations() {
  return {
      .id = "coopts/synchronizations",
      .title = "The determinant rule synchronises rarely",
      .source = "CoopTS, Lemma 4.6",
      .basis = Basis::kReconstructed,
      .statement =
          "The rule fires n ≤ √(KHd·log(1 + MK/d)/γ) times, by Cauchy–Schwarz over the epochs (our "
          "bound). For H ≤ 4 that implies the proof's count n ≤ d + (K/γ)·log(1 + MK/d), and for "
          "any H the lemma's Õ(dHM²) rounds at γ = K/(dM), up to √H.",
      .hypotheses = "‖φ‖ ≤ 1 and λ = 1. The rule fires when log det has grown by γ/(k − k_s).",
      .checks =
          {count_on_any_features(1),
           search({.name = "real_runs",
                   .method =
                       "Real runs of up to 40 episodes. Their count must also be the one that the "
                       "rule, written a second way, gives for the features that they visited.",
                   .generate = visits_of_a_run,
                   .statement = [](auto& trial) { count_bounds(trial, 1, true); },
                   .cases = budget(3000),
                   .reference_cases = budget(60)})},
      .control = {"The Cauchy–Schwarz count lowered by a tenth.", {count_on_any_features(0.9)}},
      .gates = {{.figure = "any_features.tightness", .absolute = 0.05}},
  };
}

Claim potential() {
  return {
      .id = "coopts/potential",
      .title = "Uncertainties sum to little",
      .source = "CoopTS, Lemmas D.12, J.1, J.2 and J.12",
      .basis = Basis::kReconstructed,
      .statement =
          "Let L be the gain in log det. For γ ≥ 1, the uncertainties of the visited features sum "
          "to at most (L + 1)M√γ + 2√(MKL) (D.12). For V ⪰ I and ‖x‖ ≤ 1, L ≤ Σ‖xₜ‖² ≤ 2L in the "
          "norms of Vₜ₋₁⁻¹ (J.1), and det(λI + Σxxᵀ) ≤ (λ + t/d)^d (J.2). For A ⪰ B ≻ 0, xᵀAx/xᵀBx "
          "≤ det A/det B (J.12).",
      .hypotheses = "Features have norm at most 1. D.12 is under the determinant rule, with λ = 1.",
      .checks = {d12_on_any_features(1, 16),
                 search({.name = "real_runs",
                         .method = "D.12 on the features that real runs visit.",
                         .generate = visits_of_a_run,
                         .statement = [](auto& trial) { lemma_d12(trial); },
                         .cases = budget(2000),
                         .reference_cases = budget(40)}),
                 determinant_lemmas(2)},
      .control =
          {"D.12 for γ down to 1/1024; and J.1 with 1.4 for 2, just under the sharp 1/log 2.",
           {d12_on_any_features(0x1p-10, 1), determinant_lemmas(1.4)}},
      .gates = {{.figure = "real_runs.tightness", .relative = 0.15},
                {.figure = "determinants.tightness_J.1_upper", .relative = 0.02}},
  };
}

}  // namespace lemmata::coopts
