#include "lemmata/language/kernel/proof.hpp"

#include <map>

#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

class Replay {
 public:
  bool proves(const Goal& goal, const ProofTree& proof) {
    if (!proof) return false;
    check_time();
    ++steps;
    const Premises premises = premises_of(goal, proof->step);
    if (!premises || premises->size() != proof->premises.size()) return false;
    if (const auto* subdivision = std::get_if<rule::Subdivision>(&proof->step))
      steps += std::ssize(subdivision->tree->nodes) - 1;
    const bool has_lemma = std::holds_alternative<rule::Instance>(proof->step);
    for (std::size_t i = 0; i < premises->size(); ++i) {
      const Goal& premise = (*premises)[i];
      const bool is_lemma = has_lemma && i == rule::Instance::kLemma;
      if (is_lemma && std::ranges::count(lemmas_[premise.wanted.term], premise) > 0) continue;
      if (!proves(premise, proof->premises[i])) return false;
      if (is_lemma) lemmas_[premise.wanted.term].push_back(premise);
    }
    return true;
  }

  std::int64_t steps = 0;

 private:
  std::map<Term, std::vector<Goal>> lemmas_;  ///< Those proved so far, by their wanted terms.
};

}  // namespace

Premises premises_of(const Goal& goal, const Step& step) {
  return std::visit([&goal](const auto& rule) { return rule.premises(goal); }, step);
}

ProofTree infer(const Step& step, std::vector<ProofTree> premises) {
  return std::make_shared<const Inference>(Inference{step, std::move(premises)});
}

std::optional<std::int64_t> check_proof(const Goal& goal, const ProofTree& proof) {
  Replay replay;
  return replay.proves(goal, proof) ? std::optional(replay.steps) : std::nullopt;
}

}  // namespace lemmata::language
