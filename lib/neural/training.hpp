#pragma once

#include <functional>
#include <stdexcept>
#include <vector>

#include "lemmata/neural/environment.hpp"
#include "lemmata/neural/settings.hpp"

namespace lemmata::neural {

/// A network's values have left every plausible range. The message says whose, and when.
struct Diverged : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Training {
  Matrix<double> returns;             ///< By agent and episode, exploration included.
  std::vector<int> synchronizations;  ///< So far, by episode.
  Vector<double> evaluation;          ///< Each agent's mean over TeamSettings::evaluations, if any.

  /// The mean over the agents' last ten episodes.
  [[nodiscard]] double final_return() const {
    return returns.rightCols(min<Index>(10, returns.cols())).mean();
  }
};

/// Trains one agent in each environment under coopts::cooperate, for double or Real. What the
/// environments draw depends on the stream, the agent and the episode alone, so that methods can
/// be compared on the same episodes. `after_step`, if set, follows each step of each agent.
///
/// Throws Diverged, or std::invalid_argument if the settings are out of range, the environments'
/// spaces differ, or one of them gives a number that is not finite.
template <class T>
Training train(const Environments& environments, const TeamSettings& settings, const Stream& stream,
               const std::function<void()>& after_step = {});

/// Training::evaluation for uniformly random actions, on the same episodes.
Vector<double> evaluate_random_actions(const Environments& environments, int episodes,
                                       const Stream& stream);

/// The authors' determinant rule: γ = E·log(ME)/(Md), for E episodes in all and d features.
coopts::SyncRule determinant_rule(const Spaces& spaces, int agents, int episodes);

}  // namespace lemmata::neural
