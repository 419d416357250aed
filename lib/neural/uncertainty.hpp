#pragma once

// The bandit methods' uncertainty u = ‖φ‖ in the norm of Λ⁻¹, where φ(s, a) is the gradient of
// Q(s, a) in the weights, and Λ = I + Σφφᵀ over the transitions that the agent has been given.

#include <numeric>
#include <vector>

#include "lemmata/neural/perceptron.hpp"

namespace lemmata::neural {

template <class T>
class Uncertainty {
 public:
  virtual ~Uncertainty() = default;
  virtual void record(const Vector<T>& weights, const Matrix<T>& state, int action) = 0;
  /// u² of each action. The result lasts until the next call.
  virtual const Vector<T>& variances(const Vector<T>& weights, const Matrix<T>& state) = 0;
};

/// For a Q that is affine in the state. Λ has one block for each action, and is kept exactly.
template <class T>
class LinearUncertainty final : public Uncertainty<T> {
 public:
  explicit LinearUncertainty(const Layout& layout)
      : features_(Matrix<T>::Ones(layout.fan_in(0) + 1, 1)),
        solved_(features_),
        inverses_(layout.outputs(), Matrix<T>::Identity(features_.rows(), features_.rows())),
        variances_(layout.outputs()) {}

  /// By Sherman and Morrison's formula.
  void record(const Vector<T>& /*weights*/, const Matrix<T>& state, int action) override {
    const T scale = 1 / (1 + variance(state, action));
    for (Index j = 0; j < solved_.rows(); ++j)
      inverses_[action].col(j) -= T(scale * solved_(j)) * solved_.col(0);
  }

  const Vector<T>& variances(const Vector<T>& /*weights*/, const Matrix<T>& state) override {
    for (Index action = 0; action < variances_.size(); ++action)
      variances_(action) = variance(state, action);
    return variances_;
  }

 private:
  T variance(const Matrix<T>& state, Index action) {
    features_.topRows(state.rows()) = state;
    layer_outputs(solved_, inverses_[action], features_, false);
    return max<T>(T(0), features_.col(0).dot(solved_.col(0)));
  }

  Matrix<T> features_;
  Matrix<T> solved_;  ///< Λ⁻¹φ
  std::vector<Matrix<T>> inverses_;
  Vector<T> variances_;
};

/// For a network. Only the diagonal of Λ is kept, and φ is taken at the weights of the moment.
template <class T>
class GradientUncertainty final : public Uncertainty<T> {
 public:
  explicit GradientUncertainty(const Layout& layout)
      : layout_(layout),
        one_(layout, 1),
        each_(layout, layout.outputs()),
        action_(1, 1),
        actions_(1, layout.outputs()),
        ones_(Matrix<T>::Ones(1, layout.outputs())),
        gradient_(layout.size()),
        diagonal_(Vector<T>::Ones(layout.size())),
        variances_(layout.outputs()) {
    std::iota(actions_.data(), actions_.data() + actions_.size(), 0);
    for (int l = 0; l < layout.layers(); ++l) by_unit_.emplace_back(layout.fan_out(l));
  }

  void record(const Vector<T>& weights, const Matrix<T>& state, int action) override {
    action_(0) = action;
    one_.forward(weights, state);
    one_.gradient(weights, action_, ones_, gradient_);
    diagonal_ += gradient_.cwiseAbs2();
  }

  /// A layer's part of φ is slope·inputᵀ, and only the slope depends on the action. So the sum over
  /// the inputs is taken once.
  const Vector<T>& variances(const Vector<T>& weights, const Matrix<T>& state) override {
    states_ = state.replicate(1, actions_.size());
    each_.forward(weights, states_);
    each_.backward(weights, actions_, ones_);
    for (int l = 0; l < layout_.layers(); ++l) {
      const auto diagonal = layout_.layer(diagonal_, l);
      by_unit_[l].setZero();
      for (Index k = 0; k < diagonal.cols(); ++k)
        by_unit_[l] += square(each_.inputs(l)(k, 0)) * diagonal.col(k).cwiseInverse();
    }
    variances_ = by_unit_.back();
    for (int l = 0; l + 1 < layout_.layers(); ++l) {
      for (Index action = 0; action < variances_.size(); ++action)
        variances_(action) += each_.slopes(l).col(action).cwiseAbs2().dot(by_unit_[l]);
    }
    return variances_;
  }

 private:
  Layout layout_;
  Pass<T> one_;
  Pass<T> each_;  ///< The same state, once for each action.
  Picks action_;
  Picks actions_;
  Matrix<T> ones_;
  Matrix<T> states_;
  Vector<T> gradient_;
  Vector<T> diagonal_;
  std::vector<Vector<T>> by_unit_;
  Vector<T> variances_;
};

}  // namespace lemmata::neural
