// That the code which learns is Algorithm 1. Both tiers run that same code, so their agreement
// cannot show it.

#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/lcq_runs.hpp"
#include "lemmata/cdcpg/random_features.hpp"
#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::cdcpg {
namespace {

constexpr int kLearners = 3;
constexpr int kMiddle = 1;

/// At this discount, a γ or a first step that is left out changes the gradient by a large factor.
LcqBenchmark<double> three_agents() { return LcqBenchmark<double>(0, {.gamma = 0.5}, kLearners); }

Check gradient_is_unbiased(Learner learner) {
  const auto measure = [learner](double own_gain, Stream& stream) {
    constexpr Index kSamples = 2000;
    const LcqBenchmark<double> lcq = three_agents();
    const Matrix<double> gain = own_gain * lcq.system.identity();
    const Parameters<double> theta(kLearners, Vector<double>::Constant(1, own_gain));
    const auto critics = make_critics(learner, lcq.network(), {.kappa = 2, .lambda = 0}, stream);
    critics->fit(lcq.sample(gain, kSamples, stream.fork(0)));
    const Samples<double> samples = lcq.sample(gain, kSamples, stream.fork(1));
    return estimate_gradient(lcq.network(), *critics, theta, samples)[kMiddle](0) /
           exact_gradient(lcq.system, gain)(kMiddle, kMiddle);
  };
  return mean({.name = "gradient",
               .method = "The middle agent's estimate (37) over the closed form, for three agents "
                         "at γ = ½, with quadratic critics that see them all.",
               .point_label = "gain",
               .value_label = "estimate over the exact gradient",
               .points = {0, 0.25},
               .measure = measure,
               .predicted = [](double /*gain*/) { return Band::around(1, 0.1); },
               .runs = {400, 1000, 4000}});
}

/// A few transitions as the middle agent sees them, the waves of Definition 1, and the σ_min that
/// its learning critic reports.
Case fitted_critic(Choices& choices) {
  const LcqBenchmark<double> lcq = three_agents();
  const CriticSettings settings{.lambda = choices.magnitude(0x1p-10, 0x1p-4),
                                .features = choices.integer(1, 4),
                                .alpha = choices.magnitude(0x1p-10, 0x1p-7),
                                .literal = true};
  const Stream stream = choices.stream();
  const Samples<double> samples = sample_occupancy(lcq.network(), initial_parameters(lcq.network()),
                                                   12, NextActions::kDrawn, stream);
  const SolveRecord found =
      random_feature_critics(lcq.network(), settings, stream)->fit(samples).at(kMiddle);

  const ModelShape<double>& shape = lcq.model.shape();
  Stream of_waves = stream.fork(kMiddle);
  const CosineBasis<double> basis =
      draw_basis(settings.features, kLearners, shape.noise_std, of_waves);
  Case inputs{{"sigma", shape.noise_std},  {"B_f", shape.drift_bound},
              {"gamma", shape.gamma},      {"alpha", settings.alpha},
              {"lambda", settings.lambda}, {"omega", basis.frequencies},
              {"b", basis.phases},         {"reported", found.sigma_min}};
  const std::vector<int> window = shape.graph.neighbourhoods(settings.kappa).at(kMiddle);
  const auto add = [&](const std::string& suffix, const Batch<double>& z) {
    const Matrix<double> drifts = drifts_of(lcq.model, z.states, z.actions)(Eigen::all, window);
    inputs.add({"f" + suffix, Matrix<double>(drifts.transpose())});
    inputs.add(
        {"r" + suffix, Vector<double>(rewards_of(lcq.model, z.states, z.actions).col(kMiddle))});
  };
  add("", samples.now);
  add("_next", samples.next);
  return inputs;
}

Check critic_is_definition_3(double frequency_factor) {
  const auto statement = [frequency_factor]<class T>(Trial<T>& trial) {
    const RandomFeatures<T> features{
        {trial.positive("sigma"), trial.fraction("alpha"), trial.positive("B_f"), kLearners},
        {T(frequency_factor) * trial.matrix("omega"), trial.vector("b")}};
    const Matrix<T> phi = features.phi(trial.vector("r"), trial.matrix("f"));
    const Matrix<T> next = features.phi(trial.vector("r_next"), trial.matrix("f_next"));
    const Matrix<T> difference = phi - trial.fraction("gamma") * next;
    Matrix<T> m = phi * difference.transpose() / T(phi.cols());
    m.diagonal().array() += trial.positive("lambda");
    // An angle is a sum of terms of up to a few hundred, and so is a feature's error in roundings.
    const T scale = frobenius_norm(phi) * (frobenius_norm(phi) + frobenius_norm(next)) + 1;
    const T sigma = sigma_min(m);
    trial.at_most("error", abs(trial.scalar("reported") - sigma), sigma / 10'000 + scale / 1e12,
                  {scale, 1024});
  };
  return search({.name = "critic",
                 .method = "The σ_min that a learning critic reports is that of M̂ + λI, formed "
                           "apart from it by Definitions 1 and 3, to four digits.",
                 .generate = fitted_critic,
                 .statement = statement,
                 .cases = budget(2000),
                 .reference_cases = budget(40)});
}

}  // namespace

Claim algorithm() {
  return {
      .id = "cdcpg/algorithm",
      .title = "The learning code is Algorithm 1",
      .source = "CDCPG, Algorithm 1 with Definition 3 and equation (37)",
      .basis = Basis::kDerived,
      .statement =
          "With exact critics, E ĝ_i = ∇_i J. The random-feature critic solves with M̂ + λI, where "
          "M̂ is the sample mean of φ(φ − γφ′)ᵀ.",
      .hypotheses = "The model is LCQ, where a quadratic critic of the whole state can be exact.",
      .checks = {gradient_is_unbiased(Learner::kQuadratic), critic_is_definition_3(1)},
      .control = {"The same when each agent heeds only its own reward, and with frequencies that "
                  "are 1% too high.",
                  {gradient_is_unbiased(Learner::kIndependent), critic_is_definition_3(1.01)}},
  };
}

}  // namespace lemmata::cdcpg
