#pragma once

// GCC 12 raises this inside small_vector for correct code.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif
#include <boost/container/small_vector.hpp>
#pragma GCC diagnostic pop

namespace lemmata::language {

/// What a value's shape says. An empty sum or product never evaluates its terms, so it is held as a
/// number even if they are matrices, and what is made from it inherits the doubt.
enum class Extent {
  kKnown,
  kIdentity,  ///< The number may stand for that multiple of an identity.
  kZero,      ///< The number is 0, and may stand for a matrix of any shape.
  kUnknown,   ///< The true value may have more entries, or fewer.
};

/// After a function of each entry.
constexpr Extent entrywise(Extent a) { return a == Extent::kKnown ? a : Extent::kUnknown; }

/// After a function of a square matrix.
constexpr Extent as_square(Extent a) { return a == Extent::kZero ? Extent::kIdentity : a; }

/// A matrix of the scalar S, row after row. One of 1 × 1 is a number or a truth value.
template <class S>
struct Value {
  int rows = 1;
  int cols = 1;
  /// A single row has a vector's norms if it came from a vector or from A[i, :].
  bool is_vector = false;
  Extent extent = Extent::kKnown;
  boost::container::small_vector<S, 1> entries;

  Value() = default;
  Value(S scalar) { entries.push_back(std::move(scalar)); }
  Value(int row_count, int col_count, const S& fill, bool vector = false)
      : rows(row_count),
        cols(col_count),
        is_vector(vector),
        entries(static_cast<std::size_t>(row_count) * col_count, fill) {}

  [[nodiscard]] int size() const { return rows * cols; }
  [[nodiscard]] bool is_scalar() const { return rows == 1 && cols == 1; }
  [[nodiscard]] bool is_line() const { return rows == 1 || cols == 1; }
  S& operator()(int i, int j) { return entries[i * cols + j]; }
  const S& operator()(int i, int j) const { return entries[i * cols + j]; }

  /// The same shape, with `function` of each entry.
  template <class Function>
  [[nodiscard]] auto map(const Function& function) const {
    Value<decltype(function(entries[0]))> result;
    result.rows = rows;
    result.cols = cols;
    result.is_vector = is_vector;
    result.entries.reserve(entries.size());
    for (const S& entry : entries) result.entries.push_back(function(entry));
    return result;
  }
};

}  // namespace lemmata::language
