#pragma once

#include "lemmata/cdcpg/network.hpp"

namespace lemmata::cdcpg {

/// States and actions of the whole network, a sample a row.
template <class T>
struct Batch {
  Matrix<T> states;
  Matrix<T> actions;
};

/// Independent draws from the discounted occupancy, each with its transition. The rows are sorted
/// by the length of their rollouts, longest first, so a fair part of them is every k-th.
template <class T>
struct Samples {
  Batch<T> now;
  Batch<T> next;      ///< It has no actions unless they were asked for.
  Matrix<T> rewards;  ///< A column for each agent.

  [[nodiscard]] Index count() const { return rewards.rows(); }
};

enum class NextActions { kNone, kDrawn };

/// Runs `count` rollouts from the start, each stopped at its own geometric time. The times depend
/// on the stream and γ alone, and so does the noise unless the policy rejects draws.
template <class T>
Samples<T> sample_occupancy(const Network<T>& network, const Parameters<T>& theta, Index count,
                            NextActions next_actions, const Stream& stream);

/// r_i, a column for each agent.
template <class T>
Matrix<T> rewards_of(const Model<T>& model, const Matrix<T>& states, const Matrix<T>& actions);

/// f_i, laid out like the states.
template <class T>
Matrix<T> drifts_of(const Model<T>& model, const Matrix<T>& states, const Matrix<T>& actions);

/// Policy::centre, laid out like the actions.
template <class T>
Matrix<T> central_actions(const Network<T>& network, const Parameters<T>& theta,
                          const Matrix<T>& states);

/// For each sample, an unbiased estimate of the return per agent.
template <class T>
Vector<T> sampled_returns(const Model<T>& model, const Samples<T>& samples) {
  return samples.rewards * Vector<T>::Ones(samples.rewards.cols()) /
         T(T(samples.rewards.cols()) * (1 - model.shape().gamma));
}

}  // namespace lemmata::cdcpg
