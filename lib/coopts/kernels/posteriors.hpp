#pragma once

// Many small Gaussian samplers at once. Factorising a small matrix is one long chain of divisions
// and roots, so the matrices go through it side by side, one in each vector lane.

#include "lemmata/numeric/kernels/block.hpp"

namespace lemmata::kernels {

/// Each sampler has a positive definite d × d precision Λ, from which it prepares the maps of a
/// draw: w ← gain·b + decay·w + root·z, for a standard normal z.
///
/// Samplers lie in groups of kGroup, interleaved entry by entry. A sampler that is not in use must
/// still have a positive definite precision.
struct Posteriors {
  static constexpr Index kGroup = 8;
  /// Beyond this a group outgrows the cache, and one matrix at a time is faster.
  static constexpr Index kLargestDimension = 30;

  enum Part : Index { kPrecision, kBasis, kGain, kDecay, kRoot, kLogDet, kLargest, kParts };

  double* data;  ///< size(d, groups) doubles.
  Index d;
  Index groups;

  static Index size(Index d, Index groups) { return groups * kParts * d * d * kGroup; }

  /// Entry (0, 0) of a part. Entry (i, j) is (i + j·d)·kGroup further on.
  [[nodiscard]] double* part(Index sampler, Part which) const {
    return data + (sampler / kGroup * kParts + which) * d * d * kGroup + sampler % kGroup;
  }
};

/// Prepares N(Λ⁻¹b, σ²Λ⁻¹), with an upper triangular root, and log det Λ. It reads and spoils the
/// lower triangle of each precision.
void prepare_gaussian(const Posteriors& samplers, double sigma);

/// Prepares N(Λ⁻¹b, σ²Λ⁻¹SΛ⁻¹), with the root σΛ⁻¹·chol(S), and log det Λ. The positive definite S
/// is given in kBasis, which is spoilt too.
void prepare_sandwich(const Posteriors& samplers, double sigma);

struct LangevinRun {
  double beta;
  double steps_per_condition;  ///< J is this times Λ's condition number, rounded up,
  double steps;                ///< plus this.
  double step_size = 0;        ///< η, or 0 for 1/(4λ_max).
};

/// Prepares the law of J Langevin steps, with a symmetric root, and log det Λ and λ_max. The law
/// means nothing unless η·λ_max < 1.
///
/// It diagonalises each precision, of which it reads and spoils the whole, by Jacobi rotations from
/// the orthogonal kBasis, and leaves the eigenvectors there. A nearby matrix then needs about three
/// sweeps. Each call may add a few roundings to the basis's distance from orthogonal.
void prepare_langevin(const Posteriors& samplers, const LangevinRun& run);

/// One sampler's draws. Column i of `weights` and of `noise` has coordinate i of every draw; both
/// are readable, and `weights` writable, for kDrawPadding rows past the last. Row p of `features`
/// is a vector φ, and they are a multiple of kGroup.
struct Draws {
  static constexpr Index kDrawPadding = 3;

  Block weights;
  ConstBlock noise;
  const double* moment;  ///< b
  bool decays;           ///< False if `decay` is zero.
  ConstBlock features;
  double* largest;  ///< For each φ, set to the largest φᵀw over the draws.
};

void draw(const Posteriors& samplers, Index sampler, const Draws& draws);

/// Adds scale·‖rootᵀφ‖ to the value of each φ. The root must be upper triangular, and the
/// features as in Draws.
void add_deviations(const Posteriors& samplers, Index sampler, const ConstBlock& features,
                    double scale, double* values);

}  // namespace lemmata::kernels
