#pragma once

#include <cstdint>
#include <functional>

#include "lemmata/certify/rational.hpp"

namespace lemmata::language {

/// Work is counted from the sizes of the operands, so it is the same on every machine. A unit is
/// meant to take about a nanosecond.
using Work = std::int64_t;
inline constexpr Work kBillion = 1'000'000'000;

/// Call it before the work. Throws OutOfTime if the thread's budget, if it has one, cannot pay.
void spend(Work work);

/// That of the innermost fits_budget of this thread, if there is one.
void check_time();

/// In machine words.
std::int64_t size_of(const Rational& x);

/// Spends what a sum or a product of the two takes.
void spend_on(const Rational& x, const Rational& y);

/// Whether `task` ends within this much certified arithmetic on this thread; if not, it is cut off
/// by an OutOfTime. An enclosing budget is not charged. `check_time` is called now and then, and
/// may throw.
bool fits_budget(Work work, const std::function<void()>& check_time,
                 const std::function<void()>& task);

}  // namespace lemmata::language
