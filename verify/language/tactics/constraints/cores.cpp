#include "lemmata/language/tactics/constraints/cores.hpp"

#include "lemmata/language/tactics/constraints/solutions.hpp"
#include "lemmata/language/tactics/constraints/system.hpp"
#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {
namespace {

constexpr Work kWorkOnAQuickSolution = 200'000;
constexpr Work kWorkOnAThoroughSolution = 10'000'000;
constexpr int kShareOfACore = 4;  ///< The search on a core gets the goal's work over this.
constexpr std::size_t kMostConstraintsForACore = 64;

bool has_fact(const std::vector<Fact>& facts, const Fact& fact) {
  return std::ranges::find(facts, fact) != facts.end();
}

bool is_affine_inequality(const Fact& fact) {
  return fact.sign != Sign::kZero && is_affine_in_form(fact.term);
}

/// The variables that these are tied to, by a chain of the facts.
Variables tied_to(Variables start, const std::vector<Fact>& facts) {
  for (Variables before = 0; before != start;) {
    before = start;
    for (const Fact& fact : facts) start |= (fact.term->uses & start) != 0 ? fact.term->uses : 0;
  }
  return start;
}

/// One constraint that an enclosure refutes, or two that exclude each other.
std::optional<std::vector<Fact>> plain_core(const Box& box, const std::vector<Fact>& all) {
  const Encloser over_box(box);
  for (const Fact& fact : all) {
    if (fact.fails_on(over_box(fact.term))) return {{fact}};
  }
  for (const ParallelPair& pair : parallel_pairs(box, all)) {
    if (pair.is_contradictory(all)) return {{all[pair.first], all[pair.second]}};
  }
  return std::nullopt;
}

/// Drops what is not tied to the last constraint, and each costly one that is not needed.
void minimise_core(const Box& box, std::vector<Fact>& core, Work work) {
  const auto drop_untied = [&core] {
    const Fact last = core.back();
    const Variables tied = tied_to(last.term->uses, core);
    std::erase_if(core, [&](const Fact& f) { return (f.term->uses & tied) == 0 && f != last; });
  };
  drop_untied();
  for (auto k = std::ssize(core) - 2; k >= 0; --k) {
    if (is_affine_inequality(core[k])) continue;
    std::vector<Fact> fewer = core;
    fewer.erase(fewer.begin() + k);
    const Solution solution = solve_constraints(box, fewer, work);
    if (!solution.point && !solution.is_unsolvable) core = std::move(fewer);
  }
  drop_untied();
}

/// The first constraint outside the core that the point is not shown to meet.
const Fact* first_broken(const std::vector<Fact>& all, const std::vector<Fact>& core,
                         const std::vector<Term>& point) {
  std::vector<Span> spans;
  spans.reserve(point.size());
  for (const Term x : point) spans.push_back(x->span);
  const Encloser at_point(spans);
  const auto broken = std::ranges::find_if(all, [&](const Fact& fact) {
    const Span value = at_point(fact.term);
    return !(value.defined && fact.holds_on(value)) && !has_fact(core, fact);
  });
  return broken == all.end() ? nullptr : &*broken;
}

/// The steps from the goal to its core. Affine inequalities that bear on it stay: they cost little,
/// and may bound the search.
std::vector<Step> steps_to_core(const std::vector<Fact>& core, const Goal& goal) {
  std::vector<Fact> all = constraints_of(goal);
  Variables used = 0;
  if (!std::ranges::all_of(core, is_affine_inequality)) {
    for (const Fact& fact : core) used |= fact.term->uses;
    std::vector<Fact> affine;
    std::ranges::copy_if(all, std::back_inserter(affine), is_affine_inequality);
    used = tied_to(used, affine);
  }
  std::vector<Step> steps;
  const auto is_inequality = [](const Fact& fact) { return fact.sign != Sign::kZero; };
  const auto hardest = std::find_if(core.rbegin(), core.rend(), is_inequality);
  const bool keeps_wanted = has_fact(core, all.back()) && !is_affine_inequality(all.back());
  if (hardest != core.rend() && !keeps_wanted && *hardest != all.back()) {
    const auto place = std::ranges::find(all, *hardest);
    steps.emplace_back(rule::Contraposition{static_cast<int>(place - all.begin())});
    std::swap(*place, all.back());
  }
  for (auto k = static_cast<int>(goal.given.size()) - 1; k >= 0; --k) {
    const bool bears = is_affine_inequality(all[k]) && (all[k].term->uses & used) != 0;
    const bool is_repeated = std::ranges::find(all, all[k]) != all.begin() + k;
    if (is_repeated || (!bears && !has_fact(core, all[k]))) steps.emplace_back(rule::Weakening{k});
  }
  return steps;
}

}  // namespace

