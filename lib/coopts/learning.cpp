#include "lemmata/coopts/learning.hpp"

#include "lemmata/coopts/dense_features.hpp"
#include "lemmata/coopts/lmc.hpp"
#include "lemmata/coopts/phe.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata::coopts {
namespace {

template <class Features, class T>
LearningRun<T> learn_with(const LinearMdp<T>& instance, const LearningSettings& settings,
                          const Stream& stream) {
  const Features features(instance.features);
  const auto run = [&](const auto& explorer) -> LearningRun<T> {
    LinearTeam team(instance.mdp, features, explorer, settings.team, stream);
    const int synchronizations = cooperate(team, settings.rule, settings.episodes);
    return {team.regret(), synchronizations};
  };
  if (settings.method == Method::kPhe) return run(Phe<Features>(settings.sigma));
  const double log_factor = log(4.0 * instance.mdp.horizon * settings.episodes *
                                settings.team.agents * static_cast<double>(features.dimension()));
  return run(Lmc<Features>(features, settings.beta, {.log_factor = log_factor}));
}

}  // namespace

template <class T>
LearningRun<T> learn(const LinearMdp<T>& instance, const LearningSettings& settings,
                     const Stream& stream) {
  if constexpr (Fast<T>) {
    if (instance.features.rows() == 4) {
      return learn_with<DenseFeatures<T, 4>>(instance, settings, stream);
    }
  }
  return learn_with<DenseFeatures<T>>(instance, settings, stream);
}

template LearningRun<double> learn(const LinearMdp<double>&, const LearningSettings&,
                                   const Stream&);
template LearningRun<Real> learn(const LinearMdp<Real>&, const LearningSettings&, const Stream&);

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
