// How well the features represent Q, and how far LSTD strays from that: Theorem 2, Lemmas 4 and 5.

#include "lemmata/catalogue/cdcpg/annotations.hpp"
#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/feature_cases.hpp"
#include "lemmata/catalogue/cdcpg/network_cases.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::cdcpg {
namespace {

Check over_critics(std::string name, Statement statement) {
  return search({.name = std::move(name),
                 .method = "Finite networks of up to 6 bits, solved exactly. The features are the "
                           "reward and the local kernel with an error; c, ε_P and μ are the best "
                           "that each case allows.",
                 .generate = network_with_critics,
                 .statement = std::move(statement),
                 .cases = budget(15'000),
                 .reference_cases = budget(60)});
}

Check control_over_critics(Statement statement) {
  return search({.generate = network_with_critics, .statement = std::move(statement)});
}

/// Theorem 2, with bound(constants) for ξ̄.
template <class Bound>
Statement represented_within(const Bound& bound) {
  return [bound]<class T>(Trial<T>& trial) {
    NetworkCase<T> x(trial);
    const LocalCritic<T> critic = x.critic();
    const Matrix<T> q_bar = x.network.mean_given(x.network.q().col(0), x.window());
    trial.at_most("xi", max_norm<T>(q_bar - critic.phi_bar * critic.weights), bound(x.constants),
                  x.value_accuracy());
    trial.at_most("weight_norm", frobenius_norm<T>(critic.weights), x.constants.u_1(),
                  x.accuracy(x.constants.u_1()));
  };
}

Case features_and_a_wave(Choices& choices) {
  const Splitting<double> splitting{.sigma = choices.magnitude(0.25, 2),
                                    .alpha = choices.real(0.125, 0.875),
                                    .drift_bound = choices.magnitude(0.125, 1)};
  Case inputs{{"gamma", choices.fraction(8)},
              {"nu", choices.centred(2 / splitting.sigma)},
              {"psi", choices.centred(4)}};
  const int count = choices.integer(1, 8);
  add_features(inputs, splitting, count, 1, choices.stream());
  return inputs;
}

/// (86) for the paper's own μ̂ and V(y) = Q_max·cos(νy + ψ), whose integral is Gaussian.
template <class T>
void weight_of_a_wave(Trial<T>& trial) {
  const RandomFeatures<T> features = read_features(trial);
  const Splitting<T>& s = features.splitting;
  const Constants<T> k{.gamma = trial.fraction("gamma"),
                       .g_tilde = exp(FeatureBound<T>{s, T(1), T(1)}.log_g_tilde())};
  const T width = s.sigma / s.alpha;
  const T envelope = features.amplitudes(Vector<T>::Zero(1), s.log_g_bar())(0) * sqrt(2 * pi<T>()) *
                     width * k.gamma * k.q_max();
  T squared_norm(1);
  for (Index l = 0; l < features.basis.phases.size(); ++l) {
    T overlap(0);
    for (const int sign : {-1, 1}) {
      const T frequency = s.c_alpha() * features.basis.frequencies(l) + sign * trial.scalar("nu");
      const T phase = features.basis.phases(l) + sign * trial.scalar("psi");
      overlap += exp(-square<T>(width * frequency) / 2) * cos(phase) / 2;
    }
    squared_norm += square<T>(envelope * overlap);
  }
  trial.at_most("weight_norm", sqrt(squared_norm), k.u_1(),
                {k.u_1(), 8 * feature_roundings(features, to_double(width))});
}

/// `assertions(trial, x, critic, solution)` for a case whose TD matrix is invertible.
template <class Assertions>
Statement about_lstd(const Assertions& assertions) {
  return [assertions]<class T>(Trial<T>& trial) {
    NetworkCase<T> x(trial);
    const LocalCritic<T> critic = x.critic();
    if (const auto solution = x.lstd_solution(critic)) assertions(trial, x, critic, *solution);
  };
}

/// ‖M⁻¹b − w‖ ≤ bound. Neither ‖M⁻¹b‖, ‖w‖ nor a bound's error in c passes the scale taken here.
template <class T>
void strays_at_most(Trial<T>& trial, const NetworkCase<T>& x, const Vector<T>& error,
                    const T& bound) {
  const Constants<T>& k = x.constants;
  trial.at_most("weight_error", frobenius_norm<T>(error), bound,
                x.lstd_accuracy(bound + 1 + k.l() * k.q_max() / k.mu));
}

}  // namespace

Claim linear_representation() {
  const auto printed = [](const auto& k) { return k.xi_bar(); };
  const auto a_tenth_less = [](const auto& k) { return k.xi_bar() * 9 / 10; };
  const auto kernel_term_alone = [](const auto& k) { return k.e_rff(); };
  return {
      .id = "cdcpg/linear-representation",
      .title = "The truncated action value is nearly linear in the features",
      .source = "CDCPG, Theorem 2 and (86)",
      .basis = Basis::kPrinted,
      .statement =
          "If ⟨φ̂, μ̂⟩ is within ε_P of the kernel in L¹, then Q̄_i = ⟨E[φ | window], w⟩ + ξ "
          "with w = (1, γ∫μ̂·V^aux), |ξ| ≤ ξ̄ = γ(r̄ε_P + c̃ρ^(κ+1))/(1 − γ) and ‖w‖ ≤ U₁.",
      .hypotheses =
          "|r| ≤ r̄, and Q_i varies by at most cρ^(κ+1) outside κ hops. Samples come from the "
          "discounted occupancy, and κ ≥ κ_π + 1.",
      .checks = {over_critics("finite", represented_within(printed)),
                 search({.name = "gaussian",
                         .method = "The bound on ‖w‖ for up to 8 of the paper's random features on "
                                   "the line and a cosine for V^aux, in closed form.",
                         .generate = features_and_a_wave,
                         .statement = [](auto& trial) { weight_of_a_wave(trial); },
                         .cases = budget(20'000)})},
      .control = {"ξ̄ lowered by 10%; and ξ̄ without its truncation term.",
                  {control_over_critics(represented_within(a_tenth_less)),
                   control_over_critics(represented_within(kernel_term_alone))}},
      .gates = {{.figure = "finite.tightness", .absolute = 0.05},
                {.figure = "gaussian.tightness", .absolute = 0.05}},
  };
}

Claim projection_error() {
  const auto lemmas_4_and_5 = []<class T>(Trial<T>& trial, const NetworkCase<T>& x,
                                          const LocalCritic<T>& critic, const Vector<T>& solution) {
    const Constants<T>& k = x.constants;
    strays_at_most<T>(trial, x, solution - critic.weights,
                      k.projection_error(frobenius_norm<T>(critic.weights)));
    trial.at_most("solution_norm", frobenius_norm<T>(solution), k.w_star(),
                  x.lstd_accuracy(k.w_star()));
  };
  const auto free_of_mu = []<class T>(Trial<T>& trial, const NetworkCase<T>& x,
                                      const LocalCritic<T>& critic, const Vector<T>& solution) {
    Constants<T> k = x.constants;
    k.mu = k.l_squared();
    strays_at_most<T>(trial, x, solution - critic.weights, k.projection_error(T(0)));
  };
  return {
      .id = "cdcpg/projection-error",
      .title = "The population LSTD solution is near the representing weight",
      .source = "CDCPG, Lemmas 4 and 5",
      .basis = Basis::kPrinted,
      .statement =
          "If σ_min(M) ≥ μ, then ‖M⁻¹b − w‖ ≤ [(1 + γ)L(ξ̄ + E_out) + Lγcρ^(κ+1) + "
          "C_η(1 + 2γ)L²‖w‖]/μ and ‖M⁻¹b‖ ≤ W*. It is checked at E_out = 0 and C_η = 4.",
      .hypotheses =
          "|r| ≤ r̄, and Q_i varies by at most cρ^(κ+1) outside κ hops. Samples come from the "
          "discounted occupancy, and κ ≥ κ_π + 1. σ_min(M) ≥ μ > 0.",
      .checks = {with_looseness(over_critics("", about_lstd(lemmas_4_and_5)))},
      .control = {"The first bound with L² for μ, and without the C_η term.",
                  {control_over_critics(about_lstd(free_of_mu))}},
  };
}

// With V^aux within c̃ρ^(κ+1)/(1 − γ) of V, the raw φᵀw is within ξ̄ of Q. So the TD error of w has
// a conditional mean of at most (1 + γ)ξ̄, and b − Mw is the mean of φ times that error.
Claim sharp_projection_error() {
  const auto within = [](int percent) {
    return about_lstd([percent]<class T>(Trial<T>& trial, const NetworkCase<T>& x,
                                         const LocalCritic<T>& critic, const Vector<T>& solution) {
      const Constants<T>& k = x.constants;
      const T xi = k.xi_bar() * percent / 100;
      trial.at_most("raw_error", max_norm<T>(x.network.q().col(0) - critic.phi * critic.weights),
                    xi, x.value_accuracy());
      strays_at_most<T>(trial, x, solution - critic.weights, (1 + k.gamma) * k.l() * xi / k.mu);
    });
  };
  return {
      .id = "cdcpg/sharp-projection-error",
      .title = "The within-bin term of the floor is not needed",
      .source = "Sharpens CDCPG, Theorem 2 and Lemma 4, by not averaging the features",
      .basis = Basis::kDerived,
      .statement =
          "The raw features already give |φᵀw − Q_i| ≤ ξ̄, and so ‖M⁻¹b − w‖ ≤ (1 + γ)Lξ̄/μ. "
          "Lemma 4's term in C_η, which becomes C_bin and does not shrink with κ or m, "
          "comes from the proof and not from the critic.",
      .hypotheses =
          "|r| ≤ r̄, and Q_i varies by at most cρ^(κ+1) outside κ hops. Samples come from the "
          "discounted occupancy, and κ ≥ κ_π + 1. σ_min(M) ≥ μ > 0.",
      .checks = {over_critics("", within(100))},
      .control = {"Both bounds lowered by 20%.", {control_over_critics(within(80))}},
      .gates = {{.figure = "tightness", .absolute = 0.05}},
  };
}

}  // namespace lemmata::cdcpg
