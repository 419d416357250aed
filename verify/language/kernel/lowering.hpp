#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lemmata/language/core/evaluate/evaluator.hpp"
#include "lemmata/language/core/terms/box.hpp"

namespace lemmata::language {

/// A problem with scalar variables, as terms. Its domain is where, in the box, the hypotheses hold.
struct Lowered {
  Box box;
  Term hypotheses;
  Term subject;
};

/// `fixed` has a value for each variable that is to be a constant. None if a range is empty. Throws
/// Unevaluable if a count, an index or a spectrum depends on one of the others.
std::optional<Lowered> lower(const Problem& problem, Evaluator<Term>& evaluator,
                             const std::vector<Term>& fixed);

/// As "x in [0, 1], n in 3..8".
std::string box_text(const Problem& problem, const Box& box);

}  // namespace lemmata::language
