#pragma once

#include "lemmata/numeric/kernels/cosines.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata::cdcpg {

/// m waves on R^d.
template <class T>
struct CosineBasis {
  Matrix<T> frequencies;  ///< m × d
  Vector<T> phases;
};

/// Samples, one a column, as a feature map sees them. The feature vector of sample k is
/// (plain.col(k), amplitudes(k)·cos(frequencies·points.col(k) + phases)). Either part may be empty.
template <class T>
struct FeatureInputs {
  Matrix<T> plain;
  Matrix<T> points;
  Vector<T> amplitudes;
};

inline kernels::CosineFeatures kernel_view(const CosineBasis<double>& basis,
                                           const FeatureInputs<double>& inputs) {
  using kernels::block_of;
  return {block_of(basis.frequencies), basis.phases.data(), block_of(inputs.points),
          inputs.amplitudes.data(), block_of(inputs.plain)};
}

/// The feature vectors, one a column. A cosine is off by at most (d + 2)·u times the sum of the
/// sizes of its angle's terms, plus 3u.
template <class T>
Matrix<T> evaluate(const CosineBasis<T>& basis, const FeatureInputs<T>& inputs) {
  const Index plain = inputs.plain.rows();
  const Index waves = basis.phases.size();
  Matrix<T> features(plain + waves, inputs.points.cols());
  if constexpr (Fast<T>) {
    kernels::evaluate_features(kernels::block_of(features), kernel_view(basis, inputs));
  } else {
    const Matrix<T> angles = basis.frequencies * inputs.points;
    for (Index k = 0; k < features.cols(); ++k) {
      for (Index i = 0; i < plain; ++i) features(i, k) = inputs.plain(i, k);
      for (Index l = 0; l < waves; ++l) {
        features(plain + l, k) = inputs.amplitudes(k) * cos(angles(l, k) + basis.phases(l));
      }
    }
  }
  return features;
}

}  // namespace lemmata::cdcpg
