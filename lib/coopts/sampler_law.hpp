#pragma once

#include "lemmata/coopts/regression.hpp"

namespace lemmata::coopts {

template <class T>
struct Gaussian {
  Vector<T> mean;
  Matrix<T> covariance;
};

/// The exact law of one weight vector that `explorer` draws, given the vector before it.
///
/// A draw is an affine function of its standard normal noise. So running the sampler itself with no
/// noise gives the mean, and with each unit vector of noise a column of the covariance's root.
template <class Explorer, class Features, class T = typename Features::Scalar>
Gaussian<T> sampler_law(Explorer& explorer, const Regression<Features>& regression,
                        Sampling sampling, const Vector<T>& previous) {
  struct UnitNoise {
    long position;
    long drawn = 0;
    double normal() { return drawn++ == position ? 1 : 0; }
  };
  const auto draw = [&](UnitNoise& noise) -> Vector<T> {
    typename Features::Columns weights = previous;
    explorer.sample(regression, sampling, noise, weights);
    return weights;
  };

  UnitNoise none{-1};
  Gaussian<T> law{draw(none), Matrix<T>::Zero(previous.size(), previous.size())};
  for (long position = 0; position < none.drawn; ++position) {
    UnitNoise unit{position};
    const Vector<T> response = draw(unit) - law.mean;
    law.covariance += response * response.transpose();
  }
  return law;
}

}  // namespace lemmata::coopts
