#include "lemmata/coopts/learning_body.hpp"

namespace lemmata::coopts {

template LearningRun<double> learn(const LinearMdp<double>&, const LearningSettings&, const Stream&,
                                   const Observers<double>&);

double random_play_regret(const Mdp<double>& mdp, int agents, int episodes, Stream stream) {
  ExactValues<double> values(mdp);
  Policy policy(mdp.states, mdp.horizon);
  double regret = 0;
  for (long played = 0; played < static_cast<long>(agents) * episodes; ++played) {
    for (int& action : policy.reshaped()) action = stream.below(mdp.actions);
    regret += values.optimal() - values.of(policy);
  }
  return regret;
}

}  // namespace lemmata::coopts
