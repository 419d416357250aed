#pragma once

#include <utility>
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
        weights_(count, Features::Columns::Zero(features.dimension(), samples)),
        sizes_(count, {-1, -1}) {
    if constexpr (requires { &Explorer::needs_squared_ridge; }) {
      if (Explorer::needs_squared_ridge(lambda, sampling)) squared_ridges_ = designs_;
    }
  }

  /// Whenever any data has changed, each learner is given its data, and then prepare() is called.
  /// An agent's own data may only be added to, or be handed over to the server.
  void set_data(int learner, const Dataset<Features>& server, const Dataset<Features>& local) {
    const bool one_more = sizes_[learner] == std::pair(server.size, local.size - 1);
    sizes_[learner] = {server.size, local.size};
    const auto refresh = [&](Design<Features>& design, const T& ridge) {
      if (Fast<T> && one_more) return design.add(features_, local.latest_pair);
      design.update(features_, ridge, server, local);
    };
    refresh(designs_[learner], lambda_);
    if (!squared_ridges_.empty()) refresh(squared_ridges_[learner], square(lambda_));
  }
  void prepare() {}

  [[nodiscard]] T log_det(int learner) const { return designs_[learner].factor.log_det(); }
  [[nodiscard]] Matrix<T> weights(int learner) const { return weights_[learner]; }

  /// Draws the learner's weights anew, and returns its optimistic estimate for each pair.
  template <class Noise>
  const T* estimate(int learner, const Dataset<Features>& server, const Dataset<Features>& local,
                    const Vector<T>& next_value, Noise& noise) {
    Regression<Features> regression{features_, lambda_,           server,
                                    local,     designs_[learner], next_value};
    if (!squared_ridges_.empty()) regression.squared_ridge = &squared_ridges_[learner];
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
  std::vector<Design<Features>> squared_ridges_;
  std::vector<typename Features::Columns> weights_;
  std::vector<std::pair<long, long>> sizes_;  // Of the data in each design: the server's, its own.
  Vector<T> q_;
};

}  // namespace lemmata::coopts
