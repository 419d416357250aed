// Proposition 3's certificate: sound, and out of reach at the paper's sizes.

#include "lemmata/catalogue/cdcpg/chain_sampler.hpp"
#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/proof.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/stats/stability_certificate.hpp"

namespace lemmata::cdcpg {
namespace {

constexpr int kMatrices = 4;
constexpr double kDelta = 0.1;

/// Whether one of kMatrices samples strays further than `share` of r_M. The features are ±e₁ and
/// ±e₂, drawn afresh at each step, which makes the summands vary widely.
Check strays_beyond(double share) {
  const ChainSampler chain{.transition = Matrix<double>::Constant(4, 4, 0.25),
                           .law = Vector<double>::Constant(4, 0.25),
                           .phi = Matrix<double>{{1, -1, 0, 0}, {0, 0, 1, -1}},
                           .rewards = Vector<double>::Zero(4),
                           .gamma = 0.95};
  const auto strays = [chain, share, m = chain.exact().m](double samples, Stream& stream) {
    const double radius = StabilityCertificate<double>{1, 2, kMatrices, kDelta}.radius(samples);
    for (int k = 0; k < kMatrices; ++k) {
      if (sigma_max<double>(chain.sampled(std::lround(samples), stream).m - m) > share * radius)
        return true;
    }
    return false;
  };
  return probability({.name = "sampled",
                      .method = "Four TD matrices at a time, of two features that flip at random, "
                                "at δ = 0.1. By Weyl's inequality a false certificate needs one to "
                                "stray beyond r_M.",
                      .point_label = "M_s",
                      .value_label = "probability of straying beyond the radius",
                      .points = {16, 64, 256, 512},
                      .measure = strays,
                      .predicted =
                          [](double /*samples*/) {
                            return Band{0, kDelta};
                          },
                      .runs = {300, 2000, 10'000}});
}

Case any_sizes(Choices& choices) {
  const auto whole = [&choices](double most) { return ceil(choices.magnitude(1, most)); };
  return {{"m", whole(4096)},
          {"nK", whole(1e6)},
          {"M_s", whole(1e9)},
          {"delta", choices.fraction(20)},
          {"L_squared", choices.magnitude(2, 100)}};
}

/// Matrix Bernstein, with summands of norm at most 4L² and variance at most 4L⁴, gives each matrix
/// the tail 2(m + 1)·exp(−exponent). An exponent of l makes that δ/(nK).
Statement bernstein_suffices(int percent_of_radius) {
  return [percent_of_radius]<class T>(Trial<T>& trial) {
    const T l_squared = trial.positive("L_squared");
    const T samples = trial.positive("M_s");
    const StabilityCertificate<T> certificate{l_squared, trial.positive("m") + 1,
                                              trial.positive("nK"), trial.fraction("delta")};
    const T r = certificate.radius(samples) * percent_of_radius / 100;
    const T exponent = samples * square(r) / 2 / (4 * square(l_squared) + 4 * l_squared * r / 3);
    trial.at_least("exponent", exponent, certificate.log_term(), {exponent, 64});
  };
}

/// The paper's experiment, in units of L².
template <class T>
struct PapersRun {
  int features;
  StabilityCertificate<T> certificate{T(1), T(features + 1), T(9 * 200), T(1) / 20};
  /// The largest σ_min(M̂) of any data, at γ = 0.95.
  T cap = T(195) / 100 / certificate.dimension;
};

}  // namespace

Claim stability_certificate() {
  return {
      .id = "cdcpg/stability-certificate",
      .title = "The stability test rarely certifies falsely",
      .source = "CDCPG, Proposition 3",
      .basis = Basis::kPrinted,
      .statement =
          "With l = log(2nK(m + 1)/δ) and r_M = 4L²(√(l/M_s) + l/M_s), ‖M̂ − M‖ ≤ r_M for "
          "all agents and iterations with probability at least 1 − δ. So the test "
          "σ_min(M̂) ≥ 2r_M certifies falsely with probability at most δ.",
      .hypotheses = "Each M̂ is the mean over M_s independent transitions with ‖φ‖ ≤ L.",
      .checks = {strays_beyond(1),
                 search({.name = "bernstein",
                         .method = "The matrix Bernstein tail at r_M is at most δ/(nK), for m up "
                                   "to 4,096 and M_s up to 10⁹.",
                         .generate = any_sizes,
                         .statement = bernstein_suffices(100),
                         .cases = budget(50'000)})},
      .control = {"The sampled test with an eighth of the radius; and Bernstein's tail with 70% of "
                  "it, which is just under the 2√2 that the proof needs.",
                  {strays_beyond(0.125),
                   search({.generate = any_sizes, .statement = bernstein_suffices(70)})}},
      .gates = {{.figure = "bernstein.tightness", .relative = 0.02}},
  };
}

Claim certificate_at_paper_size() {
  const auto out_of_reach = []<class T>(Trial<T>& trial) {
    const PapersRun<T> run{trial.integer("m")};
    const T needed = run.certificate.samples_needed(run.cap);
    const T threshold = 2 * run.certificate.radius(T(2000));
    trial.at_most("largest_sigma_min", run.cap, threshold, {threshold, 32});
    trial.at_least("samples_needed", needed, T(2000), {needed, 64});
  };
  const auto within_reach = []<class T>(Trial<T>& trial) {
    const PapersRun<T> run{50};
    const double samples =
        ceil(PapersRun<double>{50}.certificate.samples_needed(to_double(run.cap)));
    trial.at_least("largest_sigma_min", run.cap, 2 * run.certificate.radius(T(samples)), {1, 32});
  };
  std::vector<Case> sizes;
  for (const double m : {50, 100, 250, 500, 1000, 2000}) sizes.push_back({{"m", m}});
  return {
      .id = "cdcpg/certificate-at-paper-size",
      .title = "No data can pass the stability test at the paper's sizes",
      .source = "CDCPG, Proposition 3 at the settings of Section VII",
      .basis = Basis::kDerived,
      .statement =
          "At n = 9, K = 200, M_s = 2000, γ = 0.95, δ = 0.05 and m from 50 to 2000, the "
          "test σ_min(M̂) ≥ 2r_M can certify a run.",
      .hypotheses = "‖φ‖ ≤ L, so that no sample has σ_min above (1 + γ)L²/(m + 1).",
      .expect = Expect::kVacuous,
      .checks = {vacuity(
          {.method = "2r_M against (1 + γ)L²/(m + 1), the largest σ_min that any sample has "
                     "(cdcpg/sharp-obstruction), in units of L². The first case is m = 50.",
           .statement = out_of_reach,
           .cases = sizes,
           .axis = "m",
           .conclusion = "The test asks for a σ_min that no sample has."})},
      .control = {"With the samples needed at m = 50, rounded up, the best data pass.",
                  {proof({.statement = within_reach})}},
      .finding =
          "At 50 features the stability test asks for σ_min ≥ {largest_sigma_min_bound}, and no "
          "sample can have more than {largest_sigma_min}.",
      .gates = {{.figure = "largest_sigma_min", .relative = 1e-6},
                {.figure = "samples_needed", .relative = 1e-6}},
  };
}

}  // namespace lemmata::cdcpg