std::optional<CoreSearch::Core> CoreSearch::find_core(const Goal& goal, Work work) {
  std::vector<Fact> all = constraints_of(goal);
  if (all.size() > kMostConstraintsForACore) return std::nullopt;
  spend(static_cast<Work>(10 * all.size() * (all.size() + cores_.size())));
  for (const Core& core : cores_) {
    if (std::ranges::all_of(core, [&all](const Fact& fact) { return has_fact(all, fact); }))
      return core;
  }
  if (const std::optional<Core> core = plain_core(goal.box, all)) return cores_.emplace_back(*core);
  std::ranges::stable_sort(all, {}, [](const Fact& fact) {
    return std::pair(fact.sign == Sign::kZero, is_affine_inequality(fact) ? 0 : fact.term->depth);
  });
  for (Core core;;) {
    const Solution solution = solve_constraints(goal.box, core, work);
    met_unsolvable_equation_ |= solution.is_unsolvable;
    if (!solution.point && (solution.is_unsolvable || core.empty())) return std::nullopt;
    if (!solution.point) {
      minimise_core(goal.box, core, work);
      return cores_.emplace_back(core);
    }
    const Fact* broken = first_broken(all, core, *solution.point);
    if (broken == nullptr) {
      listener_(*solution.point);
      return std::nullopt;
    }
    core.push_back(*broken);
  }
}

void CoreSearch::look_at(const Goal& goal) {
  if (!if_closed(goal, rule::Enclosure{})) find_core(goal, kWorkOnAQuickSolution);
}

ProofTree CoreSearch::prove_by(const Core& core, const Goal& goal, SearchSettings settings,
                               Work& spent) {
  const std::vector<Step> steps = steps_to_core(core, goal);
  Goal reduced = goal;
  for (const Step& step : steps) reduced = premises_of(reduced, step)->front();
  const std::vector<Fact> key = constraints_of(reduced);
  const auto known = std::ranges::find(proofs_, key, &decltype(proofs_)::value_type::first);
  ProofTree proof = known == proofs_.end() ? nullptr : known->second;
  if (!proof) {
    settings.work /= kShareOfACore;
    const SearchResult result = search_proof(reduced, settings);
    spent += result.work;
    if (!result.proof) return nullptr;
    proof = proofs_.emplace_back(key, result.proof).second;
  }
  for (auto k = std::ssize(steps) - 1; k >= 0; --k) proof = infer(steps[k], {proof});
  return proof;
}

SearchResult CoreSearch::search(const Goal& goal, const SearchSettings& settings) {
  if (goal.given.empty() || if_closed(goal, rule::Enclosure{})) return search_proof(goal, settings);
  Work spent = 0;
  std::optional<Core> tried;
  for (const Work work : {kWorkOnAQuickSolution, kWorkOnAThoroughSolution}) {
    const std::optional<Core> core = find_core(goal, work);
    if (!core || core == tried || steps_to_core(*core, goal).empty()) break;
    if (ProofTree proof = prove_by(*core, goal, settings, spent)) return {proof, {}, spent};
    std::erase(cores_, *core);
    tried = core;
  }
  SearchResult result = search_proof(goal, settings);
  result.work += spent;
  if (result.proof || tried) return result;
  cores_.clear();
  find_core(goal, kWorkOnAThoroughSolution);
  return result;
}

}  // namespace lemmata::language
