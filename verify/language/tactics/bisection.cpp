#include "lemmata/language/tactics/bisection.hpp"

#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/core/terms/calculus.hpp"
#include "lemmata/language/core/terms/precise.hpp"
#include "lemmata/language/tactics/descent.hpp"

namespace lemmata::language {
namespace {

constexpr std::int64_t kPreciseCost = 60;
constexpr std::size_t kLargestDerivative = 1500;
constexpr int kHighestOrder = 9;
constexpr int kMostCuts = 70;  ///< Of one variable.

constexpr int kMostNestingForDescent = 4;
constexpr int kMostNestingForPrecision = 12;

struct Bisected {
  ProofTree proof;
  /// Without a proof, the box where it stopped, and a place in it.
  Box box;
  Place place;
  bool violated = false;  ///< The goal is false at that place.
};

class Bisector {
 public:
  Bisector(ProofSearch& search, const Goal& goal, std::int64_t boxes, bool precise)
      : search_(search), boxes_(boxes), precise_(precise), cuts_(goal.box.size()) {
    size_ = cost_of(goal.wanted.term);
    for (const Fact& fact : goal.given) size_ += 4 * cost_of(fact.term) + 20;
  }

  Bisected run(const Goal& goal) && {
    result_.proof = close(goal);
    return std::move(result_);
  }

 private:
  ProofTree close(const Goal& goal) {
    const std::vector<int> free = free_variables(goal.uses(), goal.box);
    search_.spend((10 + size_ * (1 + std::ssize(free))) * (precise_ ? kPreciseCost : 1));
    ++used_;
    if (ProofTree proof = if_closed(goal, rule::Enclosure{})) return proof;
    if (ProofTree proof = by_absurdity(goal)) return proof;
    if (free.empty()) return at_one_point(goal);

    const Encloser over_box(goal.box);
    for (int k = 0; k < std::ssize(goal.given); ++k) {
      if (goal.given[k].holds_on(over_box(goal.given[k].term))) {
        return follow(goal, rule::Weakening{k});
      }
    }
    std::vector<Span> slopes;
    slopes.reserve(free.size());
    for (const int i : free) slopes.push_back(over_box(derivative(goal.wanted.term, i)));
    if (const std::optional<Step> step = monotone_step(goal, free, slopes))
      return follow(goal, *step);
    if (ProofTree proof = by_taylor(goal, free)) return proof;
    if (is_stuck(goal) || used_ > boxes_) return stop_at(goal);
    return halve(goal, free, slopes);
  }

  ProofTree follow(const Goal& goal, const Step& step) {
    ProofTree rest = close(premises_of(goal, step)->front());
    return rest ? infer(step, {std::move(rest)}) : nullptr;
  }

  ProofTree at_one_point(const Goal& goal) {
    const rule::Pin pin;
    const Goal pinned = premises_of(goal, pin)->front();
    if (ProofTree proof = if_closed(pinned, rule::SignOfConstant{})) return infer(pin, {proof});
    for (int k = 0; k < std::ssize(goal.given); ++k) {
      const rule::Contraposition swap{k};
      if (ProofTree proof = if_closed(premises_of(pinned, swap)->front(), rule::SignOfConstant{})) {
        return infer(pin, {infer(swap, {proof})});
      }
    }
    is_stuck(goal);
    return stop_at(goal);
  }

  static std::optional<Step> monotone_step(const Goal& goal, const std::vector<int>& free,
                                           const std::vector<Span>& slopes) {
    const bool may_meet = goal.wanted.is_strict() && Encloser(goal.box)(goal.wanted.term).low == 0;
    for (std::size_t n = 0; n < free.size(); ++n) {
      if (!slopes[n].defined || (slopes[n].low < 0 && slopes[n].high > 0)) continue;
      for (const bool upper : {false, true}) {
        if (upper ? slopes[n].high > 0 : slopes[n].low < 0) continue;
        // The sides may meet at an open end, which only a strict slope makes up for.
        if (may_meet && goal.box[free[n]].end(upper).open && slopes[n].contains_zero()) continue;
        rule::Monotonicity step{free[n], upper};
        const Premises premises = premises_of(goal, step);
        if (premises && premises->front().given.size() == goal.given.size()) return step;
      }
    }
    return std::nullopt;
  }

