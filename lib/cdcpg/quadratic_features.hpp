#pragma once

#include <stdexcept>

#include <fmt/format.h>

#include "lemmata/cdcpg/critics.hpp"

namespace lemmata::cdcpg {

constexpr Index quadratic_feature_count(Index coordinates) {
  return 1 + coordinates * (coordinates + 1) / 2;
}

/// `count`, if a critic may have that many features.
inline Index checked_feature_count(Index count) {
  if (count <= kMostFeatures) return count;
  throw std::invalid_argument(
      fmt::format("a critic would have {} features, and the limit is {}: it must see fewer agents",
                  count, kMostFeatures));
}

/// 1 and each x_j·x_k with k ≤ j, for each row x of `values`. A sample becomes a column.
template <class T>
Matrix<T> quadratic_features(const Matrix<T>& values) {
  Matrix<T> features(quadratic_feature_count(values.cols()), values.rows());
  constexpr Index kRun = 64;  // Samples whose features stay in the first-level cache.
  for (Index first = 0; first < values.rows(); first += kRun) {
    const auto x = values.middleRows(first, min(kRun, values.rows() - first));
    auto run = features.middleCols(first, x.rows());
    run.row(0).setOnes();
    for (Index j = 0, row = 1; j < x.cols(); ++j) {
      for (Index k = 0; k <= j; ++k) run.row(row++) = x.col(j).cwiseProduct(x.col(k)).transpose();
    }
  }
  return features;
}

/// The inner product of `weights` with the quadratic features of each sample, which are not formed.
template <class T>
Vector<T> quadratic_form(const Vector<T>& weights, const Window<T>& window) {
  Vector<T> result = Vector<T>::Constant(window.samples(), weights(0));
  for (Index j = 0, row = 1; j < window.coordinates(); ++j) {
    for (Index k = 0; k <= j; ++k) {
      result += weights(row++) * window.coordinate(j).cwiseProduct(window.coordinate(k));
    }
  }
  return result;
}

}  // namespace lemmata::cdcpg
