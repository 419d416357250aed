#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/catalogue/coopts/indices.hpp"
#include "lemmata/coopts/environments.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/search/generators.hpp"

namespace lemmata::coopts {
namespace {

/// Columns of `r` and `Q`, and blocks of rows of `P`, go by step; a row is a pair. `path` lists the
/// states after the first.
Case episode(Choices& choices) {
  const int states = choices.integer(1, 3);
  const int actions = choices.integer(1, 3);
  const int horizon = choices.integer(1, 4);
  const auto indices = [&choices](int rows, int cols, int count) -> Matrix<double> {
    return Matrix<double>::NullaryExpr(rows, cols, [&] { return choices.integer(0, count - 1); });
  };
  const int pairs = states * actions;
  return {{"P", stochastic_matrix(choices, static_cast<Index>(pairs) * horizon, states)},
          {"r", Matrix<double>(any_matrix(choices, pairs, horizon).cwiseAbs())},
          {"Q", any_matrix(choices, pairs, horizon, horizon)},
          {"comparator", indices(states, horizon, actions)},
          {"path", indices(1, horizon, states)}};
}

Policy greedy_policy(const Matrix<double>& q, int states) {
  const Index actions = q.rows() / states;
  return Policy::NullaryExpr(states, q.cols(), [&](Index state, Index step) {
    int best = 0;
    q.col(step).segment(state * actions, actions).maxCoeff(&best);
    return best;
  });
}

template <class T>
void lemma_d13(Trial<T>& trial, bool with_transition_noise) {
  const Matrix<T> p = trial.stochastic("P");
  const Matrix<T> r = trial.matrix("r");
  const Matrix<T> q = trial.matrix("Q");
  Mdp<T> mdp{.states = static_cast<int>(p.cols()),
             .actions = static_cast<int>(r.rows() / p.cols()),
             .horizon = static_cast<int>(r.cols())};
  for (Index i = 0; i < p.rows(); ++i) mdp.moves.push_back(move_to<T>(r(i), p.row(i).transpose()));
  const Policy greedy = greedy_policy(trial.inputs().at("Q"), mdp.states);
  const Policy comparator = trial.inputs().at("comparator").unaryExpr([&mdp](double action) {
    return index_below(action, mdp.actions);
  });
  const auto along = [&mdp](const Policy& policy, int h, const Vector<T>& by_pair) -> Vector<T> {
    return Vector<T>::NullaryExpr(mdp.states,
                                  [&](Index s) { return by_pair(s * mdp.actions + policy(s, h)); });
  };
  const auto visited = [&](int h) {
    return h == 0 ? mdp.start : index_below(trial.inputs().at("path")(h - 1), mdp.states);
  };

  // Backward, with V, V^π, and the comparator's expectation of its terms from the next step on.
  Vector<T> value = Vector<T>::Zero(mdp.states);
  Vector<T> true_value = value;
  Vector<T> expectation = value;
  T along_path(0);
  for (int h = mdp.horizon - 1; h >= 0; --h) {
    const Matrix<T> kernel = p.middleRows(h * mdp.pairs(), mdp.pairs());
    const Vector<T> error = r.col(h) + kernel * value - q.col(h);
    const Vector<T> g = value - true_value;
    const int pair = mdp.pair(visited(h), greedy(visited(h), h));
    along_path -= error(pair);
    if (with_transition_noise) along_path += kernel.row(pair).dot(g) - g(visited(h + 1));

    value = along(greedy, h, q.col(h));
    true_value = along(greedy, h, r.col(h) + kernel * true_value);
    expectation = along(comparator, h, q.col(h) + error + kernel * expectation) - value;
  }

  ExactValues<T> values(mdp);
  const Accuracy accuracy{8 * square(mdp.horizon), 4 * mdp.horizon * (mdp.states + 4)};
  trial.equal("regret", expectation(mdp.start) + along_path,
              values.of(comparator) - values.of(greedy), accuracy);
  trial.at_most("comparator_value", values.of(comparator), values.optimal(), accuracy);
}

Check decomposition(bool with_transition_noise) {
  return search({.method = "Both sides for arbitrary MDPs with up to 3 states, 3 actions and 4 "
                           "steps, arbitrary Q and paths, and any policy in the place of π*.",
                 .generate = episode,
                 .statement = [with_transition_noise](
                                  auto& trial) { lemma_d13(trial, with_transition_noise); },
                 .cases = budget(30'000)});
}

}  // namespace

Claim regret_decomposition() {
  return {
      .id = "coopts/regret-decomposition",
      .title = "An episode's regret splits into errors and noise",
      .source = "CoopTS, Lemma D.13",
      .basis = Basis::kReconstructed,
      .statement =
          "Let π be greedy for any Q, e = r + PV − Q and g = V − V^π at the next step. Along any "
          "path, V* − V^π = Σₕ {E_π*[Q(s, π*(s)) − V(s) + e] − e(sₕ, aₕ) + (Pg)(sₕ, aₕ) − "
          "g(sₕ₊₁)}.",
      .hypotheses = "Any finite MDP with horizon H.",
      .checks = {decomposition(true)},
      .control = {"The identity without the noise of the transitions, Pg − g.",
                  {decomposition(false)}},
  };
}

}  // namespace lemmata::coopts
