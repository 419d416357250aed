#pragma once

// Branch and bound as one step, so that its boxes are replayed in batches, and need no goals of
// their own. It takes a goal as saying that no point meets all its *constraints*: the opposite of
// what is wanted, and then the given facts.

#include <memory>
#include <variant>

#include "lemmata/certify/taylor_model.hpp"
#include "lemmata/language/kernel/rules/rule.hpp"

namespace lemmata::language {

/// One bit for each constraint.
using ConstraintSet = std::uint64_t;

/// A tree of cells. The first node is about the root, and all the constraints.
struct CellTree {
  /// Halves a cell. The halves are the nodes `next` and `next + 1`.
  struct Cut {
    int variable;
    double at;
    std::size_t next;

    [[nodiscard]] ModelCell half(ModelCell cell, bool upper) const;
  };
  /// Moves variables to their ends, and drops the constraints that are not kept.
  struct Face {
    unsigned to_low;
    unsigned to_high;
    ConstraintSet kept;
    std::size_t next;

    [[nodiscard]] ModelCell of(ModelCell cell) const;
  };
  /// Excludes a cell, by the weights from this one on.
  struct Leaf {
    std::size_t first_weight;
  };

  std::vector<std::variant<Leaf, Cut, Face>> nodes;
  std::vector<double> weights;
};

namespace rule {

/// If: each cut of the tree is inside its cell; on the way to each face, Taylor models show that
/// the constraints that are kept are defined and do not fall; and on each leaf, a constraint fails,
/// or a sum of constraints is negative, with weights that are not negative except for equations. No
/// node uses a constraint that a face above it has dropped.
/// Sound: a point that met all the constraints would lead to one in a leaf that met those kept.
struct Subdivision {
  std::shared_ptr<const CellTree> tree;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

}  // namespace rule
}  // namespace lemmata::language
