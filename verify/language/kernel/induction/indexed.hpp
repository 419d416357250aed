#pragma once

// Terms for what has an index that is a variable: an entry of a vector, an element of a defined
// sequence, and a sum or the like. They are built from ordinary nodes and reserved variables, so
// `replace` and equality work on them. No goal may hold one: Unfolding takes them out.

#include <optional>

#include "lemmata/language/core/terms/term.hpp"

namespace lemmata::language {

/// Variables from this one on are reserved, and no box has them.
inline constexpr int kFirstReserved = 54;
inline constexpr int kMostNestedFolds = 4;

struct Indexed {
  enum class Kind { kEntry, kElement, kFold };

  Kind kind = Kind::kFold;
  int source = 0;  ///< The variable of an entry, or the definition of an element.
  Term index;      ///< Of a fold, its upper end.

  // A fold is `op` over `body`, as `counter` runs from `from` to `index`.
  Op op;
  Term from;
  Term counter;
  Term body;

  [[nodiscard]] Term body_at(Term value) const { return replace(body, {{counter, value}}); }
  [[nodiscard]] Term term() const;
};

/// None for an ordinary term.
std::optional<Indexed> as_indexed(Term term);
bool has_indexed(Term term);

/// A variable for the counter of a fold that is being built, inside `depth` others.
Term open_counter(int depth);
/// The variable for the position in a vector that is being built.
Term open_position();
/// Binds `open` in the body. Folds that differ only in the names of their counters are one term.
Term fold_term(Op op, Term from, Term to, Term open, Term body);

/// Arithmetic on indices, which are polynomials with integer coefficients in integer variables.
class IndexAlgebra {
 public:
  /// The counters of folds are integers too.
  explicit IndexAlgebra(Variables integers = 0);

  [[nodiscard]] bool is_index(Term term) const;
  /// a − b, if both are indices and that is a modest constant.
  [[nodiscard]] std::optional<int> distance(Term a, Term b) const;
  /// The same value and domain, with sums of indices in normal form: (k + 1) − 1 is k.
  [[nodiscard]] Term tidy(Term term) const;
  /// With `value` for the variable, tidied.
  [[nodiscard]] Term at(Term term, Term variable, Term value) const {
    return tidy(replace(term, {{variable, value}}));
  }

 private:
  Variables integers_;
};

}  // namespace lemmata::language
