#pragma once

#include <algorithm>

#include "lemmata/neural/environment.hpp"

namespace lemmata::neural {

/// The N-chain of coopts/environments.hpp, seen in a thermometer code: entry i is 1 up to the
/// present state, and 0 beyond it. The optimal return is 10.
class Chain final : public Environment {
 public:
  /// A run has solved the chain if its final return is at least this.
  static constexpr double kSolved = 9;

  /// `length` is at least 2.
  explicit Chain(int length) : length_(length) {}

  static Environments team(int length, int agents) {
    Environments chains(agents);
    for (auto& chain : chains) chain = std::make_unique<Chain>(length);
    return chains;
  }

  [[nodiscard]] Spaces spaces() const override { return {length_, 2, length_ + 8, length_}; }

  void reset(Stream& /*stream*/) override {
    state_ = 1;
    steps_ = 0;
  }

  Step step(int action, Stream& /*stream*/) override {
    const bool right = action == 1;
    const int next = std::clamp(state_ + (right ? 1 : -1), 0, length_ - 1);
    const double at_the_end = right ? 1 : 0.001;
    const double reward = next == state_ ? at_the_end : 0;
    state_ = next;
    return {reward, ++steps_ == spaces().horizon};
  }

  void observe(std::span<double> observation) const override {
    for (int i = 0; i < length_; ++i) observation[i] = i <= state_ ? 1 : 0;
  }

  [[nodiscard]] int cell() const override { return state_; }

 private:
  int length_;
  int state_ = 1;
  int steps_ = 0;
};

}  // namespace lemmata::neural
