// The register tile under every matrix product. Highway includes this once for each target.

#if defined(LEMMATA_TILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEMMATA_TILE_INL
#undef LEMMATA_TILE_INL
#else
#define LEMMATA_TILE_INL
#endif

#include <algorithm>
#include <array>

#include <hwy/highway.h>

#include "lemmata/numeric/kernels/block.hpp"

HWY_BEFORE_NAMESPACE();
namespace lemmata::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, 8>;
using Vec = hn::Vec<Tag>;

inline constexpr Index kLanes = hn::MaxLanes(Tag());

// A tile is three vectors high and as wide as the registers allow: 24 accumulators of 32 with
// AVX-512, 12 of 16 with AVX2. Its width divides its height, so one packing serves both factors.
inline constexpr Index kTileRows = 3 * kLanes;
inline constexpr Index kTileCols = kLanes >= 4 ? kLanes : 3;

// A block of the left factor, this many rows by this depth, stays in the second-level cache.
inline constexpr Index kBlockRows = 192;
inline constexpr Index kBlockDepth = 256;

inline constexpr Index round_up(Index n, Index multiple) {
  return (n + multiple - 1) / multiple * multiple;
}

/// The right factor of a tile: entry (k, j) is data[k * depth_step + j * col_step].
struct RightFactor {
  const double* data;
  Index depth_step;
  Index col_step;
};

/// out += scale · sums. A whole tile goes straight from the registers.
template <Index Vectors>
HWY_INLINE void add_sums(const Block& out, double scale,
                         const std::array<std::array<Vec, Vectors>, kTileCols>& sums) {
  const Tag d;
  if (out.rows == Vectors * kLanes && out.cols == kTileCols) {
    const Block whole = out;  // A copy, which the stores cannot be thought to change.
#pragma GCC unroll 8
    for (Index j = 0; j < kTileCols; ++j) {
#pragma GCC unroll 3
      for (Index v = 0; v < Vectors; ++v) {
        double* entries = &whole(v * kLanes, j);
        hn::StoreU(hn::MulAdd(hn::Set(d, scale), sums[j][v], hn::LoadU(d, entries)), d, entries);
      }
    }
    return;
  }
  HWY_ALIGN std::array<double, kTileRows * kTileCols> tile;
#pragma GCC unroll 8
  for (Index j = 0; j < kTileCols; ++j) {
#pragma GCC unroll 3
    for (Index v = 0; v < Vectors; ++v) hn::Store(sums[j][v], d, &tile[j * kTileRows + v * kLanes]);
  }
  for (Index j = 0; j < out.cols; ++j) {
    Index i = 0;
    for (; i + kLanes <= out.rows; i += kLanes) {
      const Vec sum = hn::Load(d, &tile[j * kTileRows + i]);
      hn::StoreU(hn::MulAdd(hn::Set(d, scale), sum, hn::LoadU(d, &out(i, j))), d, &out(i, j));
    }
    for (; i < out.rows; ++i) out(i, j) += scale * tile[j * kTileRows + i];
  }
}

template <Index Vectors>
HWY_INLINE void add_tile_of(const Block& out, double scale, const double* panel,
                            const RightFactor& right, Index depth) {
  const Tag d;
  std::array<const double*, kTileCols> columns;
  std::array<std::array<Vec, Vectors>, kTileCols> sums;
#pragma GCC unroll 8
  for (Index j = 0; j < kTileCols; ++j) {
    columns[j] = right.data + std::min(j, out.cols - 1) * right.col_step;
#pragma GCC unroll 3
    for (Index v = 0; v < Vectors; ++v) {
      sums[j][v] = hn::Zero(d);
      __builtin_prefetch(&out(v * kLanes + kLanes - 1, std::min(j, out.cols - 1)));
    }
  }
  for (Index k = 0; k < depth; ++k) {
    std::array<Vec, Vectors> left;
#pragma GCC unroll 3
    for (Index v = 0; v < Vectors; ++v) left[v] = hn::Load(d, panel + k * kTileRows + v * kLanes);
#pragma GCC unroll 8
    for (Index j = 0; j < kTileCols; ++j) {
      const Vec factor = hn::Set(d, columns[j][k * right.depth_step]);
#pragma GCC unroll 3
      for (Index v = 0; v < Vectors; ++v) sums[j][v] = hn::MulAdd(left[v], factor, sums[j][v]);
    }
  }
  add_sums<Vectors>(out, scale, sums);
}

/// out += scale · left · right, where `out` is at most one tile and `left` is one panel. A
/// panel holds kTileRows rows of the left factor, column after column, aligned and padded to whole
/// vectors.
inline void add_tile(const Block& out, double scale, const double* panel, const RightFactor& right,
                     Index depth) {
  if (out.rows > 2 * kLanes) return add_tile_of<3>(out, scale, panel, right, depth);
  if (out.rows > kLanes) return add_tile_of<2>(out, scale, panel, right, depth);
  add_tile_of<1>(out, scale, panel, right, depth);
}

/// out += scale · left · right for a left factor packed as consecutive panels. `right_at(j)` gives
/// the right factor from its column j on.
template <class RightAt>
void add_packed_product(const Block& out, double scale, const double* panels,
                        const RightAt& right_at, Index depth) {
  for (Index top = 0; top < out.rows; top += kBlockRows) {
    const Index bottom = std::min(out.rows, top + kBlockRows);
    for (Index j = 0; j < out.cols; j += kTileCols) {
      for (Index i = top; i < bottom; i += kTileRows) {
        const Block tile =
            out.part(i, j, std::min(kTileRows, bottom - i), std::min(kTileCols, out.cols - j));
        add_tile(tile, scale, panels + i * depth, right_at(j), depth);
      }
    }
  }
}

}  // namespace lemmata::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
