// What is lost by looking only κ hops away: Lemma 2, Proposition 1 and Lemma 6.

#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/network_cases.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::cdcpg {
namespace {

Case network_with_seeing_policies(Choices& choices) { return small_network(choices, 1); }
Case network_with_blind_policies(Choices& choices) { return small_network(choices, 0); }

/// |V(s) − V(s′)| ≤ bound(constants)
template <class Bound>
Statement value_varies_within(const Bound& bound) {
  return [bound]<class T>(Trial<T>& trial) {
    const NetworkCase<T> x(trial);
    trial.at_most("value_gap", x.network.oscillation(x.network.v().col(0), x.state_window()),
                  bound(x.constants), x.value_accuracy());
  };
}

/// The largest |Q − Q̄|.
template <class T>
T truncation_error(const NetworkCase<T>& x) {
  const Matrix<T> q = x.network.q().col(0);
  return max_norm<T>(q - x.network.mean_given(q, x.window()));
}

/// The largest |E[V | window] − V^aux|.
template <class T>
T auxiliary_gap(const NetworkCase<T>& x) {
  const Matrix<T> auxiliary = x.network.auxiliary_value(0, x.state_window());
  return max_norm<T>(x.network.bin_means(x.network.v().col(0), x.state_window()) - auxiliary);
}

template <class T>
void proposition_1(Trial<T>& trial) {
  const NetworkCase<T> x(trial);
  const FiniteNetwork<T>& network = x.network;
  const Constants<T>& k = x.constants;
  trial.at_most("truncation", truncation_error(x), k.q_decay(), x.value_accuracy());

  // The operator is V ↦ r + γPV for a P ≥ 0, so its modulus is γ times the largest row sum.
  const Matrix<T> kernel = network.local_kernel(x.state_window());
  const Matrix<T> row_sums = network.bin_means(kernel, x.state_window()).rowwise().sum();
  trial.equal("contraction", k.gamma * max_norm(row_sums), k.gamma, x.accuracy(T(1)));

  const Matrix<T> auxiliary = network.auxiliary_value(0, x.state_window());
  const Matrix<T> defect =
      network.q().col(0) - network.rewards().col(0) - k.gamma * Matrix<T>(kernel * auxiliary);
  trial.at_most("residual", max_norm(network.mean_given(defect, x.window())), k.residual(),
                x.value_accuracy());
  trial.at_most("auxiliary_gap", auxiliary_gap(x), k.residual(), x.value_accuracy());
}

/// The gap between the TD matrices is at most bound(√γ, v₀), at L = 1.
template <class Bound>
Statement matrix_gap_within(const Bound& bound) {
  return [bound]<class T>(Trial<T>& trial) {
    const NetworkCase<T> x(trial);
    const Matrix<T> phi = x.features();
    const Matrix<T> phi_bar = x.network.mean_given(phi, x.window());
    const T gap = sigma_max<T>(x.network.td_matrix(phi) - x.network.td_matrix(phi_bar));
    Accuracy accuracy = x.accuracy(T(1));
    accuracy.condition = 1;
    if (bin_count(x.window()) == phi.rows()) {
      trial.equal("gap_at_full_locality", gap, T(0), accuracy);
      return;
    }
    T variance(0);
    for (Index z = 0; z < phi.rows(); ++z) {
      for (Index j = 0; j < phi.cols(); ++j) {
        variance += x.network.occupancy()(z) * square<T>(phi(z, j) - phi_bar(z, j));
      }
    }
    trial.at_most("gap", gap, bound(T(sqrt(x.constants.gamma)), T(sqrt(variance))), accuracy);
  };
}

}  // namespace

