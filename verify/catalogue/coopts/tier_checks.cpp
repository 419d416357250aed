#include "lemmata/catalogue/coopts/tier_checks.hpp"

#include "lemmata/coopts/dense_features.hpp"
#include "lemmata/coopts/hard_family.hpp"
#include "lemmata/coopts/learning.hpp"
#include "lemmata/coopts/lmc.hpp"
#include "lemmata/coopts/phe.hpp"
#include "lemmata/coopts/sampler_law.hpp"
#include "lemmata/engine/generators.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::coopts {
namespace {

constexpr int kDimension = 4;
constexpr int kStates = 2;
constexpr int kPairs = 8;

Case regression_state(Choices& choices) {
  // A row is a transition: its pair, its reward, its next state, and whether the server has it.
  Matrix<double> data(choices.integer(0, 12), 4);
  for (auto row : data.rowwise()) {
    row << choices.integer(0, kPairs - 1), choices.real(0, 1), choices.integer(0, kStates - 1),
        choices.integer(0, 1);
  }
  return {{"data", data},
          {"phi", columns_in_ball(choices, kDimension, kPairs)},
          {"V", Vector<double>(any_matrix(choices, kStates, 1, 3).cwiseAbs())},
          {"w0", Vector<double>(any_matrix(choices, kDimension, 1, 3))},
          {"lambda", choices.chance(0.5) ? choices.magnitude(0.25, 4) : 1},
          {"sigma", choices.magnitude(0.25, 4)},
          {"J", static_cast<double>(choices.integer(1, 6))}};
}

template <class T>
void compare_samplers(Trial<T>& trial) {
  using Features = DenseFeatures<T, Fast<T> ? kDimension : Eigen::Dynamic>;
  const Sampling sampling = Fast<T> ? Sampling::kClosedForm : Sampling::kAsWritten;
  const Features features(trial.columns_in_ball("phi", 1));
  const Matrix<double>& data = trial.inputs().at("data");
  Dataset<Features> server(features, kStates);
  Dataset<Features> local(features, kStates);
  for (const auto& row : data.rowwise()) {
    (row(3) == 1 ? server : local)
        .add(features, {static_cast<int>(row(0)), T(row(1)), static_cast<int>(row(2))}, sampling);
  }
  const T lambda = trial.positive("lambda");
  const T sigma = trial.positive("sigma");
  const Vector<T> next_value = trial.vector("V");
  Design<Features> design(features);
  design.update(features, lambda, server, local);
  const Regression<Features> regression{features, lambda, server, local, design, next_value};

  // Targets are under 4, and ‖w₀‖ under 6.
  const double load = static_cast<double>(data.rows()) / to_double(lambda);
  const double centre = 4 * sqrt(load) + 6;
  const double spread = to_double<T>(sigma * max(T(1), T(1 / sqrt(lambda))));
  const double roundings = 16 * (1 + load) * (kDimension + trial.integer("J"));
  const auto compare = [&](const std::string& name, auto explorer) {
    const Gaussian<T> law = sampler_law(explorer, regression, sampling, trial.vector("w0"));
    trial.tiers_agree(name + "_mean", Matrix<T>(law.mean), {centre, roundings});
    trial.tiers_agree(name + "_covariance", law.covariance,
                      {spread * (spread + centre), roundings});
  };
  compare("phe", Phe<Features>(sigma));
  compare("lmc", Lmc<Features>(features, 1 / (2 * square(sigma)), {.steps = trial.integer("J")}));
}

Case short_run(Choices& choices) {
  return {{"lmc", static_cast<double>(choices.integer(0, 1))},
          {"K", static_cast<double>(choices.integer(1, 24))},
          {"M", static_cast<double>(choices.integer(1, 3))},
          {"gap", choices.real(0.05, 0.5)},
          {"seed", static_cast<double>(choices.integer(0, 1 << 30))}};
}

template <class T>
void compare_runs(Trial<T>& trial) {
  constexpr int kHorizon = 3;
  const int episodes = trial.integer("K");
  const int agents = trial.integer("M");
  Stream stream(trial.integer("seed"));
  const LinearMdp<T> instance =
      hard_instance(trial.scalar("gap"), draw_best_actions(kHorizon, stream));
  const LearningRun<T> run =
      learn(instance,
            {.method = trial.integer("lmc") == 1 ? Method::kLmc : Method::kPhe,
             .episodes = episodes,
             .team = {.agents = agents},
             .rule = preferred_rule(episodes, kDimension, agents)},
            stream);
  const int played = agents * episodes;
  trial.tiers_agree("group_regret", run.group_regret, {kHorizon * played, 8 * kHorizon + played});
  trial.tiers_agree("synchronizations", T(run.synchronizations), {episodes, 0});
}

}  // namespace

Check samplers_agree() {
  return search({.name = "samplers",
                 .method =
                     "From the same data, the closed-form draws of the fast tier have the mean "
                     "and covariance of the reference tier's, which perturbs each stored reward "
                     "and takes each Langevin step.",
                 .generate = regression_state,
                 .statement = Statement::uncertified([](auto& trial) { compare_samplers(trial); }),
                 .cases = budget(100),
                 .reference_cases = budget(100)});
}

Check short_runs_agree() {
  return search({.name = "short_runs",
                 .method = "Runs of up to 24 episodes and 3 agents have the same regret and "
                           "synchronisations in both tiers, from the same draws.",
                 .generate = short_run,
                 .statement = Statement::uncertified([](auto& trial) { compare_runs(trial); }),
                 .cases = budget(60),
                 .reference_cases = budget(60)});
}

}  // namespace lemmata::coopts
