#pragma once

#include <optional>

#include "lemmata/neural/kernels/descent.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata::neural {

/// Adam's ε.
inline constexpr double kAdamFloor = 1e-8;

struct Langevin {
  double beta = 1e4;         ///< The inverse temperature.
  double bias_factor = 0.1;  ///< a, the weight of the adaptive term.
};

/// Adam, or with `langevin` Adam SGLD. Both keep m ← 0.9m + 0.1g and v ← 0.999v + 0.001g².
///
///     Adam, at step t:  w ← w − η·m̂/(√v̂ + ε),  m̂ = m/(1 − 0.9ᵗ),  v̂ = v/(1 − 0.999ᵗ)
///     Adam SGLD:        w ← w − η·(g + a·m/(√v + ε)) + √(2η/β)·z
template <class T>
class Optimizer {
 public:
  Optimizer(Index size, double learning_rate, const std::optional<Langevin>& langevin)
      : rate_(learning_rate),
        langevin_(langevin),
        first_(Vector<T>::Zero(size)),
        second_(Vector<T>::Zero(size)) {}

  /// `noise` is a Noise, or stands in for one. Only Adam SGLD draws from it.
  template <class Normals>
  void step(Vector<T>& weights, const Vector<T>& gradient, Normals& noise) {
    if (langevin_) {
      descend(langevin_rule(), weights, gradient, noise.normals(weights.size(), 1).data());
    } else {
      descend(next_adam_rule(), weights, gradient, nullptr);
    }
  }

 private:
  using Rule = kernels::DescentRule<T>;

  [[nodiscard]] Rule langevin_rule() const {
    return {first_rate_,   second_rate_,
            rate_,         rate_ * T(langevin_->bias_factor),
            T(kAdamFloor), sqrt(2 * rate_ / T(langevin_->beta))};
  }

  Rule next_adam_rule() {
    first_mass_ += first_rate_ * (1 - first_mass_);
    second_mass_ += second_rate_ * (1 - second_mass_);
    const T root = sqrt(second_mass_);
    return {first_rate_,          second_rate_, T(0), rate_ * root / first_mass_,
            root * T(kAdamFloor), T(0)};
  }

  void descend(const Rule& rule, Vector<T>& w, const Vector<T>& g, const double* z) {
    if constexpr (Fast<T>) {
      kernels::descend(rule, w.size(), w.data(), first_.data(), second_.data(), g.data(), z);
    } else {
      for (Index i = 0; i < w.size(); ++i) {
        first_(i) = (1 - rule.first_rate) * first_(i) + rule.first_rate * g(i);
        second_(i) = (1 - rule.second_rate) * second_(i) + rule.second_rate * square(g(i));
        w(i) -= rule.plain * g(i) + rule.adaptive * first_(i) / (sqrt(second_(i)) + rule.floor);
        if (z != nullptr) w(i) += rule.diffusion * T(z[i]);
      }
    }
  }

  T rate_;
  std::optional<Langevin> langevin_;
  T first_rate_ = T(1) / 10;
  T second_rate_ = T(1) / 1000;
  T first_mass_ = T(0);   ///< 1 − 0.9ᵗ
  T second_mass_ = T(0);  ///< 1 − 0.999ᵗ
  Vector<T> first_;
  Vector<T> second_;
};

}  // namespace lemmata::neural
