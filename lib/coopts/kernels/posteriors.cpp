#include "lemmata/coopts/kernels/posteriors.hpp"

#include <array>
#include <limits>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/coopts/kernels/posteriors.cpp"
#include <hwy/foreach_target.h>
#include "lemmata/numeric/kernels/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::kernels::HWY_NAMESPACE {

/// For a = L·D·Lᵀ, leaves L·D in the lower triangle of `a`, and sets root = σ·L⁻ᵀ·D^(−½).
template <Index Size>
HWY_INLINE void factorize(const Lanes<Size>& a, const Lanes<Size>& root, double sigma) {
  const Index d = a.d();
  for (Index j = 0; j < d; ++j) {
    for (Index i = 0; i < d; ++i) root.set(i, j, all(i == j ? sigma : 0));
  }
  for (Index j = 0; j < d; ++j) {
    const Vec inverse_pivot = all(1) / a(j, j);
    for (Index k = j + 1; k < d; ++k) {
      const Vec multiplier = a(k, j) * inverse_pivot;
      for (Index i = k; i < d; ++i) a.set(i, k, hn::NegMulAdd(multiplier, a(i, j), a(i, k)));
      for (Index i = 0; i <= j; ++i)
        root.set(i, k, hn::NegMulAdd(multiplier, root(i, j), root(i, k)));
    }
    const Vec scale = hn::Sqrt(inverse_pivot);
    for (Index i = 0; i <= j; ++i) root.set(i, j, scale * root(i, j));
  }
}

template <Index Size>
void gaussian_lanes(const Posteriors& samplers, Index first, double sigma) {
  const Lanes<Size> a(samplers, first, Posteriors::kPrecision);
  const Lanes<Size> root(samplers, first, Posteriors::kRoot);
  factorize(a, root, sigma);
  const Vec precision = all(1 / (sigma * sigma));
  Lanes<Size>(samplers, first, Posteriors::kGain)
      .set_symmetric([&](Index i, Index j, Index k)
                         HWY_ATTR { return precision * root(i, k) * root(j, k); });
  Lanes<Size>(samplers, first, Posteriors::kLogDet).set(0, 0, a.log_of_diagonal());
}

/// Replaces the root of a prepared Gaussian.
template <Index Size>
void sandwich_lanes(const Posteriors& samplers, Index first, double sigma) {
  const Lanes<Size> s(samplers, first, Posteriors::kBasis);
  const Lanes<Size> gain(samplers, first, Posteriors::kGain);
  const Lanes<Size> root(samplers, first, Posteriors::kRoot);
  factorize(s, root, sigma);
  for (Index j = 0; j < s.d(); ++j) {
    const Vec scale = root(j, j);
    for (Index i = 0; i < s.d(); ++i) {
      Vec sum = all(0);
      for (Index k = j; k < s.d(); ++k) sum = hn::MulAdd(gain(i, k), s(k, j), sum);
      root.set(i, j, scale * sum);
    }
  }
}

