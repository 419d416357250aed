#pragma once

#include <optional>

#include "lemmata/neural/noisy_weights.hpp"
#include "lemmata/neural/settings.hpp"
#include "lemmata/numeric/blend.hpp"

namespace lemmata::neural {

/// A minibatch of regressions: output picks(i, j) at state j should be targets(i, j).
template <class T>
struct Regressions {
  Matrix<T> states;
  Picks picks;
  Matrix<T> targets;
  Vector<T> importance;  ///< Of each sample.
};

struct ObjectiveTerms {
  Loss loss = Loss::kSquared;
  bool noisy = false;      ///< Whether the parameters are those of NoisyWeights.
  double ridge = 0;        ///< λ
  double ridge_noise = 0;  ///< The standard deviation of ξ.
};

/// What every method minimises, with δ = output − target:
///
///     the mean of importance·ℓ(δ)  +  λ·Σ‖w + ξ‖
///
/// ℓ is δ², or Huber's loss with threshold 1. The sum is over the weight matrices and the bias
/// vectors, and its norms are not squared.
template <class T>
class Objective {
 public:
  Objective(const Layout& layout, const ObjectiveTerms& terms, Index picks, Index batch)
      : layout_(layout),
        terms_(terms),
        pass_(layout, batch),
        errors_(picks, batch),
        factors_(picks, batch),
        gradient_((terms.noisy ? 2 : 1) * layout.size()),
        shifted_(terms.ridge > 0 ? layout.size() : 0) {
    if (terms.noisy) noisy_.emplace(layout);
  }

  /// The value under fresh noise. It also sets gradient() and errors().
  T evaluate(const Vector<T>& parameters, const Regressions<T>& batch, Noise& noise) {
    const Vector<T>& weights = noisy_ ? noisy_->draw(parameters, noise) : parameters;
    pass_.forward(weights, batch.states);
    const T share = T(1) / T(errors_.size());
    T value(0);
    for (Index j = 0; j < errors_.cols(); ++j) {
      for (Index i = 0; i < errors_.rows(); ++i) {
        const T error = pass_.output(weights, batch.picks(i, j), j) - batch.targets(i, j);
        const bool huber = terms_.loss == Loss::kHuber;
        const T slope = huber ? T(min(max(error, T(-1)), T(1))) : T(2 * error);
        value +=
            share * batch.importance(j) * (huber ? slope * (error - slope / 2) : square(error));
        factors_(i, j) = share * batch.importance(j) * slope;
        errors_(i, j) = error;
      }
    }
    pass_.gradient(weights, batch.picks, factors_, gradient_);
    if (terms_.ridge > 0) value += add_ridge(weights, noise);
    if (noisy_) noisy_->complete(gradient_);
    return value;
  }

  [[nodiscard]] const Vector<T>& gradient() const { return gradient_; }
  [[nodiscard]] const Matrix<T>& errors() const { return errors_; }

 private:
  /// out = x + scale·y
  template <class Out, class X, class Y>
  static void add_scaled(Out&& out, const X& x, const T& scale, const Y& y) {
    if constexpr (Fast<T>) {
      Blend<double> sum(Eigen::Map<Vector<double>>(out.data(), out.size()));
      sum.add(1, x);
      sum.add(scale, y);
      sum.write();
    } else {
      out = x + scale * y.template cast<T>();
    }
  }

  T add_ridge(const Vector<T>& weights, Noise& noise) {
    add_scaled(shifted_, weights, T(terms_.ridge_noise), noise.normals(layout_.size(), 1));
    T value(0);
    const auto add_tensor = [&](Index begin, Index end) {
      const auto tensor = shifted_.segment(begin, end - begin);
      auto slopes = gradient_.segment(begin, end - begin);
      const T norm = sqrt(tensor.dot(tensor));
      value += T(terms_.ridge) * norm;
      add_scaled(slopes, slopes, T(terms_.ridge) / norm, tensor);
    };
    for (int l = 0; l < layout_.layers(); ++l) {
      const Index biases = layout_.start(l + 1) - layout_.fan_out(l);
      add_tensor(layout_.start(l), biases);
      add_tensor(biases, layout_.start(l + 1));
    }
    return value;
  }

  Layout layout_;
  ObjectiveTerms terms_;
  Pass<T> pass_;
  std::optional<NoisyWeights<T>> noisy_;
  Matrix<T> errors_;
  Matrix<T> factors_;
  Vector<T> gradient_;
  Vector<T> shifted_;
};

extern template class Objective<double>;
extern template class Objective<Real>;

}  // namespace lemmata::neural
