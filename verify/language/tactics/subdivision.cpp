#include "lemmata/language/tactics/subdivision.hpp"

#include "lemmata/language/tactics/combination.hpp"
#include "lemmata/language/tactics/lemma.hpp"

namespace lemmata::language {
namespace {

constexpr int kMostCutsOfACell = 50;  ///< In one variable.

bool suits_subdivision(const Goal& goal) {
  const std::vector<int> free = free_variables(goal.uses(), goal.box);
  return free.size() > 1 && GoalModels::can_take(goal) &&
         std::ranges::none_of(free, [&goal](int i) { return goal.box[i].integer; });
}

/// Each variable's share in a model's remainder and curvature, and `with_slopes` in its slope too.
/// None if most of the remainder comes from a part that has no model.
std::optional<TaylorModel::Vector> shares_of_doubt(const TaylorModel& model, bool with_slopes) {
  TaylorModel::Vector shares{};
  double total = 0;
  for (int i = 0; i < model.variables; ++i) {
    shares[i] = model.remainder_slopes[i] + (with_slopes ? 1 : 0.02) * std::abs(model.linear[i]);
    for (int j = 0; j < model.variables; ++j) shares[i] += std::abs(model.quadratic[i][j]);
    total += shares[i];
  }
  if (!(model.remainder < 2 * total && total < kInfinity)) return std::nullopt;
  for (double& share : shares) share /= total;
  return shares;
}

}  // namespace

/// A depth-first search for a CellTree.
class Subdivider {
 public:
  explicit Subdivider(const Goal& goal)
      : constraints_(goal),
        variables_(static_cast<int>(constraints_.modeller().variables().size())) {
    tree_.nodes.emplace_back();
    stack_.push_back({0, ~ConstraintSet{0}, constraints_.root()});
  }

  /// Null if it gets stuck. If it runs out of work, another call goes on from there.
  ProofTree run(ProofSearch& search) {
    const Work work =
        constraints_.modeller().work() +
        kBatchSize * (200 + 10 * variables_ * variables_ * std::ssize(constraints_.facts()));
    std::vector<Task> batch;
    std::vector<ModelCell> cells;
    while (!stack_.empty()) {
      search.spend(work / kWorkOfAnOperation);
      const auto first = stack_.end() - std::min<std::ptrdiff_t>(kBatchSize, std::ssize(stack_));
      batch.assign(first, stack_.end());
      stack_.erase(first, stack_.end());
      cells.clear();
      for (const Task& task : batch) cells.push_back(task.cell);
      constraints_.model(cells);
      for (int lane = 0; lane < std::ssize(batch); ++lane) {
        constraints_.select(lane);
        if (!advance(batch[lane])) return nullptr;
      }
    }
    return infer(rule::Subdivision{std::make_shared<const CellTree>(tree_)});
  }

  [[nodiscard]] bool is_stuck() const { return !stuck_at_.empty(); }
  /// Where it got stuck.
  [[nodiscard]] Place place(const Box& box) const {
    Place place = centre_of(box);
    for (int i = 0; i < variables_; ++i)
      place[constraints_.modeller().variables()[i]] = stuck_at_[i];
    return place;
  }
  /// Whether the goal is false there.
  [[nodiscard]] bool is_violated() const { return violated_; }

 private:
  struct Task {
    std::size_t node;
    ConstraintSet live;
    ModelCell cell;
    std::array<std::uint8_t, kMostModelVariables> cuts{};
  };
  using Vector = TaylorModel::Vector;

  /// Makes the node of the selected cell a leaf, a face or a cut, unless it is stuck.
  bool advance(const Task& task) {
    // The constraints that may fail somewhere on the cell.
    std::vector<int> open;
    for (int k = 0; k < std::ssize(constraints_.facts()); ++k) {
      if ((task.live >> k & 1) != 0 && !constraints_.facts()[k].holds_on(constraints_.range_of(k)))
        open.push_back(k);
    }
    if (std::ranges::any_of(open, [&](int k) { return excludes_alone(task, k); })) return true;
    const Combination best = best_combination(constraints_, open);
    if (open.size() > 1 && best.level < 0 && excludes(task, best.weights)) return true;

    const Vector peak = constraints_.weighted_sum(best.weights).peak();
    violated_ = meets_all(open, peak);
    if (open.empty() || violated_) return stop_at(task, peak);
    return move_to_face(task, open) || cut(task, choose(task, open), peak);
  }

  bool excludes(const Task& task, const std::vector<double>& weights) {
    if (!constraints_.is_excluded(weights)) return false;
    tree_.nodes[task.node] = CellTree::Leaf{tree_.weights.size()};
    tree_.weights.insert(tree_.weights.end(), weights.begin(), weights.end());
    return true;
  }

  bool excludes_alone(const Task& task, int k) {
    const Fact& fact = constraints_.facts()[k];
    const TaylorModel& model = constraints_.model_of(k);
    const double sign = fact.sign == Sign::kZero && model.constant > 0 ? -1 : 1;
    if (!(sign * model.constant + model.remainder < 0) && !fact.fails_on(constraints_.range_of(k)))
      return false;
    std::vector<double> weights(constraints_.facts().size());
    weights[k] = sign;
    return excludes(task, weights);
  }