template <Index Size>
void advance(const Posteriors& samplers, Index sampler, const Draws& draws) {
  const hn::CappedTag<double, Draws::kDrawPadding + 1> few;
  constexpr Index kFew = hn::MaxLanes(decltype(few)());
  const Lanes<Size> gain(samplers, sampler, Posteriors::kGain);
  const Lanes<Size> decay(samplers, sampler, Posteriors::kDecay);
  const Lanes<Size> root(samplers, sampler, Posteriors::kRoot);
  const Index d = gain.d();
  std::array<double, (Size > 0 ? Size : Posteriors::kLargestDimension) * kFew> drawn;
  const Draws local = draws;
  for (Index n = 0; n < local.weights.rows; n += kFew) {
    for (Index i = 0; i < d; ++i) {
      auto centre = hn::Zero(few);
      auto noise = hn::Zero(few);
      for (Index j = 0; j < d; ++j) {
        centre = hn::MulAdd(hn::Set(few, *gain.at(i, j)), hn::Set(few, local.moment[j]), centre);
        noise = hn::MulAdd(hn::Set(few, *root.at(i, j)), hn::LoadU(few, &local.noise(n, j)), noise);
      }
      for (Index j = 0; local.decays && j < d; ++j) {
        noise =
            hn::MulAdd(hn::Set(few, *decay.at(i, j)), hn::LoadU(few, &local.weights(n, j)), noise);
      }
      hn::StoreU(centre + noise, few, &drawn[i * kFew]);
    }
    for (Index i = 0; i < d; ++i)
      hn::StoreU(hn::LoadU(few, &drawn[i * kFew]), few, &local.weights(n, i));
  }
  for (Index pair = 0; pair < local.features.rows; pair += kLanes) {
    Vec best = all(std::numeric_limits<double>::lowest());
    for (Index n = 0; n < local.weights.rows; ++n) {
      Vec value = all(0);
      for (Index i = 0; i < d; ++i) {
        value =
            hn::MulAdd(hn::LoadU(Tag(), &local.features(pair, i)), all(local.weights(n, i)), value);
      }
      best = hn::Max(best, value);
    }
    hn::StoreU(best, Tag(), local.largest + pair);
  }
}

void deviations(const Posteriors& samplers, Index sampler, const ConstBlock& features, double scale,
                double* values) {
  const Lanes<0> root(samplers, sampler, Posteriors::kRoot);
  for (Index pair = 0; pair < features.rows; pair += kLanes) {
    Vec squares = all(0);
    for (Index j = 0; j < root.d(); ++j) {
      Vec image = all(0);
      for (Index i = 0; i <= j; ++i) {
        image = hn::MulAdd(hn::LoadU(Tag(), &features(pair, i)), all(*root.at(i, j)), image);
      }
      squares = hn::MulAdd(image, image, squares);
    }
    hn::StoreU(hn::MulAdd(all(scale), hn::Sqrt(squares), hn::LoadU(Tag(), values + pair)), Tag(),
               values + pair);
  }
}

void gaussians(const Posteriors& samplers, double sigma) {
  for (Index first = 0; first < samplers.groups * Posteriors::kGroup; first += kLanes) {
    (samplers.d == 4 ? gaussian_lanes<4> : gaussian_lanes<0>)(samplers, first, sigma);
  }
}

void sandwiches(const Posteriors& samplers, double sigma) {
  gaussians(samplers, sigma);
  for (Index first = 0; first < samplers.groups * Posteriors::kGroup; first += kLanes) {
    (samplers.d == 4 ? sandwich_lanes<4> : sandwich_lanes<0>)(samplers, first, sigma);
  }
}

void draw_one(const Posteriors& samplers, Index sampler, const Draws& draws) {
  (samplers.d == 4 ? advance<4> : advance<0>)(samplers, sampler, draws);
}

}  // namespace lemmata::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata::kernels {

HWY_EXPORT(gaussians);
HWY_EXPORT(sandwiches);
HWY_EXPORT(deviations);
HWY_EXPORT(draw_one);

void prepare_gaussian(const Posteriors& samplers, double sigma) {
  HWY_DYNAMIC_DISPATCH(gaussians)(samplers, sigma);
}

void prepare_sandwich(const Posteriors& samplers, double sigma) {
  HWY_DYNAMIC_DISPATCH(sandwiches)(samplers, sigma);
}

void draw(const Posteriors& samplers, Index sampler, const Draws& draws) {
  HWY_DYNAMIC_DISPATCH(draw_one)(samplers, sampler, draws);
}

void add_deviations(const Posteriors& samplers, Index sampler, const ConstBlock& features,
                    double scale, double* values) {
  HWY_DYNAMIC_DISPATCH(deviations)(samplers, sampler, features, scale, values);
}

}  // namespace lemmata::kernels
#endif
