#include "lemmata/language/prover/prover.hpp"

#include <climits>
#include <map>
#include <span>

#include "lemmata/language/prover/bisection.hpp"
#include "lemmata/language/prover/descent.hpp"
#include "lemmata/language/prover/ordering.hpp"
#include "lemmata/language/prover/tactics.hpp"
#include "lemmata/language/prover/touches.hpp"
#include "lemmata/language/terms/budget.hpp"

namespace lemmata::language {
namespace {

constexpr int kMostEagerKinks = 6;
constexpr int kMostNesting = 150;
constexpr int kMostNestingForExtras = 4;  ///< Ordering and descent are for goals near the root.
constexpr Work kWorkOfAUnit = 10;
constexpr std::int64_t kTacticCost = 3000;
constexpr std::int64_t kLeastForAPlan = 2'000'000;

struct OutOfWork {};

/// One pass of the search, with its depth and its multiple of the budget.
struct Pass {
  int depth;
  std::int64_t boxes;  ///< For a bisection that is likely to get stuck.
  double share;
  bool precise = false;
};

constexpr std::array kPasses{Pass{1, 150, 0.6},        Pass{2, 150, 0.2},      Pass{3, 400, 0.2},
                             Pass{1, 2000, 0.1, true}, Pass{0, 10'000'000, 1}, Pass{5, 1500, 0.15}};

/// What tells goals apart. The ranges of variables that are not used do not.
std::vector<int> key_of(const Goal& goal) {
  std::vector<int> key{goal.wanted.term->id, static_cast<int>(goal.wanted.sign),
                       static_cast<int>(goal.given.size()), static_cast<int>(goal.box.size())};
  for (const Fact& fact : goal.given)
    key.insert(key.end(), {fact.term->id, static_cast<int>(fact.sign)});
  for (int i = 0; i < std::ssize(goal.box); ++i) {
    if ((goal.uses() & only(i)) == 0) continue;
    for (const End& end : {goal.box[i].low, goal.box[i].high}) {
      key.insert(key.end(),
                 {end.at ? end.at->id : -1, end.open ? 1 : 0, goal.box[i].whole ? 1 : 0});
    }
  }
  return key;
}

class Prover {
 public:
  Prover(const Goal& root, const ProverSettings& settings) : root_(root), settings_(settings) {}

  ProofSearch run() && {
    result_.unproved = root_.box;
    for (const Pass& pass : kPasses) {
      pass_ = pass;
      limit_ = result_.work +
               static_cast<std::int64_t>(pass.share * static_cast<double>(settings_.work));
      nesting_ = 0;
      noted_ = pass.depth == 0;
      for (auto& entry : known_) entry.second.failed_at = -1;
      try {
        result_.proof = prove(root_, pass.depth);
      } catch (const OutOfWork&) {
        continue;
      }
      if (result_.proof || is_false(root_)) break;
    }
    return std::move(result_);
  }

 private:
  struct Knowledge {
    Probe probe;
    Proof proof;
    bool ordered = false;       ///< by_ordering has been tried.
    int failed_at = -1;         ///< The greatest depth that was not enough in this pass.
    std::int64_t bisected = 0;  ///< The most boxes that were not enough.
  };

  void spend(std::int64_t work) {
    result_.work += work;
    if (result_.work > limit_) throw OutOfWork();
    language::spend(kWorkOfAUnit * work);
    settings_.check_time();
  }

  void report(const Box& box, const Place& place, bool stuck) const {
    const std::vector<Term> point = point_at(box, place);
    std::vector<Term> original;
    original.reserve(root_.box.size());
    for (std::size_t i = 0; i < root_.box.size(); ++i)
      original.push_back(at_point(box[i].original, point));
    settings_.suspect(original, stuck);
  }

  Knowledge& knowledge(const Goal& goal) {
    const auto [entry, is_new] = known_.try_emplace(key_of(goal));
    Knowledge& known = entry->second;
    if (!is_new) return known;
    spend(500 + 40 * cost_of(goal.wanted.term));
    known.probe = probe(goal);
    if (known.probe.violation) report(goal.box, *known.probe.violation, false);
    return known;
  }

  bool is_false(const Goal& goal) {
    return !premises_of(goal, {}) && knowledge(goal).probe.violation.has_value();
  }

  Proof prove(const Goal& goal, int depth) {
    if (depth < 0 || nesting_ > kMostNesting) return nullptr;
    if (premises_of(goal, {})) return infer({});
    Knowledge& known = knowledge(goal);
    if (known.proof || known.probe.violation || known.failed_at >= depth) return known.proof;
    known.failed_at = INT_MAX;  // So that a goal is never used to prove itself.
    ++nesting_;
    known.proof = work_on(goal, depth, known);
    --nesting_;
    known.failed_at = depth;
    if (!known.proof && !known.probe.violation) note_unproved(goal);
    return known.proof;
  }

  /// Keeps the first part of the root's box on which a pass fails.
  void note_unproved(const Goal& goal) {
    if (noted_ || goal.wanted.term != root_.wanted.term) return;
    for (std::size_t i = 0; i < root_.box.size(); ++i) {
      if (goal.box[i].original != root_.box[i].original) return;
    }
    noted_ = true;
    result_.unproved = goal.box;
  }

