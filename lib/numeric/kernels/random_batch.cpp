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

/// Blocks go through the rounds this many vectors at a time: each round waits on the last, and only
/// independent vectors keep the processor busy meanwhile.
constexpr std::size_t kVectors = 4;
using Group = std::array<Words, kVectors>;

template <int Rotation>
HWY_INLINE void mix(Group& x, Group& y) {
#pragma GCC unroll 4
  for (std::size_t v = 0; v < kVectors; ++v) {
    x[v] = hn::Add(x[v], y[v]);
    y[v] = hn::Xor(hn::RotateRight<64 - Rotation>(y[v]), x[v]);
  }
}

template <int... Rotations>
HWY_INLINE void rounds(Group& x, Group& y) {
  (mix<Rotations>(x, y), ...);
}

HWY_INLINE void add(Group& x, std::uint64_t word) {
#pragma GCC unroll 4
  for (Words& vector : x) vector = hn::Add(vector, hn::Set(WordTag(), word));
}

void words(const std::array<std::uint64_t, 2>& key, std::uint64_t first, std::uint64_t* out) {
  constexpr std::uint64_t kParity = 0x1BD11BDAA9FC1A22;
  const std::array schedule{key[0], key[1], kParity ^ key[0] ^ key[1]};
  const WordTag d;
  constexpr std::size_t kLanes = hn::MaxLanes(d);
  for (std::size_t i = 0; i < kBlocks; i += kVectors * kLanes) {
    Group x;
    Group y;
#pragma GCC unroll 4
    for (std::size_t v = 0; v < kVectors; ++v) {
      x[v] = hn::Add(hn::Iota(d, 0), hn::Set(d, first + i + v * kLanes + key[0]));
      y[v] = hn::Set(d, key[1]);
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
#pragma GCC unroll 4
    for (std::size_t v = 0; v < kVectors; ++v) {
      hn::StoreU(x[v], d, out + i + v * kLanes);
      hn::StoreU(y[v], d, out + kBlocks + i + v * kLanes);
    }
  }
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

void single_normals(const std::array<std::uint64_t, 2>& key, std::uint64_t first, double* out) {
  std::array<std::uint64_t, kRandomBatch> source;
  words(key, first, source.data());
  std::array<std::int32_t, 2 * kRandomBatch> halves;
  std::memcpy(halves.data(), source.data(), sizeof(source));

  const hn::CappedTag<float, 16> d;
  const hn::RebindToSigned<decltype(d)> integers;
  std::array<float, 2 * kRandomBatch> singles;
  for (std::size_t i = 0; i < kRandomBatch; i += hn::Lanes(d)) {
    // Converting an integer keeps all its bits where it is small, and that is the normal's tail.
    const auto odd = hn::Or(hn::LoadU(integers, &halves[i]), hn::Set(integers, 1));
    const auto positive = hn::Mul(hn::Abs(hn::ConvertTo(d, odd)), hn::Set(d, 0x1p-31F));
    const auto radius = hn::Sqrt(hn::Mul(hn::Set(d, -2), hn::Log(d, positive)));
    const auto angle = hn::Mul(hn::ConvertTo(d, hn::LoadU(integers, &halves[kRandomBatch + i])),
                               hn::Set(d, std::numbers::pi_v<float> * 0x1p-31F));
    hn::StoreU(hn::Mul(radius, hn::Cos(d, angle)), d, &singles[i]);
    hn::StoreU(hn::Mul(radius, hn::Sin(d, angle)), d, &singles[kRandomBatch + i]);
  }
  std::copy(singles.begin(), singles.end(), out);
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
