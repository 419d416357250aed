#pragma once

// What a computation may use: work, time and precision. Each thread has one budget at a time.

#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>

#include "lemmata/numeric/precision.hpp"

namespace lemmata {

/// Work is counted from the sizes of the operands, so it is the same on every machine. A unit is
/// meant to take about a nanosecond.
using Work = std::int64_t;
inline constexpr Work kBillion = 1'000'000'000;
inline constexpr Work kUnlimitedWork = std::numeric_limits<Work>::max();

using Deadline = std::chrono::steady_clock::time_point;
inline constexpr Deadline kNoDeadline = Deadline::max();

/// The work or the time of a budget is used up.
struct OutOfTime : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "out of time"; }
};

Deadline current_deadline();

/// When this share of the time that is left will have gone by, so that a later step has the rest.
Deadline share_of_time(double share);

/// The thread's budget until the end of the scope. The one around it is not charged. parallel_for
/// hands on the deadline and the precision, and leaves the work to each call.
class Budget {
 public:
  struct Limits {
    Work work = kUnlimitedWork;
    Deadline deadline = current_deadline();
    int bits = working_bits();
  };

  explicit Budget(const Limits& limits);
  ~Budget();
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;

  [[nodiscard]] bool is_spent() const { return left_ < 0; }

 private:
  friend Deadline current_deadline();
  friend void spend(Work work);

  Work left_;
  Work next_check_;
  Deadline deadline_;
  Precision precision_;
  Budget* outer_;
};

/// Call it before the work. Throws OutOfTime if the budget cannot pay, and checks the time now and
/// then.
void spend(Work work);

/// Throws OutOfTime past the deadline.
void check_time();

/// Whether `task` ends within this much work. It still throws OutOfTime at the deadline.
bool fits_budget(Work work, const std::function<void()>& task);

}  // namespace lemmata
