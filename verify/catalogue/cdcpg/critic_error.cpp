// From the critic's error to the gradient's: Theorem 4 and Lemmas 7 to 9.

#include "lemmata/catalogue/cdcpg/annotations.hpp"
#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/network_cases.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::cdcpg {
namespace {

/// Theorem 4 with floor(constants) for R, and Lemma 7.
template <class Floor>
Statement critic_within(const Floor& floor) {
  return [floor]<class T>(Trial<T>& trial) {
    NetworkCase<T> x(trial);
    const LocalCritic<T> critic = x.critic();
    const auto solution = x.lstd_solution(critic);
    if (!solution) return;
    const Constants<T>& k = x.constants;
    const Vector<T> weights = x.sampled_weights(*solution);
    const Vector<T> q = x.network.q().col(0);
    trial.at_most("sup_error", max_norm<T>(critic.phi_bar * weights - q), x.epsilon_q() + floor(k),
                  x.lstd_accuracy(k.critic_floor()));

    const Vector<T> errors = critic.phi * weights - q;
    const T bound = 3 * square(x.epsilon_q()) + 2 * square(k.r_tot());
    trial.at_most("mean_square_error", x.network.occupancy().dot(errors.cwiseProduct(errors)),
                  bound, x.lstd_accuracy(2 * bound));
  };
}

/// A case in which agent 0's gradient is taken, with (B2) for every agent and the least G.
template <class T>
struct Actor {
  explicit Actor(const Trial<T>& trial) : x(trial, std::numeric_limits<int>::max()) {
    Constants<T>& k = x.constants;
    aggregated = x.network.layout().neighbourhood(0, k.kappa + k.policy_radius);
    k.aggregation_size = T(std::ssize(aggregated));
    k.score_bound = max_norm<T>(x.network.score(0));
  }

  [[nodiscard]] bool acts() const { return x.network.layout().action_bit(0) != 0; }

  /// The gradient that `estimate` gives in place of Σ_l Q_l, less the true one.
  [[nodiscard]] T bias(const Vector<T>& estimate) const {
    return abs(x.network.gradient(0, estimate - x.network.q().rowwise().sum()));
  }

  /// The size of the terms of the true gradient, and of ε_agg's error in c.
  [[nodiscard]] T scale() const {
    const Constants<T>& k = x.constants;
    return x.network.layout().agents() * k.q_max() /
           ((1 - k.gamma) * (1 - (k.max_degree - 1) * k.rho));
  }

  NetworkCase<T> x;
  std::vector<int> aggregated;
};

/// With exact critics the bias is at most ε_agg, taken `extra_hops` further out.
Statement aggregation_within(int extra_hops) {
  return [extra_hops]<class T>(Trial<T>& trial) {
    const Actor<T> actor(trial);
    const FiniteNetwork<T>& network = actor.x.network;
    if (!actor.acts()) return;
    Vector<T> estimate = Vector<T>::Zero(network.layout().pairs());
    for (const int l : actor.aggregated) estimate += network.q().col(l);
    Constants<T> k = actor.x.constants;
    k.kappa += extra_hops;
    trial.at_most("bias", actor.bias(estimate), k.aggregation_error(),
                  actor.x.accuracy(actor.scale()));
  };
}

template <class T>
void lemmas_8_and_9(Trial<T>& trial) {
  Actor<T> actor(trial);
  NetworkCase<T>& x = actor.x;
  if (!actor.acts()) return;
  Vector<T> estimate = Vector<T>::Zero(x.network.layout().pairs());
  for (const int l : actor.aggregated) {
    const LocalCritic<T> critic = x.critic(l);
    const auto solution = x.lstd_solution(critic, l);
    if (!solution) return;
    estimate += critic.phi * x.sampled_weights(*solution, l);
  }

  const Constants<T>& k = x.constants;
  const T r_tot = k.policy_radius == 0 ? T(sqrt(T(2)) * k.critic_floor()) : k.r_tot();
  const T bias = actor.bias(estimate);
  const T lemma_8 =
      k.amplification() * (sqrt(T(3)) * x.epsilon_q() + sqrt(T(2)) * r_tot) + k.aggregation_error();
  const T lemma_9 = 2 * k.floor_graph() +
                    2 * square(k.amplification()) * (6 * square(x.epsilon_q()) + 4 * square(r_tot));
  trial.at_most("bias", bias, lemma_8, x.lstd_accuracy(lemma_8));
  trial.at_most("squared_bias", square(bias), lemma_9, x.lstd_accuracy(2 * lemma_9));
}

/// Agent 0's fluctuation η adds nothing to the gradient of an agent that aggregates it.
template <class T>
void fluctuation_drops_out(Trial<T>& trial) {
  const NetworkCase<T> x(trial);
  const Constants<T>& k = x.constants;
  const Matrix<T> phi = x.features().col(0);
  const Vector<T> eta = phi - x.network.mean_given(phi, x.window());
  for (const int i : x.network.layout().neighbourhood(0, k.kappa + k.policy_radius)) {
    trial.equal("score_weighted_mean", x.network.gradient(i, eta), T(0),
                x.accuracy(1 / (1 - k.gamma)));
  }
}

Check loose_beyond_use(Check check) {
  return annotated(with_looseness(std::move(check)), [](const Context&, Outcome& outcome) {
    outcome.reason += " cdcpg/critic-error-against-trivial shows that a trivial bound is better.";
  });
}

}  // namespace

