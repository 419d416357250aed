#pragma once

// The constants of Theorems 4.2 and 4.4 and of their lemmas, for λ = 1. The available text has lost
// its display formulas, so all but D, C and the rules for σ and β are reconstructed from the
// proofs.

#include "lemmata/numeric/scalar.hpp"

namespace lemmata::coopts {

/// Φ(1), the chance that one PHE draw falls short of a standard deviation.
template <class T>
T phe_miss_probability() {
  return 1 - erfc(1 / sqrt(T(2))) / 2;
}

/// c₀′ = 1 − 1/(2√(2eπ)), its counterpart for LMC.
template <class T>
T lmc_miss_probability() {
  return 1 - 1 / (2 * sqrt(2 * exp(T(1)) * pi<T>()));
}

template <class T>
struct Theory {
  T d;
  T horizon;
  T agents;
  T episodes;
  T delta;  ///< The failure probability that the formulas are taken at.
  T zeta{0};

  /// The lemmas' δ inside each theorem's proof, after its union bound.
  [[nodiscard]] Theory within_phe_proof() const { return at(delta / (6 * (steps() + 2))); }
  [[nodiscard]] Theory within_lmc_proof() const { return at(delta / (12 * (steps() + 1))); }

  [[nodiscard]] Theory at(const T& other_delta) const {
    return {d, horizon, agents, episodes, other_delta, zeta};
  }

  /// MHK, which is also the trivial bound on the regret.
  [[nodiscard]] T steps() const { return agents * horizon * episodes; }

  /// The preferred γ of the determinant rule.
  [[nodiscard]] T gamma() const { return episodes / (d * agents); }

  /// D.4's bound on ‖ŵ‖.
  [[nodiscard]] T minimizer_bound() const { return 2 * horizon * sqrt(agents * episodes * d); }

  /// Hζ√(MKd), of which misspecification adds multiples to the widths below.
  [[nodiscard]] T misspecification_width() const { return zeta * minimizer_bound() / 2; }

  /// 5H√d times D or C: the width of G.4 and D.8.
  [[nodiscard]] T regression_width(const T& log_term) const {
    return 5 * horizon * sqrt(d) * log_term;
  }

  /// G.2's bound c₁σ√d on ‖w − ŵ‖_Λ, with c = √2.
  [[nodiscard]] T phe_noise_width(const T& sigma, const T& samples) const {
    return sqrt(2 * log(d * samples * steps() / delta)) * sigma * sqrt(d);
  }

  /// D
  [[nodiscard]] T phe_log_term(const T& sigma, const T& samples) const {
    const T weights = minimizer_bound() + phe_noise_width(sigma, samples);
    return sqrt(log(episodes + 1) / 2 + log(6 * sqrt(T(2)) * episodes * weights / horizon) -
                log(delta));
  }

  /// σ must exceed this.
  [[nodiscard]] T least_sigma(const T& sigma, const T& samples) const {
    return regression_width(phe_log_term(sigma, samples)) + 3 * misspecification_width();
  }

  /// α of G.5 and G.6.
  [[nodiscard]] T phe_alpha(const T& sigma, const T& samples) const {
    return phe_noise_width(sigma, samples) + least_sigma(sigma, samples);
  }

  /// D.6's bound B on ‖w‖.
  [[nodiscard]] T lmc_weight_bound(const T& beta) const {
    return 16 * horizon * d * sqrt(agents * episodes) / 3 +
           d * sqrt(d) * sqrt(2 * episodes / (3 * beta * delta));
  }

  /// B for all draws of a run at once.
  [[nodiscard]] T lmc_uniform_weight_bound(const T& beta, const T& samples) const {
    return at(delta / (2 * samples * steps())).lmc_weight_bound(beta);
  }

  /// C
  [[nodiscard]] T lmc_log_term(const T& beta, const T& samples) const {
    const T weights = lmc_uniform_weight_bound(beta, samples);
    return sqrt(log(episodes + 1) / 2 + log(2 * sqrt(T(2)) * episodes * weights / horizon) +
                log(3 / delta));
  }

  /// D.5's bound on ‖w − ŵ‖_Λ, for each of `samples` draws.
  [[nodiscard]] T lmc_noise_width(const T& beta, const T& samples) const {
    return 5 * sqrt(2 * d * log(samples / delta) / (3 * beta)) + T(4) / 3;
  }

  /// What β^(−½) must reach.
  [[nodiscard]] T least_temperature_root(const T& beta, const T& samples) const {
    return 4 * regression_width(lmc_log_term(beta, samples)) + T(16) / 3 +
           12 * misspecification_width();
  }

  /// The multiple of the uncertainty that bounds −e in D.9.
  [[nodiscard]] T lmc_error_width(const T& beta, const T& samples) const {
    return regression_width(lmc_log_term(beta, samples)) + lmc_noise_width(beta, samples) +
           3 * misspecification_width();
  }

  /// α of D.10.
  [[nodiscard]] T lmc_alpha(const T& beta, const T& samples) const {
    return sqrt(agents * episodes) *
           (2 * horizon * sqrt(d) + lmc_uniform_weight_bound(beta, samples));
  }

  /// The theorems' αε: how far short of optimistic an estimate may fall.
  [[nodiscard]] T optimism_slack() const { return d * horizon * sqrt(d / (agents * episodes)); }

  /// The least real N with (3/ε)^d·missᴺ ≤ δ/6.
  [[nodiscard]] T least_samples(const T& epsilon, const T& miss_probability) const {
    return (d * log(3 / epsilon) + log(6 / delta)) / -log(miss_probability);
  }

  /// The bound that both proofs end in, for ζ = 0, when −e is at most `width` uncertainties: D.12
  /// for the uncertainties, the slack of optimism, and Azuma's inequality for the two martingales.
  [[nodiscard]] T regret_bound(const T& width) const {
    const T information = d * log(1 + agents * episodes / d);
    const T uncertainties =
        (information + 1) * agents * sqrt(gamma()) + 2 * sqrt(agents * episodes * information);
    return horizon * width * uncertainties + steps() * optimism_slack() +
           4 * sqrt(2 * steps() * square(horizon) * log(6 / delta));
  }
};

/// σ or β, and N, as a theorem asks for them.
struct TheoryParameters {
  double noise;
  int samples;
};

/// The formulas are implicit. These solve them by iteration and round to the safe side. The lemmas
/// are taken at `lemmas.delta`, and the cover of the features at `delta` and αε = `slack`.
TheoryParameters phe_parameters(const Theory<double>& lemmas, double delta, double slack);
TheoryParameters lmc_parameters(const Theory<double>& lemmas, double delta, double slack);

}  // namespace lemmata::coopts
