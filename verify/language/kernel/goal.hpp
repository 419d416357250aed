#pragma once

#include <vector>

#include "lemmata/language/core/terms/box.hpp"

namespace lemmata::language {

enum class Sign { kNonNegative, kPositive, kZero };

struct Fact {
  Term term;
  Sign sign = Sign::kNonNegative;

  bool operator==(const Fact&) const = default;
  [[nodiscard]] bool is_strict() const { return sign == Sign::kPositive; }
  [[nodiscard]] bool holds_on(const Span& span) const {
    if (sign == Sign::kZero) return span.low == 0 && span.high == 0;
    return is_strict() ? span.low > 0 : span.low >= 0;
  }
  [[nodiscard]] bool fails_on(const Span& span) const {
    if (sign == Sign::kZero) return !span.contains_zero();
    return is_strict() ? span.high <= 0 : span.high < 0;
  }
};

/// At every point of the box where its terms are defined and the given facts hold, the wanted one
/// does. That a claim's terms are defined is a goal of its own.
struct Goal {
  Box box;
  std::vector<Fact> given;
  Fact wanted;  ///< Never kZero.

  bool operator==(const Goal&) const = default;
  [[nodiscard]] Variables uses() const;
};

/// −term, with a difference turned round.
Term negative(Term term);

/// The opposite of an inequality.
Fact negation(const Fact& fact);

/// The ways in which a formula can have this truth value, each a conjunction of facts.
std::vector<std::vector<Fact>> disjunctive_form(bool truth, Term formula);

/// Goals that together say: where `given` holds and the formula is defined, it is true.
std::vector<Goal> goals_of_truth(const Box& box, const std::vector<Fact>& given, Term formula);

/// Goals that together say: where `given` holds, and `known` is defined, the term is defined.
std::vector<Goal> goals_of_definedness(const Box& box, const std::vector<Fact>& given, Term term,
                                       Term known = 0);

}  // namespace lemmata::language
