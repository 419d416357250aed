#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

ProofTree by_search(ProofSearch& search, const Goal& goal, int depth) {
  return search.prove(goal, depth);
}

ProofTree give_up(ProofSearch& /*search*/, const Goal& /*goal*/, int /*depth*/) { return nullptr; }

Tactic then(Step step, Tactic next) {
  return [step = std::move(step), next = std::move(next)](ProofSearch& search, const Goal& goal,
                                                          int depth) -> ProofTree {
    if (depth < 0 || search.avoids(goal, step)) return nullptr;
    Premises premises;
    try {
      premises = premises_of(goal, step);
    } catch (const Unevaluable&) {
      return nullptr;
    }
    const auto looks_false = [&search](const Goal& premise) { return search.looks_false(premise); };
    if (!premises || std::ranges::any_of(*premises, looks_false)) return nullptr;
    std::vector<ProofTree> proofs;
    for (const Goal& premise : *premises) {
      proofs.push_back(proofs.empty() ? next(search, premise, depth)
                                      : search.prove(premise, depth));
      if (!proofs.back()) return nullptr;
    }
    return infer(step, std::move(proofs));
  };
}

Tactic in_a_row(std::span<const Step> steps) {
  return steps.empty() ? by_search : then(steps.front(), in_a_row(steps.subspan(1)));
}

Tactic or_else(std::vector<Tactic> tactics) {
  return [tactics = std::move(tactics)](ProofSearch& search, const Goal& goal,
                                        int depth) -> ProofTree {
    for (const Tactic& tactic : tactics) {
      if (ProofTree proof = tactic(search, goal, depth)) return proof;
    }
    return nullptr;
  };
}

Tactic when(GoalTest test, Tactic tactic, Tactic otherwise) {
  return [test = std::move(test), tactic = std::move(tactic), otherwise = std::move(otherwise)](
             ProofSearch& search, const Goal& goal, int depth) {
    return (test(search, goal, depth) ? tactic : otherwise)(search, goal, depth);
  };
}

Tactic committed_to(std::optional<Step> (*find)(const Goal&), Tactic otherwise) {
  return
      [find, otherwise = std::move(otherwise)](ProofSearch& search, const Goal& goal, int depth) {
        const std::optional<Step> step = find(goal);
        return step ? then(*step)(search, goal, depth) : otherwise(search, goal, depth);
      };
}

Tactic within(double share, std::int64_t least, Tactic tactic) {
  return [=, tactic = std::move(tactic)](ProofSearch& search, const Goal& goal, int depth) {
    return search.within(share, least, [&] { return tactic(search, goal, depth); });
  };
}

Tactic by_plans(Planner planner) {
  constexpr double kShareOfAPlan = 0.125;
  return [planner](ProofSearch& search, const Goal& goal, int depth) -> ProofTree {
    for (const Plan& plan : planner(goal, search.knowledge(goal).probe.touches)) {
      const Tactic tactic = within(kShareOfAPlan, kLeastForAPlan, in_a_row(plan.steps));
      if (ProofTree proof = tactic(search, goal, depth - plan.cost)) return proof;
    }
    return nullptr;
  };
}

ProofTree if_closed(const Goal& goal, const Step& step) {
  const Premises premises = premises_of(goal, step);
  return premises && premises->empty() ? infer(step) : nullptr;
}

}  // namespace lemmata::language
