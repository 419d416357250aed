#include "lemmata/numeric/kernels/posteriors.hpp"

#include <algorithm>
#include <array>
#include <limits>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/numeric/kernels/posteriors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, Posteriors::kGroup>;
using Vec = hn::Vec<Tag>;
constexpr Index kLanes = hn::MaxLanes(Tag());

HWY_INLINE Vec all(double x) { return hn::Set(Tag(), x); }

/// One part of the samplers of some lanes. `Size` is d, or 0 if that is known only at run time.
template <Index Size>
struct Lanes {
  double* data;
  Index run_time_size;

  Lanes(const Posteriors& samplers, Index first, Posteriors::Part which)
      : data(samplers.part(first, which)), run_time_size(samplers.d) {}

  [[nodiscard]] Index d() const { return Size > 0 ? Size : run_time_size; }
  [[nodiscard]] double* at(Index i, Index j) const {
    return data + (i + j * d()) * Posteriors::kGroup;
  }
  HWY_INLINE Vec operator()(Index i, Index j) const { return hn::LoadU(Tag(), at(i, j)); }
  HWY_INLINE void set(Index i, Index j, Vec value) const { hn::StoreU(value, Tag(), at(i, j)); }

  /// Sets entries (i, j) and (j, i) to Σₖ term(i, j, k).
  template <class Term>
  HWY_INLINE void set_symmetric(const Term& term) const {
    for (Index j = 0; j < d(); ++j) {
      for (Index i = 0; i <= j; ++i) {
        Vec sum = term(i, j, 0);
        for (Index k = 1; k < d(); ++k) sum += term(i, j, k);
        set(i, j, sum);
        set(j, i, sum);
      }
    }
  }

  /// Eight entries share a logarithm, which is safe for entries within 10^±38.
  [[nodiscard]] HWY_INLINE Vec log_of_diagonal() const {
    Vec sum = all(0);
    for (Index first = 0; first < d(); first += 8) {
      Vec product = all(1);
      for (Index i = first; i < std::min(first + 8, d()); ++i) product *= (*this)(i, i);
      sum += hn::Log(Tag(), product);
    }
    return sum;
  }
};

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
HWY_INLINE bool is_diagonal(const Lanes<Size>& a) {
  constexpr double kRoundoff = std::numeric_limits<double>::epsilon() / 2;
  Vec excess = all(0);
  for (Index q = 1; q < a.d(); ++q) {
    const Vec limit = all(kRoundoff * kRoundoff) * a(q, q);
    for (Index p = 0; p < q; ++p)
      excess = hn::Max(excess, hn::NegMulAdd(limit, a(p, p), a(p, q) * a(p, q)));
  }
  return hn::AllFalse(Tag(), excess > all(0));
}

/// Zeroes entry (p, q) of `a`, of which only the upper triangle is kept.
template <Index Size>
HWY_INLINE void rotate(const Lanes<Size>& a, const Lanes<Size>& basis, Index p, Index q) {
  const Vec off = a(p, q);
  const Vec half_gap = all(0.5) * (a(q, q) - a(p, p));
  // The tiny term makes the rotation the identity where both are zero.
  const Vec size = hn::Abs(half_gap) + all(0x1p-300);
  const Vec radius = hn::Sqrt(hn::MulAdd(size, size, off * off));
  const Vec adjacent = size + radius;
  const Vec scale = all(1) / hn::Sqrt((radius + radius) * adjacent);
  const Vec c = adjacent * scale;
  const Vec s = hn::CopySign(scale, half_gap) * off;
  const Vec shift = hn::CopySign(radius + radius, half_gap) * s * s;
  a.set(p, p, a(p, p) - shift);
  a.set(q, q, a(q, q) + shift);
  a.set(p, q, all(0));
  const auto turn = [&](double* x, double* y) HWY_ATTR {
    const Vec with_p = hn::LoadU(Tag(), x);
    const Vec with_q = hn::LoadU(Tag(), y);
    hn::StoreU(hn::NegMulAdd(s, with_q, c * with_p), Tag(), x);
    hn::StoreU(hn::MulAdd(s, with_p, c * with_q), Tag(), y);
  };
  for (Index k = 0; k < a.d(); ++k) {
    turn(basis.at(k, p), basis.at(k, q));
    if (k != p && k != q)
      turn(a.at(std::min(k, p), std::max(k, p)), a.at(std::min(k, q), std::max(k, q)));
  }
}

