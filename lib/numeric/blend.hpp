#pragma once

#include "lemmata/numeric/kernels/blend.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata {

inline constexpr double kNoLimit = std::numeric_limits<double>::infinity();

template <class Values, class T>
auto clip(const Values& values, const T& limit) {
  return values.cwiseMax(T(-limit)).cwiseMin(limit);
}

/// out = clip(a·x + b·clip(y, y_limit), limit), for blocks of one shape whose columns are
/// contiguous. `out` may be `x`, and `y` may hold doubles. A step of a rollout is a few of these.
template <class T, class Out, class X, class Y>
void blend(Out&& out, const T& a, const X& x, const T& b, const Y& y,
           const T& y_limit = T(kNoLimit), const T& limit = T(kNoLimit)) {
  if constexpr (Fast<T>) {
    for (Index j = 0; j < out.cols(); ++j) {
      kernels::blend(out.col(j).data(), out.rows(), a, x.col(j).data(), b, y.col(j).data(), y_limit,
                     limit);
    }
  } else {
    out = clip(a * x + b * clip(y.template cast<T>(), y_limit), limit);
  }
}

}  // namespace lemmata
