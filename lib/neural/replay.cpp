#include "lemmata/neural/replay.hpp"

namespace lemmata::neural {
namespace {

constexpr double kLeastError = 1e-6;
constexpr double kPriorityExponent = 0.6;
constexpr double kImportanceExponent = -0.4;

std::span<const double> column(const Matrix<double>& matrix, int j) {
  return {matrix.col(j).data(), static_cast<std::size_t>(matrix.rows())};
}

}  // namespace

Replay::Replay(int observations, int capacity, bool prioritized)
    : states_(observations, capacity),
      next_(observations, capacity),
      outcomes_(capacity),
      sums_(prioritized ? 2 * outcomes_.size() : 0) {}

void Replay::add(const Transition& transition) {
  std::ranges::copy(transition.state, states_.col(next_slot_).data());
  std::ranges::copy(transition.next, next_.col(next_slot_).data());
  outcomes_[next_slot_] = {transition.action, transition.reward, transition.terminal};
  if (prioritized()) set_priority(next_slot_, greatest_priority_);
  next_slot_ = (next_slot_ + 1) % capacity();
  size_ = min(size_ + 1, capacity());
}

void Replay::clear() {
  std::ranges::fill(sums_, 0);
  size_ = next_slot_ = 0;
}

Transition Replay::operator[](int number) const {
  const int slot = (next_slot_ + capacity() - size_ + number) % capacity();
  const Outcome& outcome = outcomes_[slot];
  return {column(states_, slot), outcome.action, outcome.reward, column(next_, slot),
          outcome.terminal};
}

void Replay::sample(Minibatch& batch, Stream& stream) const {
  for (int& slot : batch.slots)
    slot = prioritized() ? slot_at(stream.uniform() * sums_[1]) : stream.below(size_);
  for (Index j = 0; j < batch.slots.size(); ++j) {
    const int slot = batch.slots(j);
    std::ranges::copy(column(states_, slot), batch.states.col(j).data());
    std::ranges::copy(column(next_, slot), batch.next.col(j).data());
    batch.actions(j) = outcomes_[slot].action;
    batch.rewards(j) = outcomes_[slot].reward;
    batch.continues(j) = outcomes_[slot].terminal ? 0 : 1;
    batch.importance(j) = prioritized() ? pow(sums_[capacity() + slot], kImportanceExponent) : 1;
  }
  batch.importance /= batch.importance.maxCoeff();
}

void Replay::reprioritize(const Minibatch& batch, const Vector<double>& errors) {
  if (!prioritized()) return;
  for (Index j = 0; j < errors.size(); ++j)
    set_priority(batch.slots(j), pow(errors(j) + kLeastError, kPriorityExponent));
}

void Replay::set_priority(int slot, double priority) {
  greatest_priority_ = max(greatest_priority_, priority);
  std::size_t node = outcomes_.size() + slot;
  sums_[node] = priority;
  for (node /= 2; node > 0; node /= 2) sums_[node] = sums_[2 * node] + sums_[2 * node + 1];
}

int Replay::slot_at(double mass) const {
  std::size_t node = 1;
  while (node < outcomes_.size()) {
    node *= 2;
    // Rounding must not lead into a part that holds nothing yet.
    if (mass >= sums_[node] && sums_[node + 1] > 0) mass -= sums_[node++];
  }
  return static_cast<int>(node - outcomes_.size());
}

}  // namespace lemmata::neural
