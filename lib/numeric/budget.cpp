#include "lemmata/numeric/budget.hpp"

#include <algorithm>
#include <utility>

namespace lemmata {
namespace {

constexpr Work kBetweenChecks = 1'000'000;
/// A step of this much work may have no place to stop, so it starts only if it can end in time.
constexpr Work kLongStep = kBillion / 2;

thread_local Budget* current = nullptr;

}  // namespace

Budget::Budget(const Limits& limits)
    : left_(limits.work),
      next_check_(limits.work),
      deadline_(limits.deadline),
      precision_(limits.bits),
      outer_(std::exchange(current, this)) {}

Budget::~Budget() { current = outer_; }

Deadline current_deadline() { return current == nullptr ? kNoDeadline : current->deadline_; }

Deadline share_of_time(double share) {
  const Deadline deadline = current_deadline();
  if (deadline == kNoDeadline) return deadline;
  const Deadline now = Deadline::clock::now();
  return now + std::chrono::duration_cast<Deadline::duration>(share * (deadline - now));
}

void spend(Work work) {
  if (current == nullptr) return;
  current->left_ -= work;
  if (current->left_ >= current->next_check_) return;
  if (current->is_spent()) throw OutOfTime();
  current->next_check_ = std::max<Work>(current->left_ - kBetweenChecks, 0);
  check_time();
  if (work >= kLongStep && current->deadline_ != kNoDeadline &&
      current->deadline_ - Deadline::clock::now() < std::chrono::nanoseconds(work))
    throw OutOfTime();
}

void check_time() {
  const Deadline deadline = current_deadline();
  if (deadline != kNoDeadline && Deadline::clock::now() > deadline) throw OutOfTime();
}

bool fits_budget(Work work, const std::function<void()>& task) {
  const Budget budget({work});
  try {
    task();
    return true;
  } catch (const OutOfTime&) {
    if (!budget.is_spent()) throw;
    return false;
  }
}

}  // namespace lemmata