Claim value_decay() {
  const auto printed = [](const auto& k) { return k.value_decay(); };
  const auto halved = [](const auto& k) { return k.value_decay() / 2; };
  const auto blind_to_the_policy = [](const auto& k) { return 2 * k.q_decay(); };
  return {
      .id = "cdcpg/value-decay",
      .title = "Values decay as action values do",
      .source = "CDCPG, Lemma 2",
      .basis = Basis::kPrinted,
      .statement =
          "If Q_i varies by at most cρ^(κ+1) outside κ hops, for every κ ≥ 1, then for "
          "κ ≥ κ_π + 1 and states that agree within κ hops, |V_i(s) − V_i(s′)| ≤ "
          "c̃ρ^(κ+1), with c̃ = 2cρ^(−κ_π).",
      .hypotheses =
          "Each agent's policy sees κ_π hops, and Q_i varies by at most cρ^(κ+1) outside κ hops.",
      .checks = {search({.name = "printed",
                         .method = "Finite networks of up to 5 agents and 7 bits, solved exactly, "
                                   "with κ_π = 0 or 1 and the least c that each allows.",
                         .generate = any_network,
                         .statement = value_varies_within(printed),
                         .cases = budget(10'000),
                         .reference_cases = budget(50)}),
                 search({.name = "halved",
                         .method = "The same without the factor 2, which the proof calls slack.",
                         .generate = any_network,
                         .statement = value_varies_within(halved),
                         .cases = budget(10'000),
                         .reference_cases = budget(50)})},
      .control = {"The bound without ρ^(−κ_π), for policies that see their neighbours.",
                  {search({.generate = network_with_seeing_policies,
                           .statement = value_varies_within(blind_to_the_policy)})}},
      .gates = {{.figure = "printed.tightness", .absolute = 0.05}},
  };
}

Claim truncation() {
  const auto a_tenth_less = []<class T>(Trial<T>& trial) {
    const NetworkCase<T> x(trial);
    trial.at_most("truncation", truncation_error(x), x.constants.q_decay() * 9 / 10,
                  x.value_accuracy());
  };
  const auto fixed_point_is_the_mean = []<class T>(Trial<T>& trial) {
    const NetworkCase<T> x(trial);
    trial.equal("auxiliary_gap", auxiliary_gap(x), T(0), x.value_accuracy());
  };
  return {
      .id = "cdcpg/truncation",
      .title = "The truncated action value nearly solves a local Bellman equation",
      .source = "CDCPG, Proposition 1 and (69)",
      .basis = Basis::kPrinted,
      .statement =
          "Q̄_i = E[Q_i | window] is within cρ^(κ+1) of Q_i. The local Bellman operator is "
          "a γ-contraction. With its fixed point V^aux, both Q̄_i − r_i − γE[V^aux(next) | "
          "window] and E[V_i | window] − V^aux are at most γc̃ρ^(κ+1)/(1 − γ) in size.",
      .hypotheses =
          "|r| ≤ r̄, and Q_i varies by at most cρ^(κ+1) outside κ hops. Samples come from the "
          "discounted occupancy, and κ ≥ κ_π + 1.",
      .checks = {search({.method = "Finite networks of up to 5 agents and 7 bits, solved exactly, "
                                   "with the least c that each allows.",
                         .generate = any_network,
                         .statement = [](auto& trial) { proposition_1(trial); },
                         .cases = budget(20'000),
                         .reference_cases = budget(60)})},
      .control = {"The first bound lowered by 10%; and that V^aux is E[V_i | window].",
                  {search({.generate = network_with_blind_policies, .statement = a_tenth_less}),
                   search({.generate = network_with_blind_policies,
                           .statement = fixed_point_is_the_mean})}},
      .gates = {{.figure = "tightness", .absolute = 0.1}},
  };
}

Claim within_bin_gap() {
  const auto printed = [](const auto& root, const auto& v) { return (1 + root) * v * (v + root); };
  const auto second_order = [](const auto& root, const auto& v) { return (1 + root) * v * v; };
  return {
      .id = "cdcpg/within-bin-gap",
      .title = "Averaging the features moves the TD matrix little",
      .source = "CDCPG, Lemma 6",
      .basis = Basis::kPrinted,
      .statement =
          "With η = φ − E[φ | window] and v₀² = E‖η‖², the TD matrices of φ and of "
          "E[φ | window] differ by at most (1 + √γ)·v₀·(v₀ + √γ·L), and not at all when "
          "the window is the whole network.",
      .hypotheses = "‖φ‖ ≤ L, and the state is drawn from the discounted occupancy.",
      .checks = {search({.method = "Finite networks of up to 7 bits, with one or two arbitrary "
                                   "features of the (κ + 1)-hop window in the unit ball.",
                         .generate =
                             [](Choices& choices) {
                               return network_with_features(choices, choices.integer(0, 1));
                             },
                         .statement = matrix_gap_within(printed),
                         .cases = budget(20'000),
                         .reference_cases = budget(60)})},
      .control = {"The bound without its term of first order in v₀.",
                  {search({.generate = [](Choices& c) { return network_with_features(c, 0); },
                           .statement = matrix_gap_within(second_order)})}},
      .gates = {{.figure = "tightness", .absolute = 0.2}},
  };
}

}  // namespace lemmata::cdcpg
