#pragma once

// What rational arithmetic takes from the thread's budget.

#include "lemmata/certify/rational.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {

/// In machine words.
std::int64_t size_of(const Rational& x);

/// Spends what a sum or a product of the two takes.
void spend_on(const Rational& x, const Rational& y);

}  // namespace lemmata::language
