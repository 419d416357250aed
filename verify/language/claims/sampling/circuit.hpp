#pragma once

#include <array>
#include <vector>

#include "lemmata/language/core/terms/term.hpp"

namespace lemmata::language {

/// The number of this name, known only to lie in `span`. The name must be new to the TermPool.
Term number_within(const Span& span, const std::string& name);

/// Makes the unknowns of a Circuit. Unlike variables, there may be any number of them.
class Unknowns {
 public:
  /// A term with a variable in it, so that Evaluator<Term> decides nothing of it, and keeps both
  /// branches of a condition on it.
  Term add();
  [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }

 private:
  std::vector<Term> terms_;
};

/// A term as a straight-line program in its unknowns, with each constant part enclosed once. It
/// outlives the TermPool.
class Circuit {
 public:
  struct Step {
    Op op;  ///< kConstant has a `constant`, and kVariable is the unknown numbered args[0].
    std::array<int, 3> args{};  ///< Earlier steps.
    Span constant;
  };

  Circuit(Term term, const Unknowns& unknowns);

  /// The last is the result.
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }

  /// An enclosure of each step, for unknowns in these ranges.
  [[nodiscard]] std::vector<Span> enclosures(const std::vector<Span>& unknowns) const;

  /// The value of each step, in doubles.
  [[nodiscard]] std::vector<double> values(const std::vector<double>& unknowns) const;

  /// For a condition, how clearly it holds at these values, as Scalars<double> has it.
  [[nodiscard]] double margin(const std::vector<double>& unknowns) const;

 private:
  std::vector<Step> steps_;
};

}  // namespace lemmata::language
