#include "lemmata/certify/model_batch.hpp"

#include <cstring>
#include <functional>
#include <tuple>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/certify/model_batch.cpp"
#include <hwy/foreach_target.h>
#include "lemmata/certify/model_rows-inl.hpp"
// clang-format on

#if HWY_ONCE
namespace lemmata {
namespace {

constexpr std::uint16_t kEveryVariable = (1U << kMostModelVariables) - 1;

/// A number, and a bound on its distance from each point of `x`.
std::pair<double, double> ball_around(const Span& x) {
  if (!(x.magnitude() < 0x1p500)) return {0, kInfinity};
  const double middle = x.midpoint();
  return {middle, std::max(middle - x.low, x.high - middle) * (1 + 0x1p-51)};
}

}  // namespace

HWY_EXPORT(sum_rows);
HWY_EXPORT(affine_rows);
HWY_EXPORT(product_rows);
HWY_EXPORT(lagrange_rows);
HWY_EXPORT(choice_rows);
HWY_EXPORT(narrow_by_rows);

ModelBatch::ModelBatch(int variables)
    : variables_(variables), rows_(ModelLayout{variables}.rows()) {}

void ModelBatch::set_constant(const SpanBatch& number) {
  const ModelLayout layout{variables_};
  std::memset(rows_.data(), 0, rows_.size() * sizeof(LaneRow));
  for (int lane = 0; lane < kBatchSize; ++lane) {
    std::tie(rows_[ModelLayout::kConstant][lane], rows_[layout.remainder()][lane]) =
        ball_around(number[lane]);
  }
  rough_ = {};
  range_ = number;
}

// The coordinate t_i is what makes this exact. It covers the range, and a little more.
void ModelBatch::set_variable(int i, const SpanBatch& ranges) {
  set_constant(ranges);
  std::swap(rows_[ModelLayout::linear(i)], rows_[ModelLayout{variables_}.remainder()]);
  rows_[ModelLayout::kLinearSize] = rows_[ModelLayout::linear(i)];
}

void ModelBatch::set_sum(const ModelBatch& a, double sign, const ModelBatch& b) {
  HWY_DYNAMIC_DISPATCH(sum_rows)({variables_}, rows_.data(), a.rows_.data(), sign, b.rows_.data());
  std::ranges::transform(a.rough_, b.rough_, rough_.begin(), std::bit_or<std::uint16_t>());
}

void ModelBatch::set_affine(const ModelBatch& a, const SpanBatch& factor, const SpanBatch& shift) {
  HWY_DYNAMIC_DISPATCH(affine_rows)({variables_}, rows_.data(), a.rows_.data(), factor, shift);
  rough_ = a.rough_;
}

void ModelBatch::set_product(const ModelBatch& a, const ModelBatch& b) {
  HWY_DYNAMIC_DISPATCH(product_rows)({variables_}, rows_.data(), a.rows_.data(), b.rows_.data());
  std::ranges::transform(a.rough_, b.rough_, rough_.begin(), std::bit_or<std::uint16_t>());
}

// With δ = a − x, φ(a) is φ(x) + δ·(φ′(x) + δ·φ″(x)/2) and Lagrange's remainder.
void ModelBatch::set_composition(const ModelBatch& a, const Expansion& phi,
                                 std::array<ModelBatch, 2>& spare) {
  auto& [offset, slope] = spare;
  offset.set_affine(a, SpanBatch::all(1), -phi.point);
  slope.set_affine(offset, phi.coefficients[2], phi.coefficients[1]);
  set_product(offset, slope);
  SpanBatch third = phi.third;
  third.set_each(kAllLanes & ~third.defined, [](int /*lane*/) { return Span::indeterminate(); });
  HWY_DYNAMIC_DISPATCH(lagrange_rows)
  ({variables_}, rows_.data(), a.rows_.data(), phi.coefficients[0], a.range_ - phi.point, third);
}

void ModelBatch::set_choice(const ModelBatch& a, LaneSet first, const ModelBatch& b,
                            LaneSet second) {
  HWY_DYNAMIC_DISPATCH(choice_rows)
  ({variables_}, rows_.data(), a.rows_.data(), first, b.rows_.data(), second);
  for (int lane = 0; lane < kBatchSize; ++lane) {
    rough_[lane] = has_lane(second, lane) ? b.rough_[lane] : kEveryVariable;
    if (has_lane(first, lane)) rough_[lane] = a.rough_[lane];
  }
}

void ModelBatch::settle(const SpanBatch& range, unsigned uses, LaneSet unknown) {
  range_ = range;
  const LaneSet useless =
      HWY_DYNAMIC_DISPATCH(narrow_by_rows)({variables_}, rows_.data(), range_, unknown);
  for (int lane = 0; useless >> lane != 0; ++lane) {
    if (!has_lane(useless, lane)) continue;
    flatten(lane, range_[lane]);
    rough_[lane] = range_[lane].is_point() ? 0 : kEveryVariable;
  }
  for (std::uint16_t& rough : rough_) rough &= uses;
}

void ModelBatch::flatten(int lane, const Span& value) {
  for (LaneRow& row : rows_) row[lane] = 0;
  std::tie(rows_[ModelLayout::kConstant][lane], rows_[ModelLayout{variables_}.remainder()][lane]) =
      ball_around(value);
}

SpanBatch ModelBatch::centre() const {
  SpanBatch points{.defined = kAllLanes};
  for (int lane = 0; lane < kBatchSize; ++lane) {
    points.low[lane] = points.high[lane] =
        std::clamp(rows_[ModelLayout::kConstant][lane], range_.low[lane], range_.high[lane]);
  }
  return points;
}

void ModelBatch::read(int lane, TaylorModel& model) const {
  const ModelLayout layout{variables_};
  model.variables = variables_;
  model.constant = rows_[ModelLayout::kConstant][lane];
  // Halving a coefficient is exact unless it underflows.
  model.remainder = rows_[layout.remainder()][lane] + 0x1p-1000;
  model.rough = has_lane(range_.defined, lane) ? rough_[lane] : kEveryVariable;
  for (int i = 0; i < variables_; ++i) {
    model.linear[i] = rows_[ModelLayout::linear(i)][lane];
    model.remainder_slopes[i] = rows_[layout.remainder_slope(i)][lane] + 0x1p-1000;
    model.quadratic[i][i] = rows_[layout.quadratic(i, i)][lane];
    for (int j = 0; j < i; ++j)
      model.quadratic[i][j] = model.quadratic[j][i] = rows_[layout.quadratic(i, j)][lane] / 2;
  }
}

}  // namespace lemmata
#endif
