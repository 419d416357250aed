#include "lemmata/language/tactics/confining.hpp"

#include "lemmata/language/tactics/constraints/solutions.hpp"
#include "lemmata/language/tactics/polynomial/routes.hpp"

namespace lemmata::language {

ProofTree by_confining(ProofSearch& search, const Goal& goal, int depth) {
  Term squares = 0;
  for (const int i : free_variables(goal.uses(), goal.box)) {
    if (!goal.box[i].span().is_bounded()) squares = squares + pow(variable(i), 2);
  }
  if (squares->is(0) || goal.given.empty()) return nullptr;
  for (const int radius : {2, 4, 16, 1024}) {
    const Goal ball = wanting(goal, {radius * radius - squares});
    if (!seems_true(search, ball)) continue;
    if (const ProofTree proof = within(0.2, 0, by_algebra)(search, ball, depth)) {
      const rule::Instance cut{ball, own_point(goal)};
      return within(1, 0, with(cut, {by_search, known_proof(proof)}))(search, goal, depth);
    }
  }
  return nullptr;
}

}  // namespace lemmata::language
