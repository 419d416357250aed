// The paper's floors, as functions of its primitives: against the trivial bounds, and against κ.

#include "lemmata/catalogue/cdcpg/annotations.hpp"
#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/network_cases.hpp"
#include "lemmata/engine/proof.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::cdcpg {
namespace {

/// Formulas of a few dozen operations, with exponentials of up to a few hundred.
constexpr int kRoundings = 8192;

/// Settings of Theorem 6 that are as kind to it as its hypotheses allow.
template <class T>
Constants<T> best_case(const Trial<T>& trial) {
  const FeatureBound<T> theorem_1{
      {trial.positive("sigma"), trial.fraction("alpha"), trial.positive("B_f"), trial.integer("d")},
      trial.positive("epsilon_P"),
      trial.fraction("delta")};
  Constants<T> k{.gamma = trial.fraction("gamma"),
                 .reward_bound = trial.positive("r_bar"),
                 .c = trial.scalar("c"),
                 .g_tilde = exp(theorem_1.log_g_tilde()),
                 .kernel_error = theorem_1.epsilon};
  k.mu = (1 + k.gamma) * k.l_squared() / sqrt(exp(theorem_1.log_features()) + 1);
  return k;
}

/// A mild setting, at several discounts.
std::vector<Case> listed_settings() {
  std::vector<Case> cases;
  for (const double gamma : {0.95, 0.0625, 0.125, 0.25, 0.5, 0.75, 0.875, 0.99}) {
    cases.push_back({{"gamma", gamma},
                     {"sigma", 0.4},
                     {"alpha", 0.8},
                     {"B_f", 0.1},
                     {"d", 1.0},
                     {"epsilon_P", 1.0},
                     {"delta", 0.5},
                     {"r_bar", 1.0},
                     {"c", 0.0}});
  }
  return cases;
}

Case any_setting(Choices& choices) {
  return {{"gamma", choices.fraction(8)},
          {"sigma", choices.magnitude(0.25, 4)},
          {"alpha", choices.real(0.0625, 0.9375)},
          {"B_f", choices.magnitude(0x1p-10, 0.25)},
          {"d", static_cast<double>(choices.integer(1, 5))},
          {"epsilon_P", choices.magnitude(0x1p-10, 1)},
          {"delta", choices.fraction(8)},
          {"r_bar", choices.magnitude(0x1p-8, 256)},
          {"c", choices.chance(0.5) ? choices.magnitude(0x1p-8, 0x1p16) : 0}};
}

/// Proved on listed settings, and searched over all.
std::vector<Check> weaker_than_trivial(const Statement& statement, std::string conclusion) {
  return {vacuity({.name = "listed",
                   .method = "A setting kind to the bound: d = 1, σ = 0.4, α = 0.8, B_f = 0.1, "
                             "ε_P = 1, c = 0, the least m that (13) allows and the largest μ that "
                             "Proposition 2 then allows. The first case has γ = 0.95.",
                   .statement = statement,
                   .cases = listed_settings(),
                   .axis = "gamma",
                   .conclusion = std::move(conclusion)}),
          search({.name = "any_setting",
                  .method = "The same comparison over random primitives, with that m and μ.",
                  .generate = any_setting,
                  .statement = statement,
                  .cases = budget(30'000)})};
}

template <class T>
void at_least_times(Trial<T>& trial, std::string_view name, const T& ratio, int factor) {
  trial.at_least(name, ratio, T(factor), {ratio, kRoundings});
}

/// |∇_i J| ≤ A·Q_max + ε_agg, since |Q| ≤ Q_max, and the projection only shortens a step.
template <class T>
T trivial_gradient_bound(const Constants<T>& k) {
  return k.amplification() * k.q_max() + k.aggregation_error();
}

Case any_decay(Choices& choices) {
  const int max_degree = choices.integer(2, 5);
  return {{"Delta", static_cast<double>(max_degree)},
          {"rho", choices.real(0.0625, 0.8125) / max_degree},
          {"gamma", choices.fraction(8)},
          {"G", choices.magnitude(0.125, 8)},
          {"c", choices.magnitude(0x1p-8, 256)},
          {"mu", choices.magnitude(0x1p-16, 1)},
          {"C_D", choices.magnitude(1, 4)},
          {"kappa_pi", static_cast<double>(choices.integer(0, 2))},
          {"target", choices.magnitude(0x1p-30, 1)},
          {"extra_hops", choices.one_of({0.0, 0.0, 1.0, 4.0})}};
}

template <class T>
Constants<T> read_decay(const Trial<T>& trial) {
  return {.gamma = trial.fraction("gamma"),
          .score_bound = trial.positive("G"),
          .c = trial.positive("c"),
          .rho = trial.fraction("rho"),
          .max_degree = trial.integer("Delta"),
          .policy_radius = trial.integer("kappa_pi"),
          .mu = trial.positive("mu")};
}

/// At `hops_short` under κ*, on a graph that grows as fast as the proposition allows.
Statement floors_under_target(int hops_short) {
  return [hops_short]<class T>(Trial<T>& trial) {
    // Every arithmetic takes the radius that the algorithm would.
    const Trial<double> rounded(trial.inputs());
    const int radius =
        adaptive_radius(read_decay(rounded), rounded.positive("C_D"), rounded.positive("target"));
    Constants<T> k = read_decay(trial);
    k.kappa = max(1, radius - hops_short) + trial.integer("extra_hops");
    k.aggregation_size =
        trial.positive("C_D") * whole_power(T(k.max_degree), k.kappa + k.policy_radius);
    const T target = trial.positive("target");
    const int roundings = 16 * (k.kappa + 8);
    trial.at_most("truncation_floor", k.floor_trunc(), target,
                  {target + k.floor_trunc(), roundings});
    trial.at_most("graph_floor", k.floor_graph(), target, {target + k.floor_graph(), roundings});
  };
}

}  // namespace

Claim critic_error_against_trivial() {
  const auto comparison = []<class T>(Trial<T>& trial) {
    const Constants<T> k = best_case(trial);
    at_least_times<T>(trial, "theorem_4_over_zero_critic", k.critic_floor() / k.q_max(), 1);
    const T any_critic = k.l() * k.w_star() + k.q_max();
    at_least_times<T>(trial, "lemma_7_over_trivial", 2 * square<T>(k.r_tot() / any_critic), 1);
    at_least_times<T>(trial, "lemma_8_over_trivial", sqrt(T(2)) * k.r_tot() / any_critic, 1);
  };
  const auto informative = []<class T>(Trial<T>& trial) {
    Constants<T> k = best_case(trial);
    k.kernel_error = T(1) / 2;
    trial.at_most("xi_bar", k.xi_bar(), k.q_max(), {k.q_max(), kRoundings});
  };
  return {
      .id = "cdcpg/critic-error-against-trivial",
      .title = "The bounds on the critic's error say nothing",
      .source = "CDCPG, Theorem 4 and Lemmas 7 and 8, against the trivial bounds",
      .basis = Basis::kDerived,
      .statement =
          "Theorem 4 bounds the critic's error by ε_Q + R, Lemma 7 its square by 3ε_Q² + 2R_tot², "
          "and Lemma 8 its effect on the gradient by A(√3·ε_Q + √2·R_tot). Trivially, the critic 0 "
          "errs by at most Q_max, and any weights in the ball by at most LW* + Q_max.",
      .hypotheses = "m meets (13), and μ is no more than Proposition 2 allows.",
      .expect = Expect::kVacuous,
      .checks = weaker_than_trivial(comparison, "Each bound exceeds the trivial one."),
      .control = {"At ε_P = ½ and c = 0, the representation's own bound ξ̄ is under Q_max.",
                  {proof({.statement = informative, .cases = listed_settings()})}},
      .finding =
          "Even in a kind setting, Theorem 4 allows the critic {listed.theorem_4_over_zero_critic} "
          "times the error of a critic that always answers 0.",
      .gates = {{.figure = "listed.theorem_4_over_zero_critic", .relative = 1e-6},
                {.figure = "listed.lemma_7_over_trivial", .relative = 1e-6}},
  };
}

Claim floor_against_trivial() {
  const auto comparison = []<class T>(Trial<T>& trial) {
    const Constants<T> k = best_case(trial);
    const T floor = 2 * (k.floor_bin() + k.floor_trunc() + k.floor_rff() + k.floor_graph());
    at_least_times<T>(trial, "floor_over_trivial", floor / square(trivial_gradient_bound(k)), 1);
    at_least_times<T>(trial, "feature_term_over_gamma_q_max",
                      (1 + k.c_prime()) * k.e_rff() / (k.gamma * k.q_max()), 21);
  };
  const auto trivial_bound_holds = []<class T>(Trial<T>& trial) {
    NetworkCase<T> x(trial, std::numeric_limits<int>::max());
    Constants<T>& k = x.constants;
    k.aggregation_size =
        T(std::ssize(x.network.layout().neighbourhood(0, k.kappa + k.policy_radius)));
    const T bound = trivial_gradient_bound(k);
    trial.at_most("gradient", abs(x.network.gradient(0, x.network.q().rowwise().sum())), bound,
                  x.accuracy(bound / (1 - (k.max_degree - 1) * k.rho)));
  };
  return {
      .id = "cdcpg/floor-against-trivial",
      .title = "Every policy already meets the convergence floor",
      .source = "CDCPG, Theorem 6, against the trivial bound",
      .basis = Basis::kDerived,
      .statement =
          "Theorem 6 bounds the mean of ‖G_η‖²/n by ε plus a floor. Trivially, ‖G_η‖²/n ≤ (A·Q_max "
          "+ ε_agg)² at every policy. The floor is taken at C_floor = 2, where the proof's "
          "constants give at least 28/3.",
      .hypotheses = "m meets (13), and μ is no more than Proposition 2 allows.",
      .expect = Expect::kVacuous,
      .checks = weaker_than_trivial(comparison,
                                    "The floor exceeds the trivial bound: (13) and Proposition 2 "
                                    "alone force (1 + C′)·E_rff ≥ 21γ·Q_max."),
      .control = {"The trivial bound holds for the exact gradient of finite networks.",
                  {search({.generate = any_network,
                           .statement = trivial_bound_holds,
                           .cases = budget(5000),
                           .reference_cases = budget(20)})}},
      .finding =
          "Even in a kind setting, Theorem 6's floor is {listed.floor_over_trivial} times a bound "
          "that every policy meets without learning.",
      .gates = {{.figure = "listed.floor_over_trivial", .relative = 1e-6},
                {.figure = "listed.feature_term_over_gamma_q_max", .relative = 1e-6}},
  };
}

Claim adaptive_locality() {
  return {
      .id = "cdcpg/adaptive-locality",
      .title = "A logarithmic radius removes the two floors of locality",
      .source = "CDCPG, Proposition 4",
      .basis = Basis::kPrinted,
      .statement =
          "For Δρ < 1 and D_κ ≤ C_D·Δ^κ, any κ ≥ 1 of at least κ* = ⌈max{log(C_g·C_floor/ε), "
          "log(C_t·c̃²·C_floor/ε)}/(2 log(1/(Δρ)))⌉ puts the truncation and graph floors "
          "under ε/C_floor.",
      .hypotheses =
          "Q_i varies by at most cρ^(κ+1) outside κ hops, on a graph of degree at most Δ. μ does "
          "not depend on κ.",
      .checks = {with_looseness(
          search({.method = "Random primitives with Δ up to 5 and Δρ up to 0.81, at the largest "
                            "neighbourhoods that C_D allows.",
                  .generate = any_decay,
                  .statement = floors_under_target(0),
                  .cases = budget(50'000)}))},
      .control = {"The same at two hops less than κ*. One hop less is still enough.",
                  {search({.generate = any_decay, .statement = floors_under_target(2)})}},
      .gates = {{.figure = "tightness", .relative = 0.15}},
  };
}

}  // namespace lemmata::cdcpg
