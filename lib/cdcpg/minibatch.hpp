#pragma once

#include "lemmata/numeric/matrix.hpp"

namespace lemmata::cdcpg {

/// One of the parts into which an incremental critic splits its samples. It takes every k-th row,
/// since the rows are sorted by time.
struct Minibatch {
  Index number;
  Index parts;

  static Index parts_of(Index samples, Index size) { return max<Index>(samples / size, 1); }

  template <class T>
  [[nodiscard]] Matrix<T> of(const Matrix<T>& values) const {
    Matrix<T> rows((values.rows() - number + parts - 1) / parts, values.cols());
    for (Index k = 0; k < rows.rows(); ++k) rows.row(k) = values.row(number + k * parts);
    return rows;
  }
};

}  // namespace lemmata::cdcpg