  /// Takes the steps in a row, if no premise looks false, and proves what they leave.
  Proof attempt(const Goal& goal, std::span<const Step> steps, int depth) {
    if (steps.empty()) return prove(goal, depth);
    if (depth < 0 || (settings_.avoids && settings_.avoids(goal, steps[0]))) return nullptr;
    Premises premises;
    try {
      premises = premises_of(goal, steps[0]);
    } catch (const Unevaluable&) {
      return nullptr;
    }
    if (!premises ||
        std::ranges::any_of(*premises, [this](const Goal& g) { return is_false(g); })) {
      return nullptr;
    }
    std::vector<Proof> proofs;
    for (const Goal& premise : *premises) {
      proofs.push_back(proofs.empty() ? attempt(premise, steps.subspan(1), depth)
                                      : prove(premise, depth));
      if (!proofs.back()) return nullptr;
    }
    return infer(steps[0], std::move(proofs));
  }

  Proof attempt(const Goal& goal, const Step& step, int depth) {
    return attempt(goal, {&step, 1}, depth);
  }

  Proof work_on(const Goal& goal, int depth, Knowledge& known) {
    if (Proof proof = by_absurdity(goal)) return proof;
    if (const std::optional<Step> step = tidying_step(goal)) return attempt(goal, *step, depth);
    if (Proof proof = by_plans(goal, shortcuts(goal), depth)) return proof;
    if (!goal.given.empty()) {
      const std::vector<Step> forget_all(goal.given.size(), {.rule = Rule::kForget});
      if (Proof proof = attempt(goal, forget_all, depth)) return proof;
    }
    const auto [kink, kinks] = kinks_of(goal);
    const Step branch{.rule = Rule::kBranch, .term = kink};
    if (kinks > 0 && kinks <= kMostEagerKinks) {
      if (Proof proof = attempt(goal, branch, depth)) return proof;
    }
    if (Proof proof = by_bisection(goal, known)) return proof;
    if (known.probe.violation || goal.uses() == 0) return nullptr;
    if (kinks > kMostEagerKinks) return attempt(goal, branch, depth);
    if (!known.ordered && nesting_ <= kMostNestingForExtras) {
      known.ordered = true;
      if (Proof proof = by_ordering(goal)) return proof;
    }
    return by_tactics(goal, depth, known.probe.touches);
  }

  Proof by_bisection(const Goal& goal, Knowledge& known) {
    const std::size_t dimensions = free_variables(goal.uses(), goal.box).size();
    const bool precise = pass_.precise && !Encloser(goal.box)(goal.wanted.term).is_point();
    std::int64_t boxes =
        pass_.boxes * static_cast<std::int64_t>(std::max<std::size_t>(dimensions, 1));
    if (!known.probe.awkward && !precise) boxes *= nesting_ <= 3 ? 1000 : 10;
    if (boxes <= known.bisected && !precise) return nullptr;
    const Bisected result =
        bisect(goal, boxes, precise, [this](std::int64_t work) { spend(work); });
    if (result.proof) return result.proof;
    report(result.box, result.place, true);
    if (result.violated) known.probe.violation = result.place;
    if (!goal.given.empty() && known.bisected == 0 && nesting_ <= kMostNestingForExtras) {
      report(goal.box, descend(goal, result.place), false);
    }
    if (known.bisected == 0) known.probe.touches.push_back(result.place);
    if (!precise) known.bisected = boxes;
    return nullptr;
  }

  Proof by_tactics(const Goal& goal, int depth, const std::vector<Place>& hints) {
    const Attempt attempt_steps = [this](const Goal& part, std::span<const Step> steps, int left) {
      return attempt(part, steps, left);
    };
    for (const Tactic tactic : {simplify, use_given_facts, Tactic(nullptr), find_valleys, isolate,
                                differentiate, scale_tails, reshape}) {
      spend(kTacticCost);
      try {
        Proof proof = tactic == nullptr ? around_touches(goal, hints, depth, attempt_steps)
                                        : by_plans(goal, tactic(goal, hints), depth);
        if (proof || (depth == 0 && tactic == nullptr)) return proof;
      } catch (const Unevaluable&) {
        // The next tactic may not need what was too large for this one.
      }
    }
    return nullptr;
  }

  /// Each plan gets only a part of the work that is left, so that a bad one cannot starve the rest.
  Proof by_plans(const Goal& goal, const std::vector<Plan>& plans, int depth) {
    const std::int64_t outer_limit = limit_;
    const int outer_nesting = nesting_;
    for (const Plan& plan : plans) {
      limit_ = std::min(outer_limit,
                        result_.work + std::max(kLeastForAPlan, (outer_limit - result_.work) / 8));
      Proof proof;
      try {
        proof = attempt(goal, plan.steps, depth - plan.cost);
      } catch (const OutOfWork&) {
        // The next plan has work of its own.
      } catch (const Unevaluable&) {
        // It may not need what was too large for this one.
      }
      nesting_ = outer_nesting;
      limit_ = outer_limit;
      if (proof) return proof;
      spend(0);
    }
    return nullptr;
  }

  const Goal& root_;
  const ProverSettings& settings_;
  Pass pass_ = kPasses[0];
  std::int64_t limit_ = 0;
  int nesting_ = 0;
  bool noted_ = false;
  std::map<std::vector<int>, Knowledge> known_;
  ProofSearch result_;
};

}  // namespace

ProofSearch search_proof(const Goal& goal, const ProverSettings& settings) {
  return Prover(goal, settings).run();
}

}  // namespace lemmata::language
