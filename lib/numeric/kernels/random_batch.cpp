#include "lemmata/numeric/kernels/random_batch.hpp"

#include <algorithm>
#include <cstring>
#include <numbers>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/numeric/kernels/random_batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using WordTag = hn::CappedTag<std::uint64_t, 8>;
using RealTag = hn::CappedTag<double, 8>;
using Words = hn::Vec<WordTag>;

constexpr std::size_t kBlocks = kRandomBatch / 2;

template <int Rotation, class Group>
HWY_INLINE void mix(Group& x, Group& y) {
#pragma GCC unroll 8
  for (std::size_t v = 0; v < x.size(); ++v) {
    x[v] = hn::Add(x[v], y[v]);
    y[v] = hn::Xor(hn::RotateRight<64 - Rotation>(y[v]), x[v]);
  }
}

template <int... Rotations, class Group>
HWY_INLINE void rounds(Group& x, Group& y) {
  (mix<Rotations>(x, y), ...);
}

template <class Group>
HWY_INLINE void add(Group& x, std::uint64_t word) {
#pragma GCC unroll 8
  for (Words& vector : x) vector = hn::Add(vector, hn::Set(WordTag(), word));
}

template <std::size_t Batches>
void batches_of_words(const std::array<std::uint64_t, 2>& key, std::uint64_t first,
                      std::uint64_t* out) {
  constexpr std::uint64_t kParity = 0x1BD11BDAA9FC1A22;
  const std::array schedule{key[0], key[1], kParity ^ key[0] ^ key[1]};
  const WordTag d;
  constexpr std::size_t kLanes = hn::MaxLanes(d);
  // Blocks go through the rounds as many vectors at a time as the registers hold: each round waits
  // on the last, and only independent vectors keep the processor busy meanwhile.
  constexpr std::size_t kVectors = Batches > 1 && kLanes == 8 ? 8 : 4;
  for (std::size_t i = 0; i < Batches * kBlocks; i += kVectors * kLanes) {
    std::array<Words, kVectors> x;
    std::array<Words, kVectors> y;
#pragma GCC unroll 8
    for (std::size_t v = 0; v < kVectors; ++v) {
      x[v] = hn::Add(hn::Iota(d, 0), hn::Set(d, first + i + v * kLanes + schedule[0]));
      y[v] = hn::Set(d, schedule[1]);
    }
#pragma GCC unroll 5
    for (std::size_t injection = 1; injection <= 5; ++injection) {
      if (injection % 2 == 1) {
        rounds<16, 42, 12, 31>(x, y);
      } else {
        rounds<16, 32, 24, 21>(x, y);
      }
      add(x, schedule[injection % 3]);
      add(y, schedule[(injection + 1) % 3] + injection);
    }
#pragma GCC unroll 8
    for (std::size_t v = 0; v < kVectors; ++v) {
      const std::size_t block = i + v * kLanes;
      std::uint64_t* place = out + block / kBlocks * kRandomBatch + block % kBlocks;
      hn::StoreU(x[v], d, place);
      hn::StoreU(y[v], d, place + kBlocks);
    }
  }
}

void words(const std::array<std::uint64_t, 2>& key, std::uint64_t first, std::uint64_t* out) {
  batches_of_words<1>(key, first, out);
}

/// Uniform on [1, 2): 52 random bits under the exponent of 1.
HWY_INLINE hn::Vec<RealTag> one_to_two(const std::uint64_t* source) {
  const RealTag d;
  return hn::Or(hn::BitCast(d, hn::ShiftRight<12>(hn::LoadU(WordTag(), source))), hn::Set(d, 1));
}

void normals(const std::array<std::uint64_t, 2>& key, std::uint64_t first, double* out) {
  std::array<std::uint64_t, kRandomBatch> source;
  words(key, first, source.data());
  const RealTag d;
  // Radii first and angles after: two short loops overlap better than one long chain.
  for (std::size_t i = 0; i < kBlocks; i += hn::Lanes(d)) {
    const auto positive = hn::Sub(hn::Set(d, 2), one_to_two(&source[i]));
    hn::StoreU(hn::Sqrt(hn::Mul(hn::Set(d, -2), hn::Log(d, positive))), d, out + i);
  }
  for (std::size_t i = 0; i < kBlocks; i += hn::Lanes(d)) {
    const auto radius = hn::LoadU(d, out + i);
    const auto angle = hn::Mul(hn::Set(d, 2 * std::numbers::pi), one_to_two(&source[kBlocks + i]));
    hn::StoreU(hn::Mul(radius, hn::Cos(d, angle)), d, out + i);
    hn::StoreU(hn::Mul(radius, hn::Sin(d, angle)), d, out + kBlocks + i);
  }
}

using SingleTag = hn::CappedTag<float, 16>;
using HalfWordTag = hn::RebindToSigned<SingleTag>;
using Singles = hn::Vec<SingleTag>;
using HalfWords = hn::Vec<HalfWordTag>;

template <class... Higher>
HWY_INLINE Singles polynomial(Singles x, float constant, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return hn::Set(SingleTag(), constant);
  } else {
    return hn::MulAdd(polynomial(x, higher...), x, hn::Set(SingleTag(), constant));
  }
}

