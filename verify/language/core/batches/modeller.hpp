#pragma once

#include <map>

#include "lemmata/certify/model_batch.hpp"
#include "lemmata/language/core/batches/straight_line.hpp"

namespace lemmata::language {

/// Makes Taylor models of terms on batches of cells, operation by operation. Where a part is not
/// smooth on a cell, its plain enclosure is its model.
class Modeller {
 public:
  /// The variables that the terms use, in their order, are those of the models. Throws Unevaluable
  /// if they are too many.
  explicit Modeller(const std::vector<Term>& terms);

  /// For 1 to kBatchSize cells, whose ends are under 2^500 in size. ModelCell k takes lane k.
  void model(std::span<const ModelCell> cells);
  /// Of term k, on the latest cells.
  const ModelBatch& operator[](int k) const { return registers_[program_.results[k]]; }

  [[nodiscard]] const std::vector<int>& variables() const { return variables_; }
  /// Of one batch.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  /// A function of variable 0, and its derivatives.
  struct Derivatives {
    BatchEncloser up_to_second;
    BatchEncloser up_to_third;
  };

  /// Null unless the term is a function of its first argument alone, or a fixed power of it.
  Derivatives* derivatives_of(Term term);
  void execute(const StraightLine::Instruction& instruction, std::span<const ModelCell> cells);
  SpanBatch compose(Derivatives& phi, const ModelBatch& a, ModelBatch& out);

  std::vector<int> variables_;
  StraightLine program_;
  std::map<Term, Derivatives> functions_;
  std::vector<Derivatives*> function_of_;  ///< Of each instruction.
  std::vector<unsigned> uses_;             ///< Likewise, its variables as the models number them.
  std::vector<ModelBatch> registers_;
  std::array<ModelBatch, 2> spare_;
  std::int64_t work_ = 0;
};

}  // namespace lemmata::language
