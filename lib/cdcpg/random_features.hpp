#pragma once

#include "lemmata/cdcpg/cosine_features.hpp"
#include "lemmata/cdcpg/splitting.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::cdcpg {

/// Definition 1's draw: `count` frequencies from N(0, σ⁻²I) and phases from U[0, 2π].
inline CosineBasis<double> draw_basis(Index count, Index dimension, double sigma, Stream& stream) {
  CosineBasis<double> basis{Matrix<double>(count, dimension), Vector<double>(count)};
  stream.fill_normal({basis.frequencies.data(), static_cast<std::size_t>(count * dimension)});
  basis.frequencies /= sigma;
  for (double& phase : basis.phases) phase = stream.uniform(0, 2 * pi<double>());
  return basis;
}

/// The random features of Definitions 1 and 3. Drifts and states are columns.
template <class T>
struct RandomFeatures {
  Splitting<T> splitting;
  CosineBasis<T> basis;

  /// The inputs that give (plain, φ̂), where φ̂(z) = (g(z)/ḡ)·√(2/m)·cos(ωᵀf/c_α + b).
  [[nodiscard]] FeatureInputs<T> inputs(const Matrix<T>& plain, const Matrix<T>& drifts) const {
    return {plain, drifts / splitting.c_alpha(),
            amplitudes(splitting.log_g(drifts), -splitting.log_g_bar())};
  }

  [[nodiscard]] Matrix<T> phi_hat(const Matrix<T>& drifts) const {
    return evaluate(basis, inputs(Matrix<T>(0, drifts.cols()), drifts));
  }

  /// φ = (r, φ̂)
  [[nodiscard]] Matrix<T> phi(const Vector<T>& rewards, const Matrix<T>& drifts) const {
    return evaluate(basis, inputs(rewards.transpose(), drifts));
  }

  /// μ̂(y) = ḡ·p(y)·√(2/m)·cos(c_α·ωᵀy + b). It overflows a double where ḡ·p does.
  [[nodiscard]] Matrix<T> mu_hat(const Matrix<T>& states) const {
    return evaluate<T>(basis, {Matrix<T>(0, states.cols()), splitting.c_alpha() * states,
                               amplitudes(splitting.log_p(states), splitting.log_g_bar())});
  }

  /// √(2/m)·exp(log_weights + offset)
  [[nodiscard]] Vector<T> amplitudes(const Vector<T>& log_weights, const T& offset) const {
    const T scale = sqrt(T(2) / T(basis.phases.size()));
    return log_weights.unaryExpr(
        [&](const T& weight) -> T { return scale * exp(weight + offset); });
  }
};

}  // namespace lemmata::cdcpg