  [[nodiscard]] bool meets_all(const std::vector<int>& open, const Vector& t) const {
    for (int k = 0; k < std::ssize(constraints_.facts()); ++k) {
      if (!constraints_.range_of(k).defined) return false;
    }
    return std::ranges::all_of(open, [&](int k) {
      const TaylorModel& model = constraints_.model_of(k);
      return constraints_.facts()[k].sign != Sign::kZero && model.near(t) > model.remainder;
    });
  }

  bool stop_at(const Task& task, const Vector& t) {
    for (int i = 0; i < variables_; ++i) {
      const Span& range = task.cell[i];
      stuck_at_.push_back(std::clamp(range.low * (1 - t[i]) / 2 + range.high * (1 + t[i]) / 2,
                                     range.low, range.high));
    }
    return false;
  }

  bool move_to_face(Task task, const std::vector<int>& open) {
    CellTree::Face face{0, 0, 0, tree_.nodes.size()};
    for (const int k : open) face.kept |= ConstraintSet{1} << k;
    for (int i = 0; i < variables_; ++i) {
      if (task.cell[i].is_point()) continue;
      if (constraints_.hold_towards(face.kept, i, false)) {
        face.to_low |= 1U << i;
      } else if (constraints_.hold_towards(face.kept, i, true)) {
        face.to_high |= 1U << i;
      }
    }
    if (face.to_low == 0 && face.to_high == 0) return false;
    tree_.nodes[task.node] = face;
    tree_.nodes.emplace_back();
    stack_.push_back({face.next, face.kept, face.of(task.cell), task.cuts});
    return true;
  }

  /// The variable to cut, or −1 if the cell is a point. Each open constraint has a vote.
  [[nodiscard]] int choose(const Task& task, const std::vector<int>& open) const {
    constexpr double kVoteOfAMetConstraint = 0.2;
    Vector votes{};
    bool is_sure = open.size() == 1;
    for (const int k : open) {
      const TaylorModel& model = constraints_.model_of(k);
      // One that is met somewhere cannot exclude the cell, however good its model gets.
      const bool is_met = model.near(model.peak()) > model.remainder;
      const std::optional<Vector> shares = shares_of_doubt(model, is_met);
      is_sure &= shares.has_value();
      for (int i = 0; i < variables_; ++i) {
        if (!constraints_.facts()[k].term->depends_on(constraints_.modeller().variables()[i]))
          continue;
        votes[i] +=
            (is_met ? kVoteOfAMetConstraint : 1) * (shares ? (*shares)[i] : 1.0 / variables_);
      }
    }
    int chosen = -1;
    double most = -1;
    for (int i = 0; i < variables_; ++i) {
      // Where the votes may mislead, no variable is left uncut for long.
      const double score = is_sure ? votes[i] : std::ldexp(votes[i] * votes[i], -task.cuts[i]);
      if (!task.cell[i].is_point() && score > most) std::tie(chosen, most) = std::pair(i, score);
    }
    return chosen;
  }

  /// The half with the peak is taken first, so that a failure comes early.
  bool cut(Task task, int i, const Vector& peak) {
    if (i < 0) return stop_at(task, peak);
    const Span range = task.cell[i];
    const CellTree::Cut cut{i, cut_of(range, false), tree_.nodes.size()};
    if (++task.cuts[i] > kMostCutsOfACell || !(range.width() > 1e-13 * std::abs(cut.at)))
      return stop_at(task, peak);
    tree_.nodes[task.node] = cut;
    tree_.nodes.resize(cut.next + 2);
    for (const bool upper : {peak[i] <= 0, peak[i] > 0})
      stack_.push_back(
          {cut.next + (upper ? 1 : 0), task.live, cut.half(task.cell, upper), task.cuts});
    return true;
  }

  GoalModels constraints_;
  int variables_;
  CellTree tree_;
  std::vector<Task> stack_;
  std::vector<double> stuck_at_;
  bool violated_ = false;
};

ProofTree by_subdivision(ProofSearch& search, const Goal& goal, int depth) {
  ProofSearch::Knowledge& known = search.knowledge(goal);
  if (!known.subdivider) {
    if (!known.probe.touches.empty() || !suits_subdivision(goal) ||
        search.avoids(goal, rule::Subdivision{}))
      return nullptr;
    known.subdivider = std::make_shared<Subdivider>(goal);
  }
  Subdivider& subdivider = *known.subdivider;
  if (subdivider.is_stuck()) return nullptr;
  if (ProofTree proof = subdivider.run(search)) return proof;
  const Place place = subdivider.place(goal.box);
  search.report(goal.box, place, true);
  if (subdivider.is_violated()) known.probe.violation = place;
  // A guard, as in "d < 0 or sqrt(x*d) < 1", leaves a goal that touches all along its edge.
  if (subdivider.is_violated() || goal.given.empty()) return nullptr;
  return by_factors(give_up)(search, goal, depth);
}

}  // namespace lemmata::language
