#pragma once

#include <array>

#include "lemmata/numeric/kernels/blend.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata {

inline constexpr double kNoLimit = std::numeric_limits<double>::infinity();

template <class Values, class T>
auto clip(const Values& values, const T& limit) {
  return values.cwiseMax(T(-limit)).cwiseMin(limit);
}

/// x ← limit·tanh(x/limit) for each entry of a block whose columns are contiguous.
template <class Values, class T>
void saturate(Values& values, const T& limit) {
  for (Index k = 0; k < values.cols(); ++k) {
    if constexpr (Fast<T>) {
      kernels::saturate(values.col(k).data(), values.rows(), limit);
    } else {
      for (T& x : values.col(k)) x = limit * tanh(x / limit);
    }
  }
}

/// Writes a weighted sum of clipped columns into a column. A step of a rollout is a few of these.
/// Columns are contiguous, have one length, and last until write(). A column may hold doubles.
/// Only the first term may be the output itself.
template <class T>
class Blend {
 public:
  template <class Column>
  explicit Blend(Column out) : out_(out.data(), out.size()), sum_(Vector<T>::Zero(out.size())) {}

  template <class Column>
  void add(const T& factor, const Column& values, const T& limit = T(kNoLimit)) {
    sum_ += factor * clip(values.template cast<T>(), limit);
  }

  /// Needs at least one term.
  void write(const T& limit = T(kNoLimit)) { out_ = clip(sum_, limit); }

 private:
  Eigen::Map<Vector<T>> out_;
  Vector<T> sum_;
};

/// The tuned body gathers several terms for each pass over the rows.
template <>
class Blend<double> {
 public:
  template <class Column>
  explicit Blend(Column out) : out_(out.data()), rows_(out.size()) {}

  template <class Column>
  void add(double factor, const Column& values, double limit = kNoLimit) {
    if (count_ == kernels::kMostBlendTerms) {
      write();
      terms_[0] = {1, out_, kNoLimit};
      count_ = 1;
    }
    terms_[count_++] = {factor, values.data(), limit};
  }

  void write(double limit = kNoLimit) { kernels::blend(out_, rows_, terms_.data(), count_, limit); }

 private:
  double* out_;
  Index rows_;
  Index count_ = 0;
  std::array<kernels::BlendTerm, kernels::kMostBlendTerms> terms_;
};

}  // namespace lemmata
