#include "lemmata/language/kernel/rules/subdivision.hpp"

#include "lemmata/language/kernel/goal_models.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

/// Walks a tree, and checks its faces and leaves once there is a batch of them.
class CellTreeCheck {
 public:
  CellTreeCheck(const Goal& goal, const CellTree& tree) : constraints_(goal), tree_(tree) {}

  bool passes() {
    stack_.push_back({0, ~ConstraintSet{0}, constraints_.root()});
    while (!stack_.empty()) {
      const Visit visit = stack_.back();
      stack_.pop_back();
      if (!expand(visit)) return false;
      if ((stack_.empty() || cells_.size() == kBatchSize) && !check_batch()) return false;
    }
    return true;
  }

 private:
  struct Visit {
    std::size_t node;
    ConstraintSet live;
    ModelCell cell;
  };

  /// A node's children come after it, so that the walk ends.
  bool expand(const Visit& visit) {
    const auto& node = tree_.nodes.at(visit.node);
    if (const auto* cut = std::get_if<CellTree::Cut>(&node)) {
      const Span range = visit.cell.at(cut->variable);
      for (const bool upper : {false, true})
        stack_.push_back({cut->next + (upper ? 1 : 0), visit.live, cut->half(visit.cell, upper)});
      return cut->next > visit.node && range.low <= cut->at && cut->at <= range.high;
    }
    waiting_.emplace_back(visit.node, visit.live);
    cells_.push_back(visit.cell);
    const auto* face = std::get_if<CellTree::Face>(&node);
    if (face == nullptr) return true;
    stack_.push_back({face->next, visit.live & face->kept, face->of(visit.cell)});
    return face->next > visit.node;
  }

  bool check_batch() {
    spend(constraints_.modeller().work());
    constraints_.model(cells_);
    for (int lane = 0; lane < std::ssize(waiting_); ++lane) {
      constraints_.select(lane);
      const auto& node = tree_.nodes[waiting_[lane].first];
      const ConstraintSet live = waiting_[lane].second;
      const auto* face = std::get_if<CellTree::Face>(&node);
      if (!(face != nullptr ? is_valid(*face, live)
                            : is_valid(std::get<CellTree::Leaf>(node), live)))
        return false;
    }
    waiting_.clear();
    cells_.clear();
    return true;
  }

  [[nodiscard]] bool is_valid(const CellTree::Face& face, ConstraintSet live) const {
    for (int i = 0; i < std::ssize(constraints_.modeller().variables()); ++i) {
      for (const bool upper : {false, true}) {
        const bool moves = ((upper ? face.to_high : face.to_low) >> i & 1) != 0;
        if (moves && !constraints_.hold_towards(live & face.kept, i, upper)) return false;
      }
    }
    return true;
  }

  [[nodiscard]] bool is_valid(const CellTree::Leaf& leaf, ConstraintSet live) const {
    std::vector<double> weights(constraints_.facts().size());
    for (std::size_t k = 0; k < weights.size(); ++k)
      weights[k] = (live >> k & 1) != 0 ? tree_.weights.at(leaf.first_weight + k) : 0;
    return constraints_.is_excluded(weights);
  }

  GoalModels constraints_;
  const CellTree& tree_;
  std::vector<Visit> stack_;
  std::vector<std::pair<std::size_t, ConstraintSet>> waiting_;
  std::vector<ModelCell> cells_;  ///< Of the nodes that are waiting.
};

}  // namespace

ModelCell CellTree::Cut::half(ModelCell cell, bool upper) const {
  (upper ? cell[variable].low : cell[variable].high) = at;
  return cell;
}

ModelCell CellTree::Face::of(ModelCell cell) const {
  for (int i = 0; i < kMostModelVariables; ++i) {
    if ((to_low >> i & 1) != 0) cell[i].high = cell[i].low;
    if ((to_high >> i & 1) != 0) cell[i].low = cell[i].high;
  }
  return cell;
}

Premises rule::Subdivision::premises(const Goal& goal) const {
  if (!tree || !GoalModels::can_take(goal) || !CellTreeCheck(goal, *tree).passes())
    return std::nullopt;
  return Premises(std::in_place);
}

}  // namespace lemmata::language
