#include "lemmata/numeric/kernels/lu.hpp"

#include <cmath>
#include <utility>

#include "lemmata/numeric/kernels/product.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/numeric/kernels/lu.cpp"
#include <hwy/foreach_target.h>
#include "lemmata/numeric/kernels/tile-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::kernels::HWY_NAMESPACE {

/// The recursions end at this many columns, and split at a multiple of it.
constexpr Index kLeaf = 8;

Index split_point(Index n) { return round_up(n / 2, kLeaf); }

/// y −= factor · x
HWY_INLINE void subtract_multiple(double* y, double factor, const double* x, Index count) {
  const Tag d;
  Index i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    hn::StoreU(hn::NegMulAdd(hn::Set(d, factor), hn::LoadU(d, x + i), hn::LoadU(d, y + i)), d,
               y + i);
  }
  for (; i < count; ++i) y[i] -= factor * x[i];
}

HWY_INLINE double dot(const double* x, const double* y, Index count) {
  const Tag d;
  Vec even = hn::Zero(d);
  Vec odd = hn::Zero(d);
  Index i = 0;
  for (; i + 2 * kLanes <= count; i += 2 * kLanes) {
    even = hn::MulAdd(hn::LoadU(d, x + i), hn::LoadU(d, y + i), even);
    odd = hn::MulAdd(hn::LoadU(d, x + i + kLanes), hn::LoadU(d, y + i + kLanes), odd);
  }
  double sum = hn::GetLane(hn::SumOfLanes(d, hn::Add(even, odd)));
  for (; i < count; ++i) sum += x[i] * y[i];
  return sum;
}

void swap_rows(const Block& a, const Index* pivots, Index count) {
  for (Index j = 0; j < a.cols; ++j) {
    for (Index k = 0; k < count; ++k) std::swap(a(k, j), a(pivots[k], j));
  }
}

/// b ← L⁻¹b, for the unit lower triangle L of `lu`. Its size is a multiple of kLeaf.
void eliminate(const ConstBlock& lu, const Block& b) {
  if (lu.rows == kLeaf) {
    for (Index j = 0; j < b.cols; ++j) {
      std::array<double, kLeaf> x;
#pragma GCC unroll 8
      for (Index i = 0; i < kLeaf; ++i) {
        x[i] = b(i, j);
#pragma GCC unroll 8
        for (Index k = 0; k < i; ++k) x[i] -= lu(i, k) * x[k];
        b(i, j) = x[i];
      }
    }
    return;
  }
  const Index first = split_point(lu.rows);
  const Index rest = lu.rows - first;
  const Block upper = b.part(0, 0, first, b.cols);
  const Block lower = b.part(first, 0, rest, b.cols);
  eliminate(lu.part(0, 0, first, first), upper);
  add_product(lower, -1, lu.part(first, 0, rest, first), upper);
  eliminate(lu.part(first, first, rest, rest), lower);
}

void factor_leaf(const Block& a, Index* pivots) {
  const Tag d;
  for (Index k = 0; k < a.cols; ++k) {
    const auto smaller = [](double x, double y) { return std::abs(x) < std::abs(y); };
    pivots[k] = std::max_element(&a(k, k), &a(0, k) + a.rows, smaller) - &a(0, k);
    for (Index j = 0; j < a.cols; ++j) std::swap(a(k, j), a(pivots[k], j));
    const double pivot = a(k, k);
    if (pivot == 0) continue;
    double* below = &a(k, k) + 1;
    const Index count = a.rows - k - 1;
    Index i = 0;
    for (; i + kLanes <= count; i += kLanes) {
      hn::StoreU(hn::Div(hn::LoadU(d, below + i), hn::Set(d, pivot)), d, below + i);
    }
    for (; i < count; ++i) below[i] /= pivot;
    for (Index j = k + 1; j < a.cols; ++j) subtract_multiple(&a(k, j) + 1, a(k, j), below, count);
  }
}

/// `a` has at least as many rows as columns.
void factor(const Block& a, Index* pivots) {
  if (a.cols <= kLeaf) return factor_leaf(a, pivots);
  const Index first = split_point(a.cols);
  const Index rest = a.cols - first;
  const Block lower_left = a.part(first, 0, a.rows - first, first);
  const Block upper_right = a.part(0, first, first, rest);
  const Block lower_right = a.part(first, first, a.rows - first, rest);

  factor(a.part(0, 0, a.rows, first), pivots);
  swap_rows(a.part(0, first, a.rows, rest), pivots, first);
  eliminate(a.part(0, 0, first, first), upper_right);
  add_product(lower_right, -1, lower_left, upper_right);
  factor(lower_right, pivots + first);
  swap_rows(lower_left, pivots + first, rest);
  for (Index k = first; k < a.cols; ++k) pivots[k] += first;
}

void solve(const ConstBlock& lu, double* x) {
  const Index n = lu.rows;
  for (Index k = 0; k < n; ++k) subtract_multiple(x + k + 1, x[k], &lu(k, k) + 1, n - k - 1);
  for (Index k = n - 1; k >= 0; --k) {
    x[k] /= lu(k, k);
    subtract_multiple(x, x[k], &lu(0, k), k);
  }
}

void solve_transposed(const ConstBlock& lu, double* x) {
  const Index n = lu.rows;
  for (Index k = 0; k < n; ++k) x[k] = (x[k] - dot(&lu(0, k), x, k)) / lu(k, k);
  for (Index k = n - 1; k >= 0; --k) x[k] -= dot(&lu(k, k) + 1, x + k + 1, n - k - 1);
}

}  // namespace lemmata::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata::kernels {

HWY_EXPORT(factor);
HWY_EXPORT(solve);
HWY_EXPORT(solve_transposed);

void factor_lu(const Block& a, Index* pivots) { HWY_DYNAMIC_DISPATCH(factor)(a, pivots); }

void solve_lu(const ConstBlock& lu, double* x) { HWY_DYNAMIC_DISPATCH(solve)(lu, x); }

void solve_lu_transposed(const ConstBlock& lu, double* x) {
  HWY_DYNAMIC_DISPATCH(solve_transposed)(lu, x);
}

}  // namespace lemmata::kernels
#endif
