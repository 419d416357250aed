#include "lemmata/language/tactics/search.hpp"

#include <climits>

#include "lemmata/language/tactics/bisection.hpp"
#include "lemmata/language/tactics/schedule.hpp"

namespace lemmata::language {
namespace {

constexpr int kMostNesting = 150;

struct OutOfWork {};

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
                 {end.at ? end.at->id : -1, end.open ? 1 : 0, goal.box[i].integer ? 1 : 0});
    }
  }
  return key;
}

Work share_of(Work work, double share) {
  return static_cast<Work>(share * static_cast<double>(work));
}

}  // namespace

SearchResult ProofSearch::run() && {
  result_.unproved = root_.box;
  for (const Pass& pass : passes()) {
    pass_ = pass;
    limit_ = result_.work + share_of(settings_.work, pass.share);
    nesting_ = 0;
    noted_ = pass.depth == 0;
    for (auto& entry : known_) entry.second.failed_at = -1;
    try {
      result_.proof = pass.tactic(*this, root_, pass.depth);
    } catch (const OutOfWork&) {
      continue;
    }
    if (result_.proof || looks_false(root_)) break;
  }
  return std::move(result_);
}

ProofTree ProofSearch::prove(const Goal& goal, int depth) {
  if (depth < 0 || nesting_ > kMostNesting) return nullptr;
  if (ProofTree proof = if_closed(goal, rule::Enclosure{})) return proof;
  Knowledge& known = knowledge(goal);
  if (known.proof || known.probe.violation || known.failed_at >= depth) return known.proof;
  known.failed_at = INT_MAX;  // So that a goal is never used to prove itself.
  ++nesting_;
  known.proof = schedule()(*this, goal, depth);
  --nesting_;
  known.failed_at = depth;
  if (!known.proof && !known.probe.violation) note_unproved(goal);
  return known.proof;
}

ProofSearch::Knowledge& ProofSearch::knowledge(const Goal& goal) {
  const auto [entry, is_new] = known_.try_emplace(key_of(goal));
  Knowledge& known = entry->second;
  if (!is_new) return known;
  spend(500 + 40 * cost_of(goal.wanted.term));
  known.probe = probe(goal);
  if (known.probe.violation) report(goal.box, *known.probe.violation, false);
  return known;
}

bool ProofSearch::looks_false(const Goal& goal) {
  return !rule::Enclosure{}.premises(goal) && knowledge(goal).probe.violation.has_value();
}

bool ProofSearch::avoids(const Goal& goal, const Step& step) const {
  return settings_.avoids && settings_.avoids(goal, step);
}

void ProofSearch::report(const Box& box, const Place& place, bool stuck) const {
  if (!settings_.suspect || box.size() < root_.box.size() || !box[0].original) return;
  if (std::ranges::any_of(place, [](double x) { return std::isnan(x); })) return;
  const std::vector<Term> point = point_at(box, place);
  std::vector<Term> original;
  original.reserve(root_.box.size());
  for (std::size_t i = 0; i < root_.box.size(); ++i)
    original.push_back(at_point(box[i].original, point));
  settings_.suspect(original, stuck);
}

void ProofSearch::spend(std::int64_t operations) {
  result_.work += kWorkOfAnOperation * operations;
  if (result_.work > limit_) throw OutOfWork();
  lemmata::spend(kWorkOfAnOperation * operations);
}

ProofTree ProofSearch::within(double share, std::int64_t least,
                              const std::function<ProofTree()>& attempt) {
  const Work outer_limit = limit_;
  const int outer_nesting = nesting_;
  const Work allowed = std::max(kWorkOfAnOperation * least, share_of(limit_ - result_.work, share));
  limit_ = std::min(limit_, result_.work + allowed);
  ProofTree proof;
  try {
    proof = attempt();
  } catch (const OutOfWork&) {
    // The next attempt has work of its own.
  } catch (const Unevaluable&) {
    // It may not need what was too large for this one.
  }
  nesting_ = outer_nesting;
  limit_ = outer_limit;
  if (!proof) spend(0);
  return proof;
}

/// Keeps the first part of the root's box on which a pass fails.
void ProofSearch::note_unproved(const Goal& goal) {
  if (noted_ || goal.wanted.term != root_.wanted.term || goal.box.size() < root_.box.size()) return;
  for (std::size_t i = 0; i < root_.box.size(); ++i) {
    if (goal.box[i].original != root_.box[i].original) return;
  }
  noted_ = true;
  result_.unproved = goal.box;
}

SearchResult search_proof(const Goal& goal, const SearchSettings& settings) {
  return ProofSearch(goal, settings).run();
}

}  // namespace lemmata::language