  /// Higher orders are worth their cost only once the first has had its turn.
  ProofTree by_taylor(const Goal& goal, const std::vector<int>& free) {
    if (ProofTree proof = if_closed(goal, rule::TaylorForm{1, precise_})) return proof;
    if (free.size() != 1 || (used_ < 30 && !precise_)) return nullptr;
    Term highest = goal.wanted.term;
    for (int order = 1; order <= std::min(highest_order_, used_ < 120 && !precise_ ? 3 : 99);
         ++order) {
      highest = derivative(highest, free[0]);
      if (order > checked_order_ && subterms(highest).size() > kLargestDerivative) {
        highest_order_ = order;
      }
      checked_order_ = std::max(checked_order_, order);
      if (order == 1 || (order % 3 != 0 && order != highest_order_)) continue;
      search_.spend(size_ * order * order * (precise_ ? kPreciseCost : 1));
      if (ProofTree proof = if_closed(goal, rule::TaylorForm{order, precise_})) return proof;
    }
    return nullptr;
  }

  static std::vector<Span> centre_spans(const Box& box) {
    std::vector<Span> spans;
    for (const Range& range : box) spans.push_back(range.is_point() ? range.span() : cut_of(range));
    return spans;
  }

  /// Whether the centre shows that no amount of halving will do.
  bool is_stuck(const Goal& goal) {
    const Encloser at_centre(centre_spans(goal.box));
    for (const Fact& fact : goal.given) {
      if (!fact.holds_on(at_centre(fact.term))) return false;
    }
    Span value = at_centre(goal.wanted.term);
    if (precise_ && value.contains_zero()) {
      value = tight_span(at_point(goal.wanted.term, point_at(goal.box, centre_of(goal.box))));
    }
    result_.violated = value.defined && goal.wanted.fails_on(value) && value.high < 0;
    // Integers run out, so halving gets past one at which the sides meet.
    const auto counts_down = [](const Range& range) {
      return range.integer && !range.is_point() && range.span().width() < 64;
    };
    return result_.violated ||
           (value.defined && value.low <= 0 && std::ranges::none_of(goal.box, counts_down));
  }

  ProofTree stop_at(const Goal& goal) {
    result_.box = goal.box;
    result_.place = centre_of(goal.box);
    return nullptr;
  }

  /// The variable that adds most to the mean value form, or else the one that was cut least.
  [[nodiscard]] int choose(const Goal& goal, const std::vector<int>& free,
                           const std::vector<Span>& slopes) const {
    int best = free[0];
    double most = 0;
    bool usable = goal.given.empty();
    for (std::size_t n = 0; n < free.size(); ++n) {
      const double share = slopes[n].magnitude() * goal.box[free[n]].span().width();
      usable &= std::isfinite(share) && slopes[n].defined;
      if (share > most) std::tie(best, most) = std::pair(free[n], share);
    }
    return usable ? best : *std::ranges::min_element(free, {}, [this](int i) { return cuts_[i]; });
  }

  ProofTree halve(const Goal& goal, const std::vector<int>& free, const std::vector<Span>& slopes) {
    const int i = choose(goal, free, slopes);
    const Range& range = goal.box[i];
    const double cut = cut_of(range);
    const rule::Split step{i, Term(Rational(cut))};
    const bool narrow = range.integer ? std::abs(cut) > 0x1p52
                                      : range.span().width() < 1e-14 * std::abs(cut) ||
                                            !is_interior(step.at, range);
    if (narrow || cuts_[i] >= kMostCuts) return stop_at(goal);

    // The worse half comes first, so that a failure comes early.
    const std::vector<Goal> halves = *premises_of(goal, step);
    const auto value = [](const Goal& half) {
      return Encloser(centre_spans(half.box))(half.wanted.term).low;
    };
    const int first = value(halves[1]) < value(halves[0]) ? 1 : 0;
    std::vector<ProofTree> proofs(2);
    ++cuts_[i];
    for (const int half : {first, 1 - first}) {
      proofs[half] = close(halves[half]);
      if (!proofs[half]) return nullptr;
    }
    --cuts_[i];
    return infer(step, std::move(proofs));
  }

