#pragma once

#include "lemmata/cdcpg/cosine_features.hpp"
#include "lemmata/numeric/fast_lu.hpp"
#include "lemmata/numeric/linear_algebra.hpp"
#include "lemmata/numeric/product.hpp"

namespace lemmata::cdcpg {

/// Sampled transitions, one a column.
template <class T>
struct Transitions {
  FeatureInputs<T> now;
  FeatureInputs<T> next;
  Vector<T> rewards;
};

/// The sample means of (28).
template <class T>
struct TdSystem {
  Matrix<T> m;  ///< M̂, of φ(φ − γφ′)ᵀ
  Vector<T> b;  ///< b̂, of rφ
};

template <class T>
TdSystem<T> td_system(const CosineBasis<T>& basis, const Transitions<T>& samples, const T& gamma) {
  if constexpr (Fast<T>) {
    const Index size = samples.now.plain.rows() + basis.phases.size();
    Matrix<T> both = Matrix<T>::Zero(size, size + 1);
    kernels::add_td_means(kernels::block_of(both), kernel_view(basis, samples.now),
                          kernel_view(basis, samples.next), samples.rewards.data(), gamma);
    Vector<T> b = both.col(size);
    both.conservativeResize(size, size);
    return {std::move(both), std::move(b)};
  } else {
    const Matrix<T> phi = evaluate(basis, samples.now);
    const Matrix<T> difference = phi - gamma * evaluate(basis, samples.next);
    const T count(samples.rewards.size());
    return {product<T>(phi, difference.transpose()) / count, phi * samples.rewards / count};
  }
}

/// The relative accuracy of the σ_min that the fast critic reports. It is logged and compared with
/// thresholds, and each further digit costs Lanczos steps.
inline constexpr double kCriticSigmaTolerance = 1e-6;

template <class T>
struct Critic {
  Vector<T> weights;
  T sigma_min;  ///< Of M̂ + λI.
};

/// Step 1 of Algorithm 1: solves (M̂ + λI)·w = b̂, or takes w = 0 where σ_min(M̂ + λI) is not above
/// `threshold`.
template <class T>
Critic<T> solve_critic(TdSystem<T> system, const T& lambda, const T& threshold) {
  system.m.diagonal().array() += lambda;
  Critic<T> critic{Vector<T>::Zero(system.b.size()), T(0)};
  if constexpr (Fast<T>) {
    const FastLu lu(std::move(system.m));
    critic.sigma_min = lu.approx_sigma_min(kCriticSigmaTolerance);
    if (critic.sigma_min > threshold) critic.weights = lu.solve(system.b);
  } else {
    critic.sigma_min = sigma_min(system.m);
    if (critic.sigma_min > threshold) critic.weights = solve<T>(system.m, system.b);
  }
  return critic;
}

}  // namespace lemmata::cdcpg
