#pragma once

#include "lemmata/language/core/terms/term.hpp"

namespace lemmata::language {

/// A simpler term with the same value and the same domain, or none.
Term fold(Op op, Term a, Term b, Term c);

/// Of a number that is not negative. None if it is irrational.
Term exact_root(const Rational& x, unsigned long degree);

Rational floor_of(const Rational& x);

/// For a base that is not zero, or an exponent that is not negative. Past two million bits it
/// throws Unevaluable.
Rational whole_power(const Rational& base, long exponent);

/// The nearest decimal with this many significant digits.
Rational rounded(double x, int digits);

/// The fraction of least denominator in [low, high].
Rational simplest_between(const Rational& low, const Rational& high);

}  // namespace lemmata::language
