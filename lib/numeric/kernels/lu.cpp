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

/// y −= a · x, for a few columns.
HWY_INLINE void subtract_product(double* y, const ConstBlock& a, const double* x) {
  const Tag d;
  Index i = 0;
  for (; i + kLanes <= a.rows; i += kLanes) {
    Vec rest = hn::LoadU(d, y + i);
#pragma GCC unroll 8
    for (Index k = 0; k < a.cols; ++k) {
      rest = hn::NegMulAdd(hn::Set(d, x[k]), hn::LoadU(d, &a(i, k)), rest);
    }
    hn::StoreU(rest, d, y + i);
  }
  for (; i < a.rows; ++i) {
    double rest = y[i];
    for (Index k = 0; k < a.cols; ++k) rest -= x[k] * a(i, k);
    y[i] = rest;
  }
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
  for (; i + kLanes <= count; i += kLanes) {
    even = hn::MulAdd(hn::LoadU(d, x + i), hn::LoadU(d, y + i), even);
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

enum class Triangle { kUnitLower, kUpper };

/// x ← T⁻¹x or T⁻ᵀx, for a triangle T of at most kLeaf rows.
template <Triangle Which, bool Transposed = false>
HWY_INLINE void solve_leaf(const ConstBlock& lu, double* x) {
  constexpr bool kDownward = (Which == Triangle::kUnitLower) != Transposed;
  const auto row = [](Index step) { return kDownward ? step : kLeaf - 1 - step; };
  std::array<double, kLeaf> solved{};
#pragma GCC unroll 8
  for (Index step = 0; step < kLeaf; ++step) {
    const Index i = row(step);
    if (i >= lu.rows) continue;
    double rest = x[i];
#pragma GCC unroll 8
    for (Index earlier = 0; earlier < step; ++earlier) {
      const Index k = row(earlier);
      if (k < lu.rows) rest -= (Transposed ? lu(k, i) : lu(i, k)) * solved[k];
    }
    x[i] = solved[i] = Which == Triangle::kUpper ? rest / lu(i, i) : rest;
  }
}

/// b ← T⁻¹b, for a triangle T of `lu`.
template <Triangle Which>
void substitute(const ConstBlock& lu, const Block& b) {
  if (lu.rows <= kLeaf) {
    for (Index j = 0; j < b.cols; ++j) solve_leaf<Which>(lu, &b(0, j));
    return;
  }
  struct Rows {
    Index from;
    Index count;
  };
  Rows first{0, split_point(lu.rows)};
  Rows second{first.count, lu.rows - first.count};
  if (Which == Triangle::kUpper) std::swap(first, second);
  const auto of_lu = [&](Rows i, Rows j) { return lu.part(i.from, j.from, i.count, j.count); };
  const auto of_b = [&](Rows i) { return b.part(i.from, 0, i.count, b.cols); };
  substitute<Which>(of_lu(first, first), of_b(first));
  add_product(of_b(second), -1, of_lu(second, first), of_b(first));
  substitute<Which>(of_lu(second, second), of_b(second));
}

/// The index of the first entry of the largest size.
HWY_INLINE Index largest_entry(const double* x, Index count) {
  Index best = 0;
  double largest = std::abs(x[0]);
  for (Index i = 1; i < count; ++i) {
    if (std::abs(x[i]) > largest) [[unlikely]] {
      largest = std::abs(x[i]);
      best = i;
    }
  }
  return best;
}

void factor_leaf(const Block& a, Index* pivots) {
  const Tag d;
  for (Index k = 0; k < a.cols; ++k) {
    pivots[k] = k + largest_entry(&a(k, k), a.rows - k);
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
    for (Index j = k + 1; j < a.cols; ++j) {
      const double factor = a(k, j);
      subtract_product(&a(k, j) + 1, {below, count, 1, 0}, &factor);
    }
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
  substitute<Triangle::kUnitLower>(a.part(0, 0, first, first), upper_right);
  add_product(lower_right, -1, lower_left, upper_right);
  factor(lower_right, pivots + first);
  swap_rows(lower_left, pivots + first, rest);
  for (Index k = first; k < a.cols; ++k) pivots[k] += first;
}

/// x ← T⁻¹x or T⁻ᵀx, kLeaf columns at a time. Either way it reads down the columns.
template <Triangle Which, bool Transposed>
void substitute_one(const ConstBlock& lu, double* x) {
  constexpr bool kLower = Which == Triangle::kUnitLower;
  const Index n = lu.rows;
  for (Index done = 0; done < n; done += kLeaf) {
    const Index k = kLower != Transposed ? done : round_up(n, kLeaf) - kLeaf - done;
    const Index width = std::min(kLeaf, n - k);
    const Index top = kLower ? k + width : 0;
    const ConstBlock off_diagonal = lu.part(top, k, kLower ? n - top : k, width);
    for (Index j = 0; Transposed && j < width; ++j) {
      x[k + j] -= dot(&off_diagonal(0, j), x + top, off_diagonal.rows);
    }
    solve_leaf<Which, Transposed>(lu.part(k, k, width, width), x + k);
    if (!Transposed) subtract_product(x + top, off_diagonal, x + k);
  }
}

void solve(const ConstBlock& lu, const Block& b) {
  if (b.cols == 1) {
    substitute_one<Triangle::kUnitLower, false>(lu, b.data);
    substitute_one<Triangle::kUpper, false>(lu, b.data);
  } else {
    substitute<Triangle::kUnitLower>(lu, b);
    substitute<Triangle::kUpper>(lu, b);
  }
}

void solve_transposed(const ConstBlock& lu, double* x) {
  substitute_one<Triangle::kUpper, true>(lu, x);
  substitute_one<Triangle::kUnitLower, true>(lu, x);
}

}  // namespace lemmata::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata::kernels {

HWY_EXPORT(factor);
HWY_EXPORT(solve);
HWY_EXPORT(solve_transposed);

void factor_lu(const Block& a, Index* pivots) { HWY_DYNAMIC_DISPATCH(factor)(a, pivots); }

void solve_lu(const ConstBlock& lu, const Block& b) { HWY_DYNAMIC_DISPATCH(solve)(lu, b); }

void solve_lu_transposed(const ConstBlock& lu, double* x) {
  HWY_DYNAMIC_DISPATCH(solve_transposed)(lu, x);
}

}  // namespace lemmata::kernels
#endif
