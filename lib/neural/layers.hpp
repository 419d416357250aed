#pragma once

// The products of a dense layer, for any scalar. A sample is a column. Doubles go to the vector
// kernels; the other scalars follow the formulas.

#include "lemmata/certify/interval.hpp"
#include "lemmata/neural/kernels/layers.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata::neural {

/// `value` if `gate` is positive, and otherwise zero.
template <class T>
T gated(const T& value, const T& gate) {
  if constexpr (Certified<T>) {
    const Truth open = less(0, gate);
    if (open == Truth::kUnknown) return hull(value, T(0));
    return open == Truth::kTrue ? value : T(0);
  } else {
    return gate > 0 ? value : T(0);
  }
}

/// out = weights · inputs, with negative entries made zero if `rectify`.
template <class Out, class Weights, class T>
void layer_outputs(Out&& out, const Weights& weights, const Matrix<T>& inputs, bool rectify) {
  using kernels::block_of;
  if constexpr (Fast<T>) {
    kernels::layer_outputs(block_of(out), block_of(weights), block_of(inputs), rectify);
  } else {
    out.noalias() = weights * inputs;
    if (rectify) out = out.unaryExpr([](const T& x) -> T { return max(x, T(0)); });
  }
}

/// out = slopes · inputsᵀ
template <class Out, class T>
void layer_gradient(Out&& out, const Matrix<T>& slopes, const Matrix<T>& inputs) {
  using kernels::block_of;
  if constexpr (Fast<T>) {
    kernels::layer_gradient(block_of(out), block_of(slopes), block_of(inputs));
  } else {
    out.noalias() = slopes * inputs.transpose();
  }
}

/// Makes `slopes` zero wherever `inputs`, which may have more rows, is not positive.
template <class T>
void close_gates(Matrix<T>& slopes, const Matrix<T>& inputs) {
  if constexpr (Fast<T>) {
    kernels::close_gates(kernels::block_of(slopes), kernels::block_of(inputs));
  } else {
    slopes = slopes.binaryExpr(inputs.topRows(slopes.rows()), &gated<T>);
  }
}

/// out = weightsᵀ · slopes, and then close_gates(out, inputs).
template <class Weights, class T>
void layer_slopes(Matrix<T>& out, const Weights& weights, const Matrix<T>& slopes,
                  const Matrix<T>& inputs) {
  using kernels::block_of;
  if constexpr (Fast<T>) {
    kernels::layer_slopes(block_of(out), block_of(weights), block_of(slopes), block_of(inputs));
  } else {
    out.noalias() = weights.transpose() * slopes;
    close_gates(out, inputs);
  }
}

}  // namespace lemmata::neural
