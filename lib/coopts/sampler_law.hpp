#pragma once

#include "lemmata/numeric/matrix.hpp"

namespace lemmata::coopts {

template <class T>
struct Gaussian {
  Vector<T> mean;
  Matrix<T> covariance;
};

/// Stands in for a Noise: every normal draw is 0, but for a 1 at one position.
struct UnitNoise {
  long position = -1;
  long drawn = 0;

  Matrix<double> normals(Index rows, Index cols) {
    Matrix<double> values(rows, cols);
    for (double& value : values.reshaped()) value = drawn++ == position ? 1 : 0;
    return values;
  }
};

/// The exact law of `draw(noise)`, a vector that is an affine function of its standard normal
/// noise. Running the sampler itself with no noise gives the mean, and with each unit vector of
/// noise a column of the covariance's root.
template <class T, class Draw>
Gaussian<T> sampler_law(const Draw& draw) {
  UnitNoise none;
  Gaussian<T> law{draw(none)};
  law.covariance.setZero(law.mean.size(), law.mean.size());
  for (long position = 0; position < none.drawn; ++position) {
    UnitNoise unit{position};
    const Vector<T> response = draw(unit) - law.mean;
    law.covariance += response * response.transpose();
  }
  return law;
}

}  // namespace lemmata::coopts
