#pragma once

#include <span>
#include <vector>

#include "lemmata/numeric/matrix.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::neural {

/// It views states that someone else owns.
struct Transition {
  std::span<const double> state;
  int action;
  double reward;
  std::span<const double> next;
  bool terminal;
};

/// One transition a column.
struct Minibatch {
  Minibatch(Index observations, Index size)
      : states(observations, size),
        next(observations, size),
        actions(size),
        rewards(size),
        continues(size),
        importance(Vector<double>::Ones(size)),
        slots(size) {}

  Matrix<double> states;
  Matrix<double> next;
  Vector<int> actions;
  Vector<double> rewards;
  Vector<double> continues;  ///< 0 after a terminal step, and otherwise 1.
  Vector<double> importance;
  Vector<int> slots;  ///< Where in the replay each came from.
};

/// The latest transitions, up to a capacity.
///
/// If prioritised, one is sampled with a probability p proportional to (|δ| + 10⁻⁶)^0.6, for its
/// last error δ, and a new one has the greatest priority so far. Its importance is p^(−0.4), over
/// the greatest in the minibatch.
class Replay {
 public:
  Replay(int observations, int capacity, bool prioritized);

  void add(const Transition& transition);
  void clear();

  [[nodiscard]] int size() const { return size_; }
  /// The oldest is number 0. The views last until the next add().
  [[nodiscard]] Transition operator[](int number) const;

  /// Fills `batch`, with replacement. The replay is not empty.
  void sample(Minibatch& batch, Stream& stream) const;
  /// Takes note of the absolute errors on a minibatch, if prioritised.
  void reprioritize(const Minibatch& batch, const Vector<double>& errors);

 private:
  struct Outcome {
    int action;
    double reward;
    bool terminal;
  };

  [[nodiscard]] int capacity() const { return static_cast<int>(outcomes_.size()); }
  [[nodiscard]] bool prioritized() const { return !sums_.empty(); }
  void set_priority(int slot, double priority);
  [[nodiscard]] int slot_at(double mass) const;

  Matrix<double> states_;
  Matrix<double> next_;
  std::vector<Outcome> outcomes_;
  /// A binary tree whose root is entry 1, and whose leaves, from the capacity on, are priorities.
  std::vector<double> sums_;
  double greatest_priority_ = 1;
  int size_ = 0;
  int next_slot_ = 0;
};

}  // namespace lemmata::neural