// The polynomials below are Chebyshev interpolants, each within 1.3e-7. They take a third of the
// time of Highway's functions, which must first reduce any argument.

/// √(−2·log p) for p = |word or 1|/2³¹.
HWY_INLINE Singles radius_of(HalfWords word) {
  const SingleTag d;
  const HalfWordTag integers;
  // Converting an integer keeps all its bits where it is small, and that is the normal's tail.
  const auto bits =
      hn::BitCast(integers, hn::Abs(hn::ConvertTo(d, hn::Or(word, hn::Set(integers, 1)))));
  // p = 2^exponent·(1 + t), with 1 + t in [√½, √2).
  const auto least = hn::BitCast(integers, hn::Set(d, std::numbers::sqrt2_v<float> / 2));
  const auto excess = bits - (least + hn::Set(integers, 31 << 23));
  const auto exponent = hn::ConvertTo(d, hn::ShiftRight<23>(excess));
  const auto t =
      hn::BitCast(d, (excess & hn::Set(integers, (1 << 23) - 1)) + least) - hn::Set(d, 1);
  const auto slope = polynomial(t, -2.0F, 0.99999994F, -0.66668385F, 0.50002706F, -0.39911866F,
                                0.33155987F, -0.29954803F, 0.28538516F, -0.17066626F);
  return hn::Sqrt(hn::MulAdd(t, slope, exponent * hn::Set(d, -2 * std::numbers::ln2_v<float>)));
}

/// Turns the radii at `x` into points (x, y) at the angles word·π/2³¹.
HWY_INLINE void turn(HalfWords word, float* x, float* y) {
  const SingleTag d;
  // The angle is t·π/2 for a t in [−1, 1], and a half-turn where its two top bits differ.
  const auto doubled = hn::ShiftLeft<1>(word);
  const auto half_turn = hn::BitCast(d, word ^ doubled) & hn::SignBit(d);
  const auto radius = hn::Load(d, x) ^ half_turn;
  const auto t = hn::ConvertTo(d, doubled) * hn::Set(d, 0x1p-31F);
  const auto cosine =
      polynomial(t * t, 0.99999994F, -1.2336982F, 0.25365067F, -0.020810515F, 0.0008581345F);
  const auto sine =
      t * polynomial(t * t, 1.5707964F, -0.6459638F, 0.07968992F, -0.0046741436F, 0.0001516717F);
  hn::Store(radius * cosine, d, x);
  hn::Store(radius * sine, d, y);
}

void single_normals(const std::array<std::uint64_t, 2>& key, std::uint64_t first, double* out) {
  constexpr std::size_t kCount = 2 * kRandomBatch;
  HWY_ALIGN std::array<std::uint64_t, kSingleBatches * kRandomBatch> source;
  batches_of_words<kSingleBatches>(key, first, source.data());
  const auto half_words = [&](std::size_t i) HWY_ATTR {
    HWY_ALIGN std::array<std::int32_t, hn::MaxLanes(HalfWordTag())> lanes;
    std::memcpy(lanes.data(), reinterpret_cast<const char*>(source.data()) + 4 * i, sizeof(lanes));
    return hn::Load(HalfWordTag(), lanes.data());
  };
  HWY_ALIGN std::array<float, kSingleBatches * kCount> singles;
  const SingleTag d;
  for (std::size_t batch = 0; batch < singles.size(); batch += kCount) {
#pragma GCC unroll 4
    for (std::size_t i = batch; i < batch + kRandomBatch; i += hn::Lanes(d)) {
      hn::Store(radius_of(half_words(i)), d, &singles[i]);
    }
  }
  for (std::size_t batch = 0; batch < singles.size(); batch += kCount) {
#pragma GCC unroll 4
    for (std::size_t i = batch; i < batch + kRandomBatch; i += hn::Lanes(d)) {
      turn(half_words(i + kRandomBatch), &singles[i], &singles[i + kRandomBatch]);
    }
  }
  const RealTag wide;
  for (std::size_t i = 0; i < singles.size(); i += hn::Lanes(wide)) {
    hn::StoreU(hn::PromoteTo(wide, hn::Load(hn::Rebind<float, RealTag>(), &singles[i])), wide,
               out + i);
  }
}

}  // namespace lemmata::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata::kernels {

HWY_EXPORT(words);
HWY_EXPORT(normals);
HWY_EXPORT(single_normals);

void random_words(const std::array<std::uint64_t, 2>& key, std::uint64_t first,
                  std::uint64_t* out) {
  HWY_DYNAMIC_DISPATCH(words)(key, first, out);
}

void random_normals(const std::array<std::uint64_t, 2>& key, std::uint64_t first, double* out) {
  HWY_DYNAMIC_DISPATCH(normals)(key, first, out);
}

void single_precision_normals(const std::array<std::uint64_t, 2>& key, std::uint64_t first,
                              double* out) {
  HWY_DYNAMIC_DISPATCH(single_normals)(key, first, out);
}

}  // namespace lemmata::kernels
#endif
