#pragma once

#include <map>

#include "lemmata/language/core/terms/box.hpp"
#include "lemmata/language/kernel/induction/translation.hpp"

namespace lemmata::language {

/// Takes the Indexed parts out of terms, by their recurrences. Each entry of a vector, and each of
/// the `known` terms, becomes a variable of the box.
///
/// Take a point of the problem where the known terms are defined and conditions() is true, and give
/// each new variable the value of what it stands for. Then the box holds the point, facts() is
/// true, and wherever scalar(t) is defined, t is defined and has that value.
class Unfolding {
 public:
  /// The box has the problem's variables, with the range of an entry for a vector, and the counter
  /// of the induction. Recurrences run along the variable `moving`.
  Unfolding(const Problem& problem, const IndexAlgebra& algebra, Box box, Term moving,
            std::vector<Term> known);

  /// Throws Unevaluable if the recurrences do not lead to the known terms or to the first cases.
  Term scalar(Term term);
  /// A fold or an element, in terms of earlier ones.
  Term recurrence(const Indexed& indexed);

  [[nodiscard]] const Box& box() const { return box_; }
  /// That each index is in range, and so on. It has only the variables of the first box.
  [[nodiscard]] Term conditions() const { return conditions_; }
  /// The bounds on entries that the box cannot hold.
  [[nodiscard]] Term facts() const { return facts_; }

 private:
  Term compute(Term term);
  Term new_variable(Range range);
  Term entry(const Indexed& entry);
  Term element(const Indexed& element);
  Term last_term_apart(const Indexed& fold);
  Term growth(Term term, const Indexed& fold);
  Term growth_of_product(const Indexed& product, const Indexed& fold);
  [[nodiscard]] Term from_known_power(Term power) const;
  [[nodiscard]] Term before(Term term) const { return algebra_.at(term, moving_, moving_ - 1); }
  void require_order(Term low, Term high);

  const Problem& problem_;
  const IndexAlgebra& algebra_;
  Box box_;
  Term moving_;
  std::vector<Term> known_;
  std::map<Term, Term> images_;
  Variables taken_ = 0;  ///< The vectors whose own variable stands for one of their entries.
  Term conditions_ = 1;
  Term facts_ = 1;
  int depth_ = 0;
};

}  // namespace lemmata::language
