#pragma once

// GCC 12 raises this inside small_vector for correct code.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif
#include <boost/container/small_vector.hpp>
#pragma GCC diagnostic pop

#include "lemmata/language/core/shape.hpp"

namespace lemmata::language {

/// A matrix of the scalar S, row after row. One of 1 × 1 is a number or a truth value.
template <class S>
struct Value {
  int rows = 1;
  int cols = 1;
  Axes axes;
  boost::container::small_vector<S, 1> entries;

  Value() = default;
  Value(S scalar) { entries.push_back(std::move(scalar)); }
  Value(int row_count, int col_count, const S& fill, Axes directions = kMatrixAxes)
      : rows(row_count),
        cols(col_count),
        axes(directions),
        entries(static_cast<std::size_t>(row_count) * col_count, fill) {}

  [[nodiscard]] int size() const { return rows * cols; }
  [[nodiscard]] bool is_scalar() const { return rows == 1 && cols == 1; }
  [[nodiscard]] bool is_line() const { return rows == 1 || cols == 1; }
  [[nodiscard]] Shape shape() const { return {axes, rows, cols}; }
  S& operator()(std::ptrdiff_t i, std::ptrdiff_t j) { return entries[i * cols + j]; }
  const S& operator()(std::ptrdiff_t i, std::ptrdiff_t j) const { return entries[i * cols + j]; }

  /// The same shape, with `function` of each entry.
  template <class Function>
  [[nodiscard]] auto map(const Function& function) const {
    Value<decltype(function(entries[0]))> result;
    result.rows = rows;
    result.cols = cols;
    result.axes = axes;
    result.entries.reserve(entries.size());
    for (const S& entry : entries) result.entries.push_back(function(entry));
    return result;
  }
};

}  // namespace lemmata::language
