#pragma once

#include <cstddef>
#include <type_traits>

namespace lemmata::kernels {

using Index = std::ptrdiff_t;

/// Part of a column-major matrix that someone else owns. The kernels take these rather than Eigen
/// types, whose inline functions must not be compiled for one instruction set and run on another.
template <class Entry>
struct BlockOf {
  Entry* data;
  Index rows;
  Index cols;
  Index stride;

  Entry& operator()(Index row, Index col) const { return data[row + col * stride]; }

  [[nodiscard]] BlockOf part(Index row, Index col, Index part_rows, Index part_cols) const {
    return {data + row + col * stride, part_rows, part_cols, stride};
  }

  operator BlockOf<const Entry>() const { return {data, rows, cols, stride}; }
};

using Block = BlockOf<double>;
using ConstBlock = BlockOf<const double>;

/// The whole of a column-major Eigen matrix or vector.
template <class Dense>
auto block_of(Dense& matrix) {
  using Entry = std::remove_pointer_t<decltype(matrix.data())>;
  return BlockOf<Entry>{matrix.data(), matrix.rows(), matrix.cols(), matrix.outerStride()};
}

}  // namespace lemmata::kernels
