#pragma once

#include <functional>
#include <span>

#include "lemmata/certify/span_batch.hpp"
#include "lemmata/language/core/terms/term.hpp"

namespace lemmata::language {

/// Terms as a straight-line program, in which each part is computed once and a register is used
/// again as soon as its value is dead.
struct StraightLine {
  struct Instruction {
    Term term;
    int result = 0;                 ///< A register that no operand is in.
    std::array<int, 3> operands{};  ///< Registers. Those not in use are the result's.
  };

  /// A term with the same values and the same domain as a part, and the terms it is computed from.
  struct Recipe {
    Term term;
    std::array<Term, 3> operands;
  };

  StraightLine(const std::vector<Term>& terms, const std::function<Recipe(Term)>& recipe_of);

  std::vector<Instruction> instructions;
  std::vector<int> results;  ///< The register of each term.
  int registers = 0;
};

/// A term from its arguments, or from none if it has no variables.
StraightLine::Recipe plain_recipe(Term term);

/// `enclose` in each lane, for a term that has arguments.
SpanBatch enclose_batch(Term term, const SpanBatch& a, const SpanBatch& b, const SpanBatch& c);

/// What that takes, in the units of Work.
int work_of_batch(Term term);

/// Encloses terms over batches of boxes.
class BatchEncloser {
 public:
  explicit BatchEncloser(const std::vector<Term>& terms);

  /// `ranges[i]` are those of variable i.
  void enclose(std::span<const SpanBatch> ranges);
  /// Of term k, over the latest batch.
  const SpanBatch& operator[](int k) const { return registers_[program_.results[k]]; }
  /// Of one batch.
  [[nodiscard]] std::int64_t work() const;

 private:
  StraightLine program_;
  std::vector<SpanBatch> registers_;
};

}  // namespace lemmata::language
