#pragma once

// One agent's regression at one step, over a few episodes, as the inputs of a case.

#include "lemmata/catalogue/coopts/indices.hpp"
#include "lemmata/coopts/batched_learners.hpp"
#include "lemmata/coopts/lmc.hpp"
#include "lemmata/coopts/phe.hpp"
#include "lemmata/engine/search/generators.hpp"
#include "lemmata/engine/trial.hpp"

namespace lemmata::coopts {

/// A row of `data` is a transition: its pair, its reward, its next state, whether the server has
/// it, and the first episode that knows it. Column k of `V` is the next step's value in episode k.
inline Case regression_case(Choices& choices, double lambda, int episodes) {
  constexpr int kStates = 2;
  const int pairs = choices.integer(1, 6);
  Matrix<double> data(choices.integer(0, 10), 5);
  for (auto row : data.rowwise()) {
    row << choices.integer(0, pairs - 1), choices.real(0, 1), choices.integer(0, kStates - 1),
        choices.integer(0, 1), choices.integer(0, episodes - 1);
  }
  const int dimension = choices.one_of({1, 2, 3, 4, 4, 4});
  return {{"lambda", lambda},
          {"sigma", choices.magnitude(0.5, 4)},
          {"phi", columns_in_ball(choices, dimension, pairs)},
          {"data", data},
          {"V", Matrix<double>(any_matrix(choices, kStates, episodes, 3).cwiseAbs())}};
}

/// The regression of one episode of such a case. The fast tier draws from it in closed form, and
/// the other two as the paper writes.
template <class T>
class RegressionOfCase {
 public:
  using Features = DenseFeatures<T>;

  explicit RegressionOfCase(const Trial<T>& trial, int episode = 0)
      : lambda(trial.positive("lambda")),
        sigma(trial.positive("sigma")),
        features_(trial.columns_in_ball("phi", 1)),
        next_value_(trial.matrix("V").col(episode)),
        server_(features_, static_cast<int>(next_value_.size())),
        local_(server_),
        design_(features_) {
    const Index d = features_.dimension();
    gram = lambda * Matrix<T>::Identity(d, d);
    Vector<T> moment = Vector<T>::Zero(d);
    for (const auto& row : trial.inputs().at("data").rowwise()) {
      if (row(4) > episode) continue;
      const int pair = index_below(row(0), trial.inputs().at("phi").cols());
      const int next_state = index_below(row(2), next_value_.size());
      (row(3) == 1 ? server_ : local_)
          .add(features_, {pair, T(row(1)), next_state}, Sampling::kAsWritten);
      gram += features_.phi(pair) * features_.phi(pair).transpose();
      moment += T(row(1) + next_value_(next_state)) * features_.phi(pair);
    }
    design_.update(features_, lambda, server_, local_);
    minimizer = solve<T>(gram, moment);

    // Targets are under 4, so ‖ŵ‖ is under 2√(n/λ).
    const double load = static_cast<double>(trial.inputs().at("data").rows()) / to_double(lambda);
    centre_ = 1 + 2 * sqrt(load);
    spread_ = to_double(sigma) * max(1.0, 1 / sqrt(to_double(lambda)));
    condition_ = 1 + load;
  }

  T lambda;
  T sigma;
  Matrix<T> gram;       ///< Λ, formed apart from the algorithms.
  Vector<T> minimizer;  ///< ŵ, likewise.

  [[nodiscard]] T beta() const { return 1 / (2 * square(sigma)); }
  [[nodiscard]] T eta() const { return 1 / (4 * lambda_max(gram)); }
  [[nodiscard]] Matrix<T> identity() const { return Matrix<T>::Identity(gram.rows(), gram.rows()); }
  /// A = I − 2ηΛ
  [[nodiscard]] Matrix<T> contraction() const { return identity() - T(2 * eta()) * gram; }

  template <class Noise>
  Vector<T> draw_phe(Noise& noise) const {
    if constexpr (Fast<T>) {
      BatchedLearners<Eigen::Dynamic> learner = batched_learner(sigma);
      return draw_batched(learner, noise);
    } else {
      return perturbed_minimizer(regression(), sigma, noise);
    }
  }

  /// `step_size` is eta(), which the fast tier works out for itself.
  template <class Noise>
  Vector<T> draw_lmc(const Vector<T>& start, const T& step_size, int steps, Noise& noise) const {
    if constexpr (Fast<T>) {
      typename Features::Columns weights = start;
      Lmc<Features>(beta(), {.steps = steps}, 1)
          .sample(regression(), Sampling::kClosedForm, noise, weights);
      return weights;
    } else {
      Vector<T> w = start;
      for (int step = 0; step < steps; ++step)
        w = langevin_step(regression(), w, step_size, beta(), noise);
      return w;
    }
  }

  // The vector kernels that the fast learning runs use. A learner carries its chain from one
  // episode's regression to the next.

  [[nodiscard]] BatchedLearners<Eigen::Dynamic> batched_learner(const BatchedLaw& law) const {
    return {features_, law, lambda, 1, 1};
  }

  template <class Noise>
  Vector<T> draw_batched(BatchedLearners<Eigen::Dynamic>& learner, Noise& noise) const {
    learner.set_data(0, server_, local_);
    learner.prepare();
    learner.estimate(0, server_, local_, next_value_, noise);
    return learner.weights(0);
  }

  /// Of a mean, after this many solves or Langevin steps.
  [[nodiscard]] Accuracy mean_accuracy(int steps) const {
    return {centre_, 16 * (gram.rows() + steps), condition_};
  }

  /// A covariance is found from differences of draws, so it carries the rounding of the mean.
  [[nodiscard]] Accuracy covariance_accuracy(int steps) const {
    return {spread_ * (spread_ + centre_), 32 * (gram.rows() + steps), condition_};
  }

 private:
  [[nodiscard]] Regression<Features> regression() const {
    return {features_, lambda, server_, local_, design_, next_value_};
  }

  Features features_;
  Vector<T> next_value_;
  Dataset<Features> server_;
  Dataset<Features> local_;
  Design<Features> design_;
  double centre_;
  double spread_;
  double condition_;
};

}  // namespace lemmata::coopts
