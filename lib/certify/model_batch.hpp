#pragma once

#include <vector>

#include "lemmata/certify/span_batch.hpp"
#include "lemmata/certify/taylor_model.hpp"

namespace lemmata {

/// A function φ of one number about a point x of an interval X, in each lane.
struct Expansion {
  SpanBatch point;
  std::array<SpanBatch, 3> coefficients;  ///< φ(x), φ′(x) and φ″(x)/2.
  SpanBatch third;  ///< φ‴ on X. It counts as defined only if φ, φ′ and φ″ are too.
};

/// The TaylorModels of one function on the boxes of a batch, with an enclosure of it on each.
///
/// A `set_` function takes operands that are settled, and are not this batch. All but the first two
/// leave the range to settle().
class ModelBatch {
 public:
  explicit ModelBatch(int variables);

  /// The number is the same throughout the box.
  void set_constant(const SpanBatch& number);
  /// Variable i, which has these bounded ranges.
  void set_variable(int i, const SpanBatch& ranges);
  /// a + sign·b, for a sign of 1 or −1.
  void set_sum(const ModelBatch& a, double sign, const ModelBatch& b);
  /// factor·a + shift, for numbers that are the same throughout the box.
  void set_affine(const ModelBatch& a, const SpanBatch& factor, const SpanBatch& shift);
  void set_product(const ModelBatch& a, const ModelBatch& b);
  /// φ(a), for an expansion on a's range. It overwrites the spare batches.
  void set_composition(const ModelBatch& a, const Expansion& phi, std::array<ModelBatch, 2>& spare);
  /// A function that is a in the lanes `first`, b in the lanes `second`, and in the others one or
  /// the other from point to point.
  void set_choice(const ModelBatch& a, LaneSet first, const ModelBatch& b, LaneSet second);

  /// Takes an enclosure of the function, and the variables that it depends on. The models narrow
  /// the enclosure, and it replaces those that are worse than it, or in the lanes `unknown`.
  void settle(const SpanBatch& range, unsigned uses, LaneSet unknown = 0);

  [[nodiscard]] const SpanBatch& range() const { return range_; }
  /// A point of each range, near the value at the middle of the box.
  [[nodiscard]] SpanBatch centre() const;
  /// `model` must have as many variables, or be new.
  void read(int lane, TaylorModel& model) const;

 private:
  using Roughness = std::array<std::uint16_t, kBatchSize>;

  void flatten(int lane, const Span& value);

  int variables_;
  std::vector<LaneRow> rows_;
  Roughness rough_{};
  SpanBatch range_{};
};

}  // namespace lemmata
