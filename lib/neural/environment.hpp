#pragma once

#include <memory>
#include <span>
#include <vector>

#include "lemmata/numeric/random.hpp"

namespace lemmata::neural {

/// What all the environments of a team have in common.
struct Spaces {
  int observations;  ///< The length of the vector that a network sees.
  int actions;
  int horizon;    ///< The most steps of an episode.
  int cells = 1;  ///< How many values Environment::cell() takes.

  bool operator==(const Spaces&) const = default;
};

struct Step {
  double reward;
  /// Ends the episode, with nothing to come. An episode that only reaches the horizon is cut short:
  /// the value of its last state is still learned from.
  bool terminal = false;
};

/// The world of one agent. It works in doubles for both tiers, and takes all its randomness from
/// the streams that it is handed.
class Environment {
 public:
  virtual ~Environment() = default;

  [[nodiscard]] virtual Spaces spaces() const = 0;
  /// Starts an episode.
  virtual void reset(Stream& stream) = 0;
  /// `action` counts from 0.
  virtual Step step(int action, Stream& stream) = 0;
  /// Writes what the agent sees now. Networks learn best from entries of about unit size.
  virtual void observe(std::span<double> observation) const = 0;
  /// The present state as a number from 0. Only the determinant rule uses it: its features are
  /// one-hot in the cell and the action.
  [[nodiscard]] virtual int cell() const { return 0; }
};

/// One for each agent.
using Environments = std::vector<std::unique_ptr<Environment>>;

}  // namespace lemmata::neural
