#pragma once

#include <vector>

#include "lemmata/neural/layers.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::neural {

/// The shape of a multilayer perceptron, whose weights are one vector: layer after layer, each a
/// column-major matrix with its biases as the last column.
class Layout {
 public:
  Layout(int inputs, const std::vector<int>& hidden, int outputs) : widths_{inputs} {
    widths_.insert(widths_.end(), hidden.begin(), hidden.end());
    widths_.push_back(outputs);
    for (int l = 0; l < layers(); ++l)
      starts_.push_back(starts_.back() + fan_out(l) * (fan_in(l) + 1));
  }

  [[nodiscard]] int layers() const { return static_cast<int>(widths_.size()) - 1; }
  [[nodiscard]] Index fan_in(int layer) const { return widths_[layer]; }
  [[nodiscard]] Index fan_out(int layer) const { return widths_[layer + 1]; }
  [[nodiscard]] Index outputs() const { return widths_.back(); }
  [[nodiscard]] Index start(int layer) const { return starts_[layer]; }
  [[nodiscard]] Index size() const { return starts_.back(); }

  /// A layer's part of a vector that begins with one entry for each weight.
  template <class Weights>
  [[nodiscard]] auto layer(Weights& weights, int l) const {
    return Matrix<typename Weights::Scalar>::Map(weights.data() + start(l), fan_out(l),
                                                 fan_in(l) + 1);
  }

  /// Uniform within 1/√fan-in of zero.
  [[nodiscard]] Vector<double> initial_weights(Stream& stream) const {
    Vector<double> weights(size());
    for (int l = 0; l < layers(); ++l) {
      const double bound = 1 / sqrt(static_cast<double>(fan_in(l)));
      for (Index i = start(l); i < start(l + 1); ++i) weights(i) = stream.uniform(-bound, bound);
    }
    return weights;
  }

 private:
  std::vector<Index> widths_;
  std::vector<Index> starts_{0};
};

/// For each sample, a column of the outputs that matter.
using Picks = Matrix<int>;

/// A batch's way through a perceptron with ReLU between its layers, and back. It holds no weights,
/// so networks of one shape can share it, and with doubles it allocates only when it is made.
///
/// Q-learning looks at one output of many, so the last layer is taken by single outputs.
template <class T>
class Pass {
 public:
  Pass(const Layout& layout, Index batch)
      : layout_(layout), last_(layout.layers() - 1), outputs_(layout.outputs(), batch) {
    for (int l = 0; l <= last_; ++l) {
      inputs_.push_back(Matrix<T>::Ones(layout.fan_in(l) + 1, batch));
      if (l < last_) slopes_.emplace_back(layout.fan_out(l), batch);
    }
  }

  /// Runs the hidden layers. What follows must be given the same weights.
  void forward(const Vector<T>& weights, const Matrix<T>& states) {
    for (Index j = 0; j < states.cols(); ++j)
      std::copy_n(states.col(j).data(), states.rows(), inputs_[0].col(j).data());
    for (int l = 0; l < last_; ++l) {
      layer_outputs(inputs_[l + 1].topRows(layout_.fan_out(l)), layout_.layer(weights, l),
                    inputs_[l], true);
    }
  }

  [[nodiscard]] T output(const Vector<T>& weights, Index unit, Index sample) const {
    return layout_.layer(weights, last_).row(unit).dot(inputs_[last_].col(sample));
  }

  /// forward(), and every output. The result lasts until the next call.
  const Matrix<T>& outputs(const Vector<T>& weights, const Matrix<T>& states) {
    forward(weights, states);
    layer_outputs(outputs_, layout_.layer(weights, last_), inputs_[last_], false);
    return outputs_;
  }

  /// Finds slopes() for the sum of factors(i, j) · output picks(i, j) of sample j.
  void backward(const Vector<T>& weights, const Picks& picks, const Matrix<T>& factors) {
    if (last_ == 0) return;
    const auto top = layout_.layer(weights, last_);
    Matrix<T>& below = slopes_.back();
    for (Index j = 0; j < picks.cols(); ++j) {
      const auto term = [&](Index i) {
        return factors(i, j) * top.row(picks(i, j)).head(below.rows()).transpose();
      };
      below.col(j) = term(0);
      for (Index i = 1; i < picks.rows(); ++i) below.col(j) += term(i);
    }
    close_gates(below, inputs_[last_]);
    for (int l = last_ - 1; l > 0; --l) {
      layer_slopes(slopes_[l - 1], layout_.layer(weights, l).leftCols(layout_.fan_in(l)),
                   slopes_[l], inputs_[l]);
    }
  }

  /// backward(), and the gradient of that sum, which overwrites the first entries of `out`.
  void gradient(const Vector<T>& weights, const Picks& picks, const Matrix<T>& factors,
                Vector<T>& out) {
    backward(weights, picks, factors);
    for (int l = 0; l < last_; ++l) layer_gradient(layout_.layer(out, l), slopes_[l], inputs_[l]);
    auto top = layout_.layer(out, last_);
    top.setZero();
    for (Index j = 0; j < picks.cols(); ++j) {
      for (Index i = 0; i < picks.rows(); ++i)
        top.row(picks(i, j)) += factors(i, j) * inputs_[last_].col(j).transpose();
    }
  }

  /// What a layer was given, above a row of ones.
  [[nodiscard]] const Matrix<T>& inputs(int layer) const { return inputs_[layer]; }
  /// The derivatives with respect to a hidden layer's sums, before they are rectified.
  [[nodiscard]] const Matrix<T>& slopes(int layer) const { return slopes_[layer]; }

 private:
  Layout layout_;
  int last_;
  std::vector<Matrix<T>> inputs_;
  std::vector<Matrix<T>> slopes_;
  Matrix<T> outputs_;
};

}  // namespace lemmata::neural
