#pragma once

#include "lemmata/language/core/batches/modeller.hpp"
#include "lemmata/language/kernel/rules/subdivision.hpp"

namespace lemmata::language {

/// A goal's constraints, with their Taylor models on a batch of cells.
class GoalModels {
 public:
  /// Whether its variables and facts are few enough, and its ranges bounded.
  static bool can_take(const Goal& goal);

  explicit GoalModels(const Goal& goal);

  [[nodiscard]] const std::vector<Fact>& facts() const { return facts_; }
  [[nodiscard]] const Modeller& modeller() const { return modeller_; }
  /// It holds the goal's box. Its ends are doubles, and all the reals between them count.
  [[nodiscard]] const ModelCell& root() const { return root_; }

  void model(std::span<const ModelCell> cells) { modeller_.model(cells); }
  /// Reads the models on one of the latest cells, of which the functions below then speak.
  void select(int lane);

  [[nodiscard]] const TaylorModel& model_of(int k) const { return models_[k]; }
  [[nodiscard]] Span range_of(int k) const { return modeller_[k].range()[lane_]; }
  /// Of the sum of the constraints with these weights, of which there is one for each.
  [[nodiscard]] TaylorModel weighted_sum(std::span<const double> weights) const;
  /// Whether no point of the cell meets all the constraints that have a weight.
  [[nodiscard]] bool is_excluded(std::span<const double> weights) const;
  /// Whether a point that meets these constraints still does with variable i moved to this end.
  [[nodiscard]] bool hold_towards(ConstraintSet constraints, int i, bool upper) const;

 private:
  std::vector<Fact> facts_;
  Modeller modeller_;
  ModelCell root_;
  std::vector<TaylorModel> models_;
  int lane_ = 0;
};

}  // namespace lemmata::language