template <Index Size>
HWY_INLINE void diagonalize(const Lanes<Size>& a, const Lanes<Size>& basis,
                            const Lanes<Size>& scratch) {
  constexpr int kMostSweeps = 40;
  const Index d = a.d();
  for (Index j = 0; j < d; ++j) {
    for (Index i = 0; i < d; ++i) {
      Vec sum = all(0);
      for (Index k = 0; k < d; ++k) sum = hn::MulAdd(a(i, k), basis(k, j), sum);
      scratch.set(i, j, sum);
    }
  }
  a.set_symmetric([&](Index i, Index j, Index k) HWY_ATTR { return basis(k, i) * scratch(k, j); });

  // In a round-robin the rotations of a round touch disjoint pairs, so they overlap in time.
  const Index last = (d - 1) | 1;
  for (int sweep = 0; sweep < kMostSweeps && !is_diagonal(a); ++sweep) {
    for (Index round = 0; round < last; ++round) {
      if (last < d) rotate(a, basis, round, last);
      for (Index i = 1; 2 * i < last; ++i) {
        const Index p = (round + i) % last;
        const Index q = (round + last - i) % last;
        rotate(a, basis, std::min(p, q), std::max(p, q));
      }
    }
  }
}

template <Index Size>
void langevin_lanes(const Posteriors& samplers, Index first, const LangevinRun& run) {
  const auto part = [&](Posteriors::Part which) { return Lanes<Size>(samplers, first, which); };
  const Lanes<Size> a = part(Posteriors::kPrecision);
  const Lanes<Size> basis = part(Posteriors::kBasis);
  diagonalize(a, basis, part(Posteriors::kGain));
  part(Posteriors::kLogDet).set(0, 0, a.log_of_diagonal());

  Vec least = a(0, 0);
  Vec largest = a(0, 0);
  for (Index k = 1; k < a.d(); ++k) {
    least = hn::Min(least, a(k, k));
    largest = hn::Max(largest, a(k, k));
  }
  part(Posteriors::kLargest).set(0, 0, largest);
  const Vec steps = hn::Ceil(all(run.steps_per_condition) * (largest / least)) + all(run.steps);
  const auto odd = hn::Floor(all(0.5) * steps) < all(0.5) * steps;
  const Vec eta = run.step_size > 0 ? all(run.step_size) : all(0.25) / largest;

  // Each map is a function of Λ: its values on the eigenvalues go to the map's own diagonal first.
  const Lanes<Size> gain = part(Posteriors::kGain);
  const Lanes<Size> decay = part(Posteriors::kDecay);
  const Lanes<Size> root = part(Posteriors::kRoot);
  for (Index k = 0; k < a.d(); ++k) {
    const Vec step = all(2) * eta * a(k, k);
    const Vec shrink = hn::Min(hn::Min(step, all(2) - step), all(1 - 0x1p-53));  // 1 − |1 − 2ηλ|
    // Highway's Log1p takes no negative argument, so log(1 − s) is −log(1 + s/(1 − s)).
    const Vec log_decay = hn::Neg(hn::Log1p(Tag(), shrink / (all(1) - shrink)));
    // Below the cut-off a power cannot matter, and its products would be slow subnormals.
    const Vec size = hn::Exp(Tag(), hn::Max(all(-100), steps * log_decay));
    const Vec power = hn::IfThenElse(hn::And(odd, step > all(1)), hn::Neg(size), size);
    decay.set(k, k, power);
    gain.set(k, k, (all(1) - power) / a(k, k));
    root.set(k, k, hn::Sqrt(gain(k, k) * (all(1) + power) / (all(run.beta) * (all(2) - step))));
  }
  for (const Lanes<Size>& map : {gain, decay, root}) {
    for (Index k = 0; k < a.d(); ++k) {
      for (Index i = 0; i < a.d(); ++i) a.set(i, k, basis(i, k) * map(k, k));
    }
    map.set_symmetric([&](Index i, Index j, Index k) HWY_ATTR { return a(i, k) * basis(j, k); });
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

// d = 4 is that of the hard family, on which the catalogue spends most of its time.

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

void langevins(const Posteriors& samplers, const LangevinRun& run) {
  for (Index first = 0; first < samplers.groups * Posteriors::kGroup; first += kLanes) {
    (samplers.d == 4 ? langevin_lanes<4> : langevin_lanes<0>)(samplers, first, run);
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
HWY_EXPORT(langevins);
HWY_EXPORT(deviations);
HWY_EXPORT(draw_one);

void prepare_gaussian(const Posteriors& samplers, double sigma) {
  HWY_DYNAMIC_DISPATCH(gaussians)(samplers, sigma);
}

void prepare_sandwich(const Posteriors& samplers, double sigma) {
  HWY_DYNAMIC_DISPATCH(sandwiches)(samplers, sigma);
}

void prepare_langevin(const Posteriors& samplers, const LangevinRun& run) {
  HWY_DYNAMIC_DISPATCH(langevins)(samplers, run);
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
