#include "lemmata/catalogue/coopts/visits.hpp"

#include "lemmata/catalogue/coopts/indices.hpp"
#include "lemmata/coopts/environments.hpp"
#include "lemmata/coopts/learning.hpp"
#include "lemmata/engine/search/generators.hpp"

namespace lemmata::coopts {

Case arbitrary_visits(Choices& choices, int agents, int most_episodes, double gamma) {
  const int horizon = choices.integer(1, 3);
  const int dimension = choices.integer(1, 3);
  const int pairs = choices.integer(1, 4);
  const Matrix<double> phi = columns_in_ball(choices, dimension, pairs);
  Matrix<double> visits(horizon, agents * choices.integer(1, most_episodes));
  Stream stream = choices.stream();
  for (double& pair : visits.reshaped()) pair = stream.below(pairs);
  return {{"gamma", gamma}, {"M", 1.0 * agents}, {"phi", phi}, {"visits", visits}};
}

Case visits_of_a_run(Choices& choices) {
  const MdpShape shape{.states = 3,
                       .actions = 2,
                       .horizon = choices.integer(1, 4),
                       .dimension = choices.integer(2, 4)};
  const LearningSettings settings{.method = choices.one_of({Method::kPhe, Method::kLmc}),
                                  .episodes = choices.integer(1, 40),
                                  .team = {.agents = choices.integer(1, 3)},
                                  .rule = SyncRule::determinant(choices.magnitude(1, 8))};
  Stream stream = choices.stream();
  LinearMdp<double> instance = random_linear_mdp<double>(shape, stream);
  instance.features *= 1 - 0x1p-30;  // So that rounding leaves none outside the unit ball.

  Matrix<double> visits(shape.horizon, settings.team.agents * settings.episodes);
  Index turn = 0;
  const auto record = [&](int /*agent*/, const std::vector<StepRecord<double>>& steps) {
    for (int h = 0; h < shape.horizon; ++h) visits(h, turn) = steps[h].pair;
    ++turn;
  };
  const int synchronizations =
      learn<double>(instance, settings, stream, {.each_agent = record}).synchronizations;
  return {{"gamma", settings.rule.parameter},
          {"M", 1.0 * settings.team.agents},
          {"phi", instance.features},
          {"visits", visits},
          {"synchronizations", 1.0 * synchronizations}};
}

template <class T>
std::optional<Replay<T>> replay(const Trial<T>& trial) {
  const Matrix<T> phi = trial.columns_in_ball("phi", 1);
  const Matrix<double>& visits = trial.inputs().at("visits");
  const T gamma = trial.positive("gamma");
  const int agents = trial.integer("M");
  const Index horizon = visits.rows();

  Replay<T> result{
      0,
      std::vector<T>(horizon, T(0)),
      {static_cast<std::size_t>(horizon), Matrix<T>::Identity(phi.rows(), phi.rows())}};
  std::vector<std::vector<Matrix<T>>> seen(agents, result.grams);
  Matrix<T> gains = Matrix<T>::Zero(horizon, agents);
  int waited = 0;
  for (Index turn = 0; turn < visits.cols(); ++turn) {
    const Index m = turn % agents;
    for (Index h = 0; h < horizon; ++h) {
      const Vector<T> x = phi.col(index_below(visits(h, turn), phi.cols()));
      const T squared = max(T(0), x.dot(solve<T>(seen[m][h], x).col(0)));
      result.uncertainties[h] += sqrt(squared);
      gains(h, m) += log(1 + squared);
      seen[m][h] += x * x.transpose();
      result.grams[h] += x * x.transpose();
    }
    if (m + 1 < agents) continue;

    const T largest = ++waited * gains.redux([](const T& a, const T& b) -> T { return max(a, b); });
    if (surely_less(largest, gamma)) continue;
    if (!surely_less(gamma, largest)) return std::nullopt;
    ++result.synchronizations;
    seen.assign(agents, result.grams);
    gains.setZero();
    waited = 0;
  }
  return result;
}

template std::optional<Replay<double>> replay(const Trial<double>&);
template std::optional<Replay<Real>> replay(const Trial<Real>&);
template std::optional<Replay<Interval>> replay(const Trial<Interval>&);

}  // namespace lemmata::coopts
