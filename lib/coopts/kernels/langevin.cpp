// prepare_langevin of posteriors.hpp, and the Jacobi rotations under it.

#include <algorithm>
#include <limits>

#include "lemmata/coopts/kernels/posteriors.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/coopts/kernels/langevin.cpp"
#include <hwy/foreach_target.h>
#include "lemmata/numeric/kernels/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::kernels::HWY_NAMESPACE {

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

void langevins(const Posteriors& samplers, const LangevinRun& run) {
  for (Index first = 0; first < samplers.groups * Posteriors::kGroup; first += kLanes) {
    (samplers.d == 4 ? langevin_lanes<4> : langevin_lanes<0>)(samplers, first, run);
  }
}

}  // namespace lemmata::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata::kernels {

HWY_EXPORT(langevins);

void prepare_langevin(const Posteriors& samplers, const LangevinRun& run) {
  HWY_DYNAMIC_DISPATCH(langevins)(samplers, run);
}

}  // namespace lemmata::kernels
#endif
