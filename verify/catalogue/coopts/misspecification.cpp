#include <fmt/format.h>

#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/catalogue/coopts/lemmas.hpp"
#include "lemmata/coopts/environments.hpp"
#include "lemmata/coopts/hard_family.hpp"
#include "lemmata/engine/rate.hpp"

namespace lemmata::coopts {
namespace {

using enum Experiment::Parameters;

constexpr int kMisspecifiedAgents = 4;
constexpr int kMisspecifiedEpisodes = 512;

double extra_regret(Method method, int inverse_zeta, int gap_number, Stream& stream) {
  LinearMdp<double> instance =
      hard_instance(std::ldexp(0.4, -2 * gap_number), draw_best_actions(3, stream));
  const LearningSettings settings{
      .method = method,
      .episodes = kMisspecifiedEpisodes,
      .team = {.agents = kMisspecifiedAgents},
      .rule = preferred_rule(kMisspecifiedEpisodes, instance.dimension(), kMisspecifiedAgents)};
  const double without = learn(instance, settings, stream).group_regret;
  misspecify(instance, 1.0 / inverse_zeta, kMisspecifiedAgents, stream.fork("agents"));
  return learn(instance, settings, stream).group_regret - without;
}

Check extra_regret_grows_like(Method method, int power) {
  // Above ζ = ⅛ the regret levels off towards that of random play.
  const std::vector<int> sizes{8, 16, 32, 64};
  return rate(
      {.name = method == Method::kPhe ? "phe" : "lmc",
       .method = fmt::format(
           "The exact regret that ζ adds, for {} agents that differ from each other and {} "
           "episodes, as the worst mean over four gaps of the hard family.",
           kMisspecifiedAgents, kMisspecifiedEpisodes),
       .size_label = "1/ζ",
       .value_label = "extra group regret",
       .measure = [method](int size, int gap,
                           Stream& stream) { return extra_regret(method, size, gap, stream); },
       .variants = 4,
       .exponent = -1.0 * power,
       .design = {
           {levels({8, 64}, 32), 0.4}, {levels(sizes, 64), 0.25}, {levels(sizes, 256), 0.2}}});
}

std::vector<Lemma> all_rows(const Experiment& experiment) {
  std::vector<Lemma> lemmas = error_lemmas(experiment);
  std::ranges::move(optimism_lemmas(experiment), std::back_inserter(lemmas));
  return lemmas;
}

}  // namespace

Claim misspecified_regret() {
  constexpr double kZeta = 0.125;
  const Experiment phe(Method::kPhe, kPractical, kZeta);
  const Experiment lmc(Method::kLmc, kPractical, kZeta);
  Control control{
      "The extra regret falls like ζ²; and each error bound, divided by a little more than the "
      "factor that it is loose by.",
      {extra_regret_grows_like(Method::kPhe, 2)}};
  add_false_twins(control.checks, phe, error_lemmas);
  add_false_twins(control.checks, lmc, error_lemmas);
  return {
      .id = "coopts/misspecified-regret",
      .title = "Misspecification adds regret linear in ζ, at practical parameters",
      .source = "CoopTS, Theorems 4.10 and 4.12, Lemmas F.2 to F.4 and I.1 to I.3",
      .basis = Basis::kReconstructed,
      .statement =
          "Let each agent's rewards and transitions be within ζ of one linear MDP. The worst extra "
          "regret is then linear in ζ. The error bounds D.8, D.9, G.4 and G.6 gain 3Hζ√(MKd)·u + "
          "3Hζ, and the optimism bounds D.10 and G.5 gain 3Hζ.",
      .hypotheses = "0 < ζ ≤ 1, with transitions compared in total variation, and λ = 1.",
      .checks = {extra_regret_grows_like(Method::kPhe, 1), extra_regret_grows_like(Method::kLmc, 1),
                 lemmas_hold("phe_errors", phe, error_lemmas),
                 lemmas_hold("lmc_errors", lmc, error_lemmas),
                 lemmas_hold("phe_theory", Experiment(Method::kPhe, kOfTheTheory, kZeta), all_rows),
                 lemmas_hold("lmc_theory", Experiment(Method::kLmc, kOfTheTheory, kZeta),
                             all_rows)},
      .control = control,
      .gates = {{.figure = "phe.slope", .absolute = 0.25},
                {.figure = "lmc.slope", .absolute = 0.25}},
  };
}

}  // namespace lemmata::coopts
