// The arithmetic of Taylor models on vector lanes. Highway includes this once for each target.
// docs/intervals.md derives the remainders, in which p is a polynomial and r its remainder.

#if defined(LEMMATA_MODEL_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEMMATA_MODEL_ROWS_INL
#undef LEMMATA_MODEL_ROWS_INL
#else
#define LEMMATA_MODEL_ROWS_INL
#endif

#include "lemmata/certify/batch-inl.hpp"
#include "lemmata/certify/model_layout.hpp"

HWY_BEFORE_NAMESPACE();
namespace lemmata::HWY_NAMESPACE {

using Layout = ModelLayout;

/// The lanes from `at` on of a model's rows.
template <class Row>
struct ModelLanes {
  Row* rows;
  int at;

  HWY_INLINE Vec operator[](int row) const { return load(rows[row], at); }
  HWY_INLINE void set(int row, Vec x) const { store(x, rows[row], at); }
  /// Of |p|.
  [[nodiscard]] HWY_INLINE Vec size() const {
    return hn::Abs((*this)[Layout::kConstant]) + variation();
  }
  /// Of |p − p(0)|.
  [[nodiscard]] HWY_INLINE Vec variation() const {
    return (*this)[Layout::kLinearSize] + (*this)[Layout::kQuadraticSize];
  }
  /// Of |∂p/∂t_i|.
  [[nodiscard]] HWY_INLINE Vec steepness(Layout layout, int i) const {
    return hn::Abs((*this)[Layout::linear(i)]) + (*this)[layout.quadratic_slope(i)];
  }
};
using Operand = ModelLanes<const LaneRow>;
using Result = ModelLanes<LaneRow>;

/// Above a sum of products of sizes, which was rounded to `x`.
HWY_INLINE Vec inflated(Vec x) { return x * all(1 + 0x1p-40) + all(0x1p-500); }

/// What rounding the coefficients does to a polynomial, or to its slope, whose terms had this size.
HWY_INLINE Vec rounding_of(Vec size) { return size * all(0x1p-49); }

/// Sets each coefficient to `linear(i)` or `quadratic(row, i, j)`, and then the sizes.
template <class Linear, class Quadratic>
HWY_INLINE void set_terms(Layout layout, Result out, const Linear& linear,
                          const Quadratic& quadratic) {
  Vec linear_size = all(0);
  Vec quadratic_size = all(0);
  int row = layout.quadratic(0, 0);
  for (int i = 0; i < layout.variables; ++i) {
    const Vec slope = linear(i);
    out.set(Layout::linear(i), slope);
    linear_size += hn::Abs(slope);
    Vec mixed_size = all(0);
    for (int j = 0; j < i; ++j, ++row) {
      const Vec mixed = quadratic(row, i, j);
      out.set(row, mixed);
      mixed_size += hn::Abs(mixed);
      out.set(layout.quadratic_slope(j), out[layout.quadratic_slope(j)] + hn::Abs(mixed));
    }
    const Vec square = quadratic(row, i, i);
    out.set(row++, square);
    quadratic_size += mixed_size + hn::Abs(square);
    out.set(layout.quadratic_slope(i), mixed_size + hn::Abs(square + square));
  }
  out.set(Layout::kLinearSize, linear_size);
  out.set(Layout::kQuadraticSize, quadratic_size);
}

/// Sets each coefficient to `entry(row)`.
template <class Entry>
HWY_INLINE void set_entrywise(Layout layout, Result out, const Entry& entry) {
  out.set(Layout::kConstant, entry(Layout::kConstant));
  set_terms(
      layout, out, [&](int i) HWY_ATTR { return entry(Layout::linear(i)); },
      [&](int row, int /*i*/, int /*j*/) HWY_ATTR { return entry(row); });
}

inline void sum_rows(Layout layout, LaneRow* result, const LaneRow* first, double sign,
                     const LaneRow* second) {
  for (int at = 0; at < kBatchSize; at += vector_width()) {
    const Result out{result, at};
    const Operand a{first, at};
    const Operand b{second, at};
    set_entrywise(layout, out, [&](int row) HWY_ATTR { return a[row] + all(sign) * b[row]; });
    const Vec rounding = rounding_of(out.size());
    for (int row = layout.remainder_slope(0); row <= layout.remainder(); ++row)
      out.set(row, inflated(a[row] + b[row] + rounding));
  }
}

/// Sets `radius` to the distance from the number returned to the further end, but for its rounding.
HWY_INLINE Vec middle_of(const SpanBatch& x, int at, Vec& radius) {
  const Vec middle = (load(x.low, at) + load(x.high, at)) * all(0.5);
  const Vec up = load(x.high, at) - middle;
  const Vec down = middle - load(x.low, at);
  radius = hn::IfThenElse(up < down, down, up);
  return middle;
}

inline void affine_rows(Layout layout, LaneRow* result, const LaneRow* operand,
                        const SpanBatch& factor, const SpanBatch& shift) {
  for (int at = 0; at < kBatchSize; at += vector_width()) {
    const Result out{result, at};
    const Operand a{operand, at};
    Vec factor_radius = all(0);
    Vec shift_radius = all(0);
    const Vec times = middle_of(factor, at, factor_radius);
    const Vec plus = middle_of(shift, at, shift_radius);
    set_entrywise(layout, out, [&](int row) HWY_ATTR { return times * a[row]; });
    out.set(Layout::kConstant, out[Layout::kConstant] + plus);
    const Vec largest = hn::Abs(times) + factor_radius;
    const Vec rounding = rounding_of(largest * a.size() + hn::Abs(plus));
    for (int i = 0; i < layout.variables; ++i) {
      const int row = layout.remainder_slope(i);
      out.set(row, inflated(largest * a[row] + factor_radius * a.steepness(layout, i) + rounding));
    }
    out.set(layout.remainder(), inflated(largest * a[layout.remainder()] +
                                         factor_radius * a.size() + shift_radius + rounding));
  }
}

/// The remainder of (p + r)(q + s) is r(q + s) + ps, and the terms of pq of degree 3 and 4.
inline void product_rows(Layout layout, LaneRow* result, const LaneRow* first,
                         const LaneRow* second) {
  for (int at = 0; at < kBatchSize; at += vector_width()) {
    const Result out{result, at};
    const Operand a{first, at};
    const Operand b{second, at};
    const Vec a0 = a[Layout::kConstant];
    const Vec b0 = b[Layout::kConstant];
    const auto scaled = [&](int row) HWY_ATTR { return a0 * b[row] + b0 * a[row]; };
    out.set(Layout::kConstant, a0 * b0);
    set_terms(
        layout, out, [&](int i) HWY_ATTR { return scaled(Layout::linear(i)); },
        [&](int row, int i, int j) HWY_ATTR {
          const Vec one = a[Layout::linear(i)] * b[Layout::linear(j)];
          return scaled(row) + (i == j ? one : one + a[Layout::linear(j)] * b[Layout::linear(i)]);
        });

    const Vec r = a[layout.remainder()];
    const Vec s = b[layout.remainder()];
    const Vec a_size = a.size();
    const Vec b_most = b.size() + s;
    const Vec a_quadratic = a[Layout::kQuadraticSize];
    const Vec b_quadratic = b[Layout::kQuadraticSize];
    const Vec a_variation = a.variation();
    const Vec b_variation = b.variation();
    const Vec rounding = rounding_of(a_size * b.size());
    for (int i = 0; i < layout.variables; ++i) {
      const int row = layout.remainder_slope(i);
      const Vec cut_off =
          hn::Abs(a[Layout::linear(i)]) * b_quadratic +
          hn::Abs(b[Layout::linear(i)]) * a_quadratic +
          (a[layout.quadratic_slope(i)] * b_variation + b[layout.quadratic_slope(i)] * a_variation);
      const Vec carried = a[row] * b_most + r * (b.steepness(layout, i) + b[row]) +
                          (a.steepness(layout, i) * s + a_size * b[row]);
      out.set(row, inflated(cut_off + carried + rounding));
    }
    const Vec cut_off = a[Layout::kLinearSize] * b_quadratic + a_quadratic * b_variation;
    out.set(layout.remainder(), inflated(cut_off + r * b_most + a_size * s + rounding));
  }
}

/// Adds value + ρ(a) to the result, where |ρ| ≤ third·D³/6, |ρ′| ≤ third·D²/2, and D is the size of
/// `offset`.
inline void lagrange_rows(Layout layout, LaneRow* result, const LaneRow* operand,
                          const SpanBatch& value, const SpanBatch& offset, const SpanBatch& third) {
  for (int at = 0; at < kBatchSize; at += vector_width()) {
    const Result out{result, at};
    const Operand a{operand, at};
    const auto magnitude = [at](const SpanBatch& x) HWY_ATTR {
      return hn::Max(hn::Abs(load(x.low, at)), hn::Abs(load(x.high, at)));
    };
    const Vec reach = magnitude(offset);
    const Vec slope = above(above(magnitude(third) * reach) * reach) * all(0.5);
    for (int i = 0; i < layout.variables; ++i) {
      const int row = layout.remainder_slope(i);
      out.set(row, inflated(out[row] + slope * (a.steepness(layout, i) + a[row])));
    }
    Vec radius = all(0);
    const Vec constant = out[Layout::kConstant] + middle_of(value, at, radius);
    out.set(Layout::kConstant, constant);
    out.set(layout.remainder(), inflated(out[layout.remainder()] + slope * reach / all(3) + radius +
                                         rounding_of(hn::Abs(constant))));
  }
}

/// In the open lanes it takes the mean of the polynomials, which is within half their difference of
/// each.
inline void choice_rows(Layout layout, LaneRow* result, const LaneRow* first, LaneSet in_first,
                        const LaneRow* second, LaneSet in_second) {
  for (int at = 0; at < kBatchSize; at += vector_width()) {
    const Result out{result, at};
    const Operand a{first, at};
    const Operand b{second, at};
    const Mask is_first = mask_of(in_first, at);
    const Mask is_second = mask_of(in_second, at);
    const auto pick = [&](int row, Vec open) HWY_ATTR {
      return hn::IfThenElse(is_first, a[row], hn::IfThenElse(is_second, b[row], open));
    };
    Vec difference = all(0);
    set_entrywise(layout, out, [&](int row) HWY_ATTR {
      difference += hn::Abs(a[row] - b[row]);
      return pick(row, (a[row] + b[row]) * all(0.5));
    });
    const Vec apart = difference * all(0.5) + rounding_of(out.size());
    // The remainder of a settled model is never NaN.
    for (int row = layout.remainder_slope(0); row <= layout.remainder(); ++row)
      out.set(row, pick(row, inflated(hn::IfThenElse(a[row] < b[row], b[row], a[row]) + apart)));
  }
}

/// Narrows `range` by the models outside `unknown`. Returns the lanes in which the model is no use.
inline LaneSet narrow_by_rows(Layout layout, const LaneRow* model, SpanBatch& range,
                              LaneSet unknown) {
  LaneSet useless = 0;
  for (int at = 0; at < kBatchSize; at += vector_width()) {
    const Operand a{model, at};
    const Vec low = load(range.low, at);
    const Vec high = load(range.high, at);
    const Vec remainder = a[layout.remainder()];
    const Vec radius = inflated(a.variation() + remainder);
    const Vec least = hn::Max(low, below(a[Layout::kConstant] - radius));
    const Vec most = hn::Min(high, above(a[Layout::kConstant] + radius));
    // The two can be disjoint where the function is defined nowhere.
    const Mask usable = hn::AndNot(mask_of(unknown, at),
                                   hn::And(a.size() + remainder < all(0x1p500), least <= most));
    store(hn::IfThenElse(usable, least, low), range.low, at);
    store(hn::IfThenElse(usable, most, high), range.high, at);
    useless |= lanes_of(hn::Not(hn::And(usable, remainder + remainder <= high - low)), at);
  }
  return useless;
}

}  // namespace lemmata::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
