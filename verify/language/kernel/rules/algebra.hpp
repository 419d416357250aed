#pragma once

// The rules about the form of the wanted term.

#include "lemmata/language/kernel/rules/rule.hpp"

namespace lemmata::language::rule {

/// If: g − term has the normal form 0 on the box.
/// From: term ≥ 0, and that the term is defined.
/// Sound: the two are equal wherever both are defined.
struct Rewrite {
  Term term;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// If: g is a + b, a·b, a/b, √a or a^b.
/// From: a ≥ 0, and for the first three b ≥ 0. A strict sign is asked of a, and of b in a product;
/// in a sum, of b instead if `second_is_strict`.
/// Sound: each operation keeps these signs. A divisor is not 0 where g is defined.
struct Parts {
  bool second_is_strict = false;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// If: g is a − b, and degree ≥ 1.
/// From: a^degree − b^degree ≥ 0, and a ≥ 0.
/// Sound: if b > a ≥ 0, or b ≥ a for a strict sign, the powers would be in that order too.
struct Powers {
  int degree;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// If: g is a − b.
/// From: log a − log b ≥ 0, a > 0 and b > 0.
/// Sound: the logarithm rises strictly.
struct Logarithms {
  [[nodiscard]] Premises premises(const Goal& goal) const;
};

}  // namespace lemmata::language::rule
