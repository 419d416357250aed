#pragma once

#include <functional>
#include <vector>

#include "lemmata/numeric/matrix.hpp"

namespace lemmata::coopts {

/// What one agent computed and did at one step of an episode.
template <class T>
struct StepRecord {
  Matrix<T> design;      ///< Λ, before this episode's transition.
  Vector<T> minimizer;   ///< ŵ
  Matrix<T> weights;     ///< The N draws.
  Vector<T> next_value;  ///< V at the next step.
  Vector<T> q;           ///< Q for each pair, truncated.
  int pair = 0;          ///< The one that was visited.
  int next_state = 0;
};

/// Is shown every episode of every agent, in order. It makes a run several times slower.
template <class T>
using EpisodeObserver = std::function<void(int agent, const std::vector<StepRecord<T>>& steps)>;

}  // namespace lemmata::coopts
