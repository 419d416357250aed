#include "lemmata/numeric/kernels/cosines.hpp"

#include <cmath>
#include <vector>

#include "lemmata/numeric/kernels/scratch.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/numeric/kernels/cosines.cpp"
#include <hwy/foreach_target.h>
#include "lemmata/numeric/kernels/tile-inl.hpp"
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::kernels::HWY_NAMESPACE {

HWY_NOINLINE void scalar_cos(double* angles) {
  for (Index i = 0; i < kLanes; ++i) angles[i] = std::cos(angles[i]);
}

/// Highway's cosine is documented up to this angle, and is garbage beyond.
constexpr double kLargestVectorAngle = 39000;

template <bool InRange>
HWY_INLINE Vec cosine(Vec angle) {
  const Tag d;
  if constexpr (InRange) return hn::Cos(d, angle);
  HWY_ALIGN std::array<double, kLanes> lanes;
  hn::Store(angle, d, lanes.data());
  scalar_cos(lanes.data());
  return hn::Load(d, lanes.data());
}

/// Makes features one panel at a time. A panel is kTileRows consecutive features of each sample.
class PanelMaker {
 public:
  /// Panels may reach to row `rows`; what lies past the last feature is unspecified.
  PanelMaker(const CosineFeatures& features, Index rows)
      : features_(features),
        stride_(round_up(rows, kLanes)),
        basis_(stride_ * (features.points.rows + 1)) {
    const Index plain = features.plain.rows;
    const Index count = features.frequencies.rows;
    std::copy_n(features.phases, count, basis_.data() + plain);
    for (Index j = 0; j < features.points.rows; ++j) {
      std::copy_n(&features.frequencies(0, j), count, basis_.data() + (j + 1) * stride_ + plain);
    }
    in_range_ = largest_angle() <= kLargestVectorAngle;
  }

  void make(double* panel, Index top, Index first_sample, Index samples) const {
    if (features_.frequencies.rows == 0) return make_plain(panel, top, first_sample, samples);
    if (in_range_) {
      make_cosines<true>(panel, top, first_sample, samples);
    } else {
      make_cosines<false>(panel, top, first_sample, samples);
    }
    for (Index i = top; i < std::min(top + kTileRows, features_.plain.rows); ++i) {
      for (Index k = 0; k < samples; ++k) {
        panel[k * kTileRows + i - top] = features_.plain(i, first_sample + k);
      }
    }
  }

 private:
  [[nodiscard]] double largest_angle() const {
    const auto largest = [](const double* values, Index count, Index step) {
      double result = 0;
      for (Index i = 0; i < count; ++i) result = std::max(result, std::abs(values[i * step]));
      return result;
    };
    const ConstBlock& points = features_.points;
    double bound = largest(basis_.data(), stride_, 1);
    for (Index j = 0; j < points.rows; ++j) {
      bound += largest(&basis_[(j + 1) * stride_], stride_, 1) *
               largest(&points(j, 0), points.cols, points.stride);
    }
    return bound;
  }

  /// Whole vectors run on into the next sample's features, and only the last ones are padded.
  void make_plain(double* panel, Index top, Index first_sample, Index samples) const {
    const Tag d;
    const ConstBlock plain = features_.plain;
    const Index end = plain.stride * (plain.cols - 1) + plain.rows;
    for (Index i = 0; i < std::min(kTileRows, stride_ - top); i += kLanes) {
      for (Index k = 0; k < samples; ++k) {
        const Index from = top + i + (first_sample + k) * plain.stride;
        double* out = panel + k * kTileRows + i;
        if (from + kLanes <= end) {
          hn::Store(hn::LoadU(d, plain.data + from), d, out);
        } else {
          for (Index j = 0; j < kLanes; ++j) out[j] = from + j < end ? plain.data[from + j] : 0;
        }
      }
    }
  }

  // Angles first and cosines after: two short loops overlap better than one long chain.
  template <bool InRange>
  void make_cosines(double* panel, Index top, Index first_sample, Index samples) const {
    const Tag d;
    const ConstBlock points =
        features_.points.part(0, first_sample, features_.points.rows, samples);
    const double* amplitudes = features_.amplitudes + first_sample;
    for (Index i = top; i < std::min(top + kTileRows, stride_); i += kLanes) {
      double* out = panel + i - top;
      const double* basis = &basis_[i];
      for (Index k = 0; k < samples; ++k) {
        Vec angle = hn::LoadU(d, basis);
        for (Index j = 0; j < points.rows; ++j) {
          const Vec frequency = hn::LoadU(d, basis + (j + 1) * stride_);
          angle = hn::MulAdd(frequency, hn::Set(d, points(j, k)), angle);
        }
        hn::Store(angle, d, out + k * kTileRows);
      }
      for (Index k = 0; k < samples; ++k) {
        const Vec value = cosine<InRange>(hn::Load(d, out + k * kTileRows));
        hn::Store(hn::Mul(hn::Set(d, amplitudes[k]), value), d, out + k * kTileRows);
      }
    }
  }

  CosineFeatures features_;
  Index stride_;
  std::vector<double> basis_;  // The phases, then each coordinate of the frequencies.
  bool in_range_ = false;
};

void evaluate(const Block& out, const CosineFeatures& features) {
  constexpr Index kSamples = 64;
  const PanelMaker maker(features, out.rows);
  HWY_ALIGN std::array<double, kTileRows * kSamples> panel;
  for (Index first = 0; first < out.cols; first += kSamples) {
    const Index samples = std::min(kSamples, out.cols - first);
    for (Index top = 0; top < out.rows; top += kTileRows) {
      maker.make(panel.data(), top, first, samples);
      for (Index k = 0; k < samples; ++k) {
        std::copy_n(&panel[k * kTileRows], std::min(kTileRows, out.rows - top),
                    &out(top, first + k));
      }
    }
  }
}

/// next ← now − γ·next on the first `rows` rows of a panel.
void to_differences(double* next, const double* now, double gamma, Index rows, Index samples) {
  const Tag d;
  for (Index k = 0; k < samples * kTileRows; k += kTileRows) {
    for (Index i = k; i < k + rows; i += kLanes) {
      const Vec difference =
          hn::NegMulAdd(hn::Set(d, gamma), hn::Load(d, next + i), hn::Load(d, now + i));
      hn::Store(difference, d, next + i);
    }
  }
}

void td_means(const Block& out, const CosineFeatures& now, const CosineFeatures& next,
              const double* rewards, double gamma) {
  const PanelMaker now_maker(now, out.cols);
  const PanelMaker next_maker(next, out.cols);
  const Index packed_size = round_up(out.cols, kTileRows) * kBlockDepth;
  thread_local Scratch scratch;
  double* left = scratch.at_least(2 * packed_size);
  double* right = left + packed_size;

  for (Index first = 0; first < now.points.cols; first += kBlockDepth) {
    const Index depth = std::min(kBlockDepth, now.points.cols - first);
    for (Index top = 0; top < out.cols; top += kTileRows) {
      now_maker.make(left + top * depth, top, first, depth);
      next_maker.make(right + top * depth, top, first, depth);
      to_differences(right + top * depth, left + top * depth, gamma,
                     std::min(kTileRows, out.cols - top), depth);
    }
    const auto column = [&](Index j) {
      return right + (j - j % kTileRows) * depth + j % kTileRows;
    };
    for (Index k = 0; k < depth; ++k) column(out.rows)[k * kTileRows] = rewards[first + k];
    const auto right_at = [&](Index j) { return RightFactor{column(j), kTileRows, 1}; };
    add_packed_product(out, 1 / static_cast<double>(now.points.cols), left, right_at, depth);
  }
}

}  // namespace lemmata::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata::kernels {

HWY_EXPORT(evaluate);
HWY_EXPORT(td_means);

void evaluate_features(const Block& out, const CosineFeatures& features) {
  HWY_DYNAMIC_DISPATCH(evaluate)(out, features);
}

void add_td_means(const Block& out, const CosineFeatures& now, const CosineFeatures& next,
                  const double* rewards, double gamma) {
  HWY_DYNAMIC_DISPATCH(td_means)(out, now, next, rewards, gamma);
}

}  // namespace lemmata::kernels
#endif