Claim critic_error() {
  const auto printed = [](const auto& k) { return k.critic_floor(); };
  const auto unamplified = [](const auto& k) { return k.e_trunc() + k.e_rff(); };
  return {
      .id = "cdcpg/critic-error",
      .title = "The critic's error is its sampling error plus a floor",
      .source = "CDCPG, Theorem 4 and Lemma 7",
      .basis = Basis::kPrinted,
      .statement =
          "Let ŵ be within ε_Q/L of M⁻¹b, as Theorem 3 makes it for M_s = "
          "Õ(L⁶W*²/(μ²ε_Q²)). Then ⟨E[φ | window], ŵ⟩ is within ε_Q + R + C′E_out of Q_i, "
          "and φᵀŵ has a mean square error of at most 3ε_Q² + 2R_tot².",
      .hypotheses =
          "|r| ≤ r̄, and Q_i varies by at most cρ^(κ+1) outside κ hops. Samples come from the "
          "discounted occupancy, and κ ≥ κ_π + 1. σ_min(M) ≥ μ > 0, and λ = 0.",
      .checks = {loose_beyond_use(search(
          {.method = "Finite networks of up to 6 bits, solved exactly, with any ŵ in that ball, "
                     "ε_Q up to Q_max and E_out = 0. cdcpg/lstd-concentration tests the sampling.",
           .generate = network_with_critics,
           .statement = critic_within(printed),
           .cases = budget(15'000),
           .reference_cases = budget(60)}))},
      .control = {"The first bound without the terms that conditioning amplifies: E_trunc + E_rff "
                  "for R.",
                  {search({.generate = network_with_critics,
                           .statement = critic_within(unamplified)})}},
  };
}

Claim gradient_bias() {
  const auto cancels = [](int policy_radius) {
    return search({.name = "fluctuation",
                   .method = "E[η·score] for an arbitrary feature, and each agent within κ_c hops.",
                   .generate = [=](Choices& c) { return network_with_features(c, policy_radius); },
                   .statement = [](auto& trial) { fluctuation_drops_out(trial); },
                   .cases = budget(5000),
                   .reference_cases = budget(40)});
  };
  return {
      .id = "cdcpg/gradient-bias",
      .title = "The gradient's bias is the critic's error plus a tail",
      .source = "CDCPG, Lemmas 8 and 9 and Corollary 2",
      .basis = Basis::kPrinted,
      .statement =
          "With A = G·D_κc/(1 − γ), the bias of ĝ_i given the critics is at most "
          "A(√3·ε_Q + √2·R_tot) + ε_agg, and its square at most 2ε_agg² + 2A²(6ε_Q² + "
          "4R_tot²). At κ_π = 0 the fluctuation η has no score-weighted mean, and the "
          "2LW* in R_tot may be dropped.",
      .hypotheses =
          "|r| ≤ r̄, and Q_i varies by at most cρ^(κ+1) outside κ hops. Samples come from the "
          "discounted occupancy, and κ ≥ κ_π + 1. Scores are at most G, and (Δ − 1)ρ < 1.",
      .checks = {loose_beyond_use(
                     search({.name = "critics",
                             .method = "Finite networks of up to 6 bits, against the exact "
                                       "gradient, with each critic within ε_Q/L of its M⁻¹b.",
                             .generate = network_with_critics,
                             .statement = [](auto& trial) { lemmas_8_and_9(trial); },
                             .cases = budget(15'000),
                             .reference_cases = budget(40)})),
                 search({.name = "aggregation",
                         .method = "With exact critics the bias is at most ε_agg.",
                         .generate = any_network,
                         .statement = aggregation_within(0),
                         .cases = budget(10'000),
                         .reference_cases = budget(40)}),
                 cancels(0)},
      .control = {"ε_agg one hop further out; and the cancellation at κ_π = 1.",
                  {search({.generate = [](Choices& choices) { return small_network(choices, 0); },
                           .statement = aggregation_within(1),
                           .cases = {50'000, 100'000, 500'000}}),
                   cancels(1)}},
  };
}

}  // namespace lemmata::cdcpg
