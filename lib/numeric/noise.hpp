#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lemmata/numeric/matrix.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata {

/// Standard normal deviates in bulk, for simulations whose time goes into drawing them.
///
/// They come from the generator of Stream, but have single precision and a size of at most 6.56,
/// which cuts off a probability of 6e-11. Both tiers are given the same ones.
class Noise {
 public:
  explicit Noise(Stream stream) : key_{stream.word(), stream.word()} {}

  /// Fresh deviates. The view lasts until the next call.
  Eigen::Map<const Matrix<double>> normals(Index rows, Index cols) {
    const auto count = static_cast<std::size_t>(rows * cols);
    if (count > buffer_.size() - used_) refill(count);
    used_ += count;
    return {buffer_.data() + used_ - count, rows, cols};
  }

 private:
  /// Drops what is left, and draws at least `count`.
  void refill(std::size_t count);

  std::array<std::uint64_t, 2> key_;
  std::uint64_t counter_ = 0;
  std::vector<double> buffer_;
  std::size_t used_ = 0;
};

}  // namespace lemmata
