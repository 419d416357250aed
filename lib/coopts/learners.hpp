#pragma once

#include <vector>

#include "lemmata/coopts/regression.hpp"

namespace lemmata::coopts {

/// The regressions of a team, one learner for each agent and step, with their weight vectors.
/// `Explorer` draws those, and may add a bonus. BatchedLearners is the tuned body of this class.
template <class Features, class Explorer>
class Learners {
 public:
  using T = typename Features::Scalar;

  Learners(const Features& features, Explorer explorer, const T& lambda, Sampling sampling,
           int count, int samples)
      : features_(features),
        explorer_(std::move(explorer)),
        lambda_(lambda),
        sampling_(sampling),
        designs_(count, Design<Features>(features)),
        weights_(count, Features::Columns::Zero(features.dimension(), samples)) {}

  /// Whenever any data has changed, each learner is given its data, and then prepare() is called.
  void set_data(int learner, const Dataset<Features>& server, const Dataset<Features>& local) {
    designs_[learner].update(features_, lambda_, server, local);
  }
  void prepare() {}

  [[nodiscard]] T log_det(int learner) const { return designs_[learner].factor.log_det(); }
  [[nodiscard]] Matrix<T> weights(int learner) const { return weights_[learner]; }

  /// Draws the learner's weights anew, and returns its optimistic estimate for each pair.
  template <class Noise>
  const T* estimate(int learner, const Dataset<Features>& server, const Dataset<Features>& local,
                    const Vector<T>& next_value, Noise& noise) {
    const Regression<Features> regression{features_, lambda_,           server,
                                          local,     designs_[learner], next_value};
    explorer_.sample(regression, sampling_, noise, weights_[learner]);
    features_.largest_values(weights_[learner], q_);
    if constexpr (requires { &Explorer::add_bonus; }) explorer_.add_bonus(regression, q_);
    return q_.data();
  }

 private:
  const Features& features_;
  Explorer explorer_;
  T lambda_;
  Sampling sampling_;
  std::vector<Design<Features>> designs_;
  std::vector<typename Features::Columns> weights_;
  Vector<T> q_;
};

}  // namespace lemmata::coopts
