#pragma once

#include <type_traits>

#include <Eigen/Core>

#include "lemmata/numeric/scalar.hpp"

namespace lemmata {

using Index = Eigen::Index;

template <class T>
using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;

template <class T>
using Vector = Eigen::Matrix<T, Eigen::Dynamic, 1>;

}  // namespace lemmata

namespace Eigen::internal {

// Multiprecision matrices multiply by the textbook triple loop. Eigen's blocked kernels gain
// nothing on scalars that live on the heap, and take seconds to compile in every file.
template <class Lhs, class Rhs>
requires std::is_class_v<typename traits<std::remove_cvref_t<Lhs>>::Scalar>
struct product_type<Lhs, Rhs> {
  enum { value = CoeffBasedProductMode, ret = value };  // NOLINT(readability-identifier-naming)
};

}  // namespace Eigen::internal
