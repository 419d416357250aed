#pragma once

// The rules that close a goal. None has a premise.

#include "lemmata/language/kernel/rules/rule.hpp"

namespace lemmata::language::rule {

/// If: the enclosure of g over the box has the sign, or g is defined nowhere.
/// Sound: the enclosure holds every value that g takes on the box.
struct Enclosure {
  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// If: the Taylor form of g about the middle of the box has the sign.
/// Sound: by Taylor's theorem with Lagrange's remainder. The form is indeterminate unless g and its
/// derivatives up to `order` are defined on the whole box.
struct TaylorForm {
  int order = 1;
  bool precise = false;  ///< On multiprecision intervals, not doubles.

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// If: g has no variables, and has the sign.
/// Sound: the sign comes from an enclosure, or from a normal form that is 0.
struct SignOfConstant {
  [[nodiscard]] Premises premises(const Goal& goal) const;
};

}  // namespace lemmata::language::rule