  ProofSearch& search_;
  std::int64_t boxes_;
  bool precise_;
  std::vector<int> cuts_;
  std::int64_t size_ = 0;
  std::int64_t used_ = 0;
  int highest_order_ = kHighestOrder;
  int checked_order_ = 0;
  Bisected result_;
};

}  // namespace

std::int64_t cost_of(Term term) {
  std::int64_t cost = 0;
  for (const Term part : subterms(term)) {
    const int work = part->is_closed() ? 0 : work_of(part->op);
    cost += work < fn::kElementaryCost ? 1 : 5 + work / 420;
  }
  return cost;
}

ProofTree by_absurdity(const Goal& goal) {
  for (int k = 0; k < std::ssize(goal.given); ++k) {
    const Fact& fact = goal.given[k];
    for (const bool upper : {false, true}) {
      if (upper && fact.sign != Sign::kZero) continue;
      const rule::Contraposition swap{k, upper};
      const Goal swapped = premises_of(goal, swap)->front();
      for (const Step& step : {Step(rule::Enclosure{}), Step(rule::TaylorForm{})}) {
        if (ProofTree proof = if_closed(swapped, step)) return infer(swap, {proof});
      }
    }
  }
  return nullptr;
}

bool wants_precision(ProofSearch& search, const Goal& goal, int /*depth*/) {
  if (search.pass().precise) return true;
  const std::vector<int> free = free_variables(goal.uses(), goal.box);
  if (free.size() != 1 || !goal.given.empty() || search.nesting() > kMostNestingForPrecision)
    return false;
  const Range& range = goal.box[free[0]];
  if (range.integer || !range.span().is_bounded()) return false;
  const Span middle = range.span().midpoint();
  const Span value = Encloser(std::vector<Span>(goal.box.size(), middle))(goal.wanted.term);
  // Where doubles overflow or underflow, as in a tail, scaling does better.
  if (!value.contains_zero() || !(value.width() > 1e-100 && value.width() < 1)) return false;
  return std::ranges::all_of(
      std::array{range.low.at, range.high.at, Term(Rational(middle.low))}, [&](Term x) {
        return tight_span(replace(goal.wanted.term, {{variable(free[0]), x}})).low > 0;
      });
}

ProofTree by_bisection(ProofSearch& search, const Goal& goal, int depth) {
  ProofSearch::Knowledge& known = search.knowledge(goal);
  const std::size_t dimensions = free_variables(goal.uses(), goal.box).size();
  const bool precise =
      wants_precision(search, goal, depth) && !Encloser(goal.box)(goal.wanted.term).is_point();
  std::int64_t boxes =
      search.pass().boxes * static_cast<std::int64_t>(std::max<std::size_t>(dimensions, 1));
  if (!known.probe.awkward && !precise) boxes *= search.nesting() <= 3 ? 1000 : 10;
  if (boxes <= known.bisected && !precise) return nullptr;
  const Bisected result = Bisector(search, goal, boxes, precise).run(goal);
  if (result.proof) return result.proof;
  search.report(result.box, result.place, true);
  if (result.violated) known.probe.violation = result.place;
  if (!goal.given.empty() && known.bisected == 0 && search.nesting() <= kMostNestingForDescent)
    search.report(goal.box, descend(goal, result.place), false);
  if (known.bisected == 0) known.probe.touches.push_back(result.place);
  if (!precise) known.bisected = boxes;
  return nullptr;
}

}  // namespace lemmata::language
