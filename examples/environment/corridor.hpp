#pragma once

// An environment of your own for the neural agents. docs/neural.md explains it.

#include "lemmata/neural/training.hpp"

namespace neural = lemmata::neural;

/// Walk to the door at 1. A step slips now and then, and each costs a little.
class Corridor final : public neural::Environment {
 public:
  explicit Corridor(double slip) : slip_(slip) {}

  [[nodiscard]] neural::Spaces spaces() const override {
    return {.observations = 1, .actions = 2, .horizon = 30};
  }
  void reset(lemmata::Stream& stream) override { position_ = stream.uniform(-1, 0); }
  neural::Step step(int action, lemmata::Stream& stream) override {
    if (stream.uniform() >= slip_) position_ += action == 1 ? 0.25 : -0.25;
    const bool out = position_ >= 1;
    return {.reward = out ? 1 : -0.02, .terminal = out};
  }
  void observe(std::span<double> observation) const override { observation[0] = position_; }

 private:
  double slip_;
  double position_ = 0;
};

inline neural::Training train_two_walkers() {
  neural::Environments corridors;
  corridors.push_back(std::make_unique<Corridor>(0.1));
  corridors.push_back(std::make_unique<Corridor>(0.2));
  const neural::TeamSettings team{
      .agent = {.method = neural::Method::kLmc, .learning_rate = 1e-3, .discount = 0.9},
      .episodes = 100,
      .rule = lemmata::coopts::SyncRule::every(5)};
  return neural::train<double>(corridors, team, lemmata::Stream(1));
}
