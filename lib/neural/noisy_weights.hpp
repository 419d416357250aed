#pragma once

#include <vector>

#include "lemmata/neural/perceptron.hpp"
#include "lemmata/numeric/noise.hpp"

namespace lemmata::neural {

/// NoisyNet's weights μ + σ·ε. The parameters are μ followed by σ. In each layer ε is f(p)·f(q)ᵀ,
/// for normal vectors p and q and f(x) = sign(x)·√|x|; a bias has f(p) alone.
template <class T>
class NoisyWeights {
 public:
  explicit NoisyWeights(const Layout& layout)
      : layout_(layout), epsilon_(layout.size()), weights_(layout.size()) {
    for (int l = 0; l < layout.layers(); ++l) {
      of_outputs_.emplace_back(layout.fan_out(l), 1);
      of_inputs_.push_back(Matrix<T>::Ones(layout.fan_in(l) + 1, 1));
    }
  }

  /// `means`, followed by σ = scale/√fan-in.
  static Vector<double> with_scales(const Layout& layout, Vector<double> means, double scale) {
    means.conservativeResize(2 * layout.size());
    auto scales = means.tail(layout.size());
    for (int l = 0; l < layout.layers(); ++l)
      layout.layer(scales, l).setConstant(scale / sqrt(static_cast<double>(layout.fan_in(l))));
    return means;
  }

  /// With fresh noise. The result lasts until the next call.
  const Vector<T>& draw(const Vector<T>& parameters, Noise& noise) {
    for (int l = 0; l < layout_.layers(); ++l) {
      fill(of_outputs_[l], layout_.fan_out(l), noise);
      fill(of_inputs_[l], layout_.fan_in(l), noise);
      layer_gradient(layout_.layer(epsilon_, l), of_outputs_[l], of_inputs_[l]);
    }
    const Index n = layout_.size();
    weights_ = parameters.head(n) + parameters.tail(n).cwiseProduct(epsilon_);
    return weights_;
  }

  /// Given the gradient in the last draw's weights, which is that in μ, appends that in σ.
  void complete(Vector<T>& gradient) const {
    gradient.tail(layout_.size()) = gradient.head(layout_.size()).cwiseProduct(epsilon_);
  }

 private:
  static void fill(Matrix<T>& factor, Index count, Noise& noise) {
    const auto normals = noise.normals(count, 1);
    for (Index i = 0; i < count; ++i)
      factor(i) = T(std::copysign(sqrt(abs(normals(i))), normals(i)));
  }

  Layout layout_;
  std::vector<Matrix<T>> of_outputs_;
  std::vector<Matrix<T>> of_inputs_;
  Vector<T> epsilon_;
  Vector<T> weights_;
};

}  // namespace lemmata::neural
