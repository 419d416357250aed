// That the code which learns is Algorithm 1. Both tiers run that same code, so their agreement
// cannot show it.

#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/catalogue/coopts/indices.hpp"
#include "lemmata/coopts/environments.hpp"
#include "lemmata/coopts/learning.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::coopts {
namespace {

constexpr int kStates = 3;
constexpr int kActions = 2;

/// A real run, and what its last agent planned at one step of the last episode. A row of `data` is
/// an earlier transition of that step: its agent, episode, pair, reward and next state.
Case last_plan(Choices& choices) {
  const MdpShape shape{kStates, kActions, choices.integer(2, 3), choices.integer(2, 4)};
  const int step = choices.integer(1, shape.horizon - 1);
  const int period = choices.integer(1, 4);
  const LearningSettings settings{.method = choices.one_of({Method::kPhe, Method::kLmc}),
                                  .episodes = choices.integer(1, 8),
                                  .team = {.agents = choices.integer(1, 3)},
                                  .rule = SyncRule::every(period)};
  Stream stream = choices.stream();
  const LinearMdp<double> instance = random_linear_mdp<double>(shape, stream);

  const int agents = settings.team.agents;
  Matrix<double> data(agents * settings.episodes, 5);
  std::vector<StepRecord<double>> last;
  int turn = 0;
  const auto record = [&](int agent, const std::vector<StepRecord<double>>& steps) {
    const StepRecord<double>& s = steps[step];
    const int episode = turn / agents + 1;
    data.row(turn++) << agent, episode, s.pair,
        instance.mdp.moves[step * instance.mdp.pairs() + s.pair].reward, s.next_state;
    last = steps;
  };
  learn<double>(instance, settings, stream, {.each_agent = record});
  return {{"M", 1.0 * agents},
          {"k", 1.0 * settings.episodes},
          {"period", 1.0 * period},
          {"steps_left", 1.0 * (shape.horizon - step)},
          {"phi", instance.features},
          {"data", Matrix<double>(data.topRows(data.rows() - agents))},
          {"V_next", last[step].next_value},
          {"Lambda", last[step].design},
          {"w_hat", last[step].minimizer},
          {"draws", last[step].weights},
          {"V", last[step - 1].next_value}};
}

/// The server's data are taken to be `episodes_late` older than the rule makes them.
template <class T>
void plan_is_as_written(Trial<T>& trial, int episodes_late) {
  const Matrix<T> phi = trial.matrix("phi");
  const Vector<T> next_value = trial.vector("V_next");
  const int period = trial.integer("period");
  const int pooled_until = (trial.integer("k") - 1) / period * period - episodes_late;
  Matrix<T> design = Matrix<T>::Identity(phi.rows(), phi.rows());
  Vector<T> moment = Vector<T>::Zero(phi.rows());
  for (const auto& row : trial.inputs().at("data").rowwise()) {
    if (row(0) != trial.integer("M") - 1 && row(1) > pooled_until) continue;
    const Vector<T> x = phi.col(index_below(row(2), phi.cols()));
    design += x * x.transpose();
    moment += T(row(3) + next_value(index_below(row(4), kStates))) * x;
  }

  const Matrix<T> estimates = phi.transpose() * trial.matrix("draws");
  Vector<T> value = Vector<T>::Zero(kStates);
  for (Index pair = 0; pair < estimates.rows(); ++pair) {
    for (const T& q : estimates.row(pair)) {
      value(pair / kActions) = max(value(pair / kActions), min(q, trial.scalar("steps_left")));
    }
  }

  // The run was made in double. Its sums have under 100 terms, each under 100.
  const auto same = [&trial](const char* name, const Matrix<T>& written) {
    trial.at_most(name, frobenius_norm<T>(trial.matrix(name) - written), T(1) / 1e9, {1e4, 16});
  };
  same("Lambda", design);
  same("w_hat", solve<T>(design, moment));
  same("V", value);
}

Check plans_are_as_written(int episodes_late) {
  return search(
      {.method = "Runs of up to 3 agents and 8 episodes on random linear MDPs. The last plan is "
                 "formed again from the transitions, and must agree to 10⁻⁹.",
       .generate = last_plan,
       .statement = [episodes_late](auto& trial) { plan_is_as_written(trial, episodes_late); },
       .cases = budget(5000),
       .reference_cases = budget(100)});
}

}  // namespace

Claim algorithm() {
  return {
      .id = "coopts/algorithm",
      .title = "The learning code is Algorithm 1",
      .source = "CoopTS, Algorithm 1",
      .basis = Basis::kDerived,
      .statement =
          "An agent's Λ and ŵ are those of everyone's transitions up to the last synchronisation "
          "and its own since. Its V is the greatest φᵀw over the actions and the N draws, "
          "truncated to [0, H − h + 1].",
      .hypotheses = "A linear MDP with λ = 1, under the constant rule.",
      .checks = {plans_are_as_written(0)},
      .control = {"The same when the others' last pooled episode is left out.",
                  {plans_are_as_written(1)}},
  };
}

}  // namespace lemmata::coopts
