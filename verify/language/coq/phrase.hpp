#pragma once

// The pieces that a theorem's statement is built from.

#include <functional>
#include <string>
#include <vector>

#include "lemmata/language/coq/expression.hpp"

namespace lemmata::language::coq {

/// Something as the theorem shows it, and the same with definitions and sums written out and the
/// variables numbered. Coq sees that the two are one by computing.
struct Phrase {
  Expression shown;
  Expression plain;
};

using Phrases = std::vector<Phrase>;

/// The user's name if Coq takes it for a name and the statement has no other use for it. Otherwise
/// it gets a prime, which no name in a claim has.
std::string name_in_coq(const std::string& name, const std::string& stand_in);

/// Builds the shown form from those of `args`, and the plain form likewise.
Phrase each(const Phrases& args, const std::function<Expression(std::vector<Expression>)>& build);
Phrase phrase(Op op, const Phrases& args);
Phrase phrase(const Form& form, const Phrases& args);
Phrase constant(const Rational& value);
/// `text` must come to `meaning` when Coq unfolds it.
Phrase shown_as(const std::string& text, const Phrase& meaning, int level = kApplication);
Phrase unequal(const Phrase& a, const Phrase& b);
Phrase is_integer(const Phrase& x);
/// The formula, only where the guard is true. It is the one kOr that has its own `value`.
Phrase implication(const Phrase& guard, const Phrase& formula);

}  // namespace lemmata::language::coq
