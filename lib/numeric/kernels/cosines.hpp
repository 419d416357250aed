#pragma once

#include "lemmata/numeric/kernels/block.hpp"

namespace lemmata::kernels {

/// Feature vectors, one for each column x of `points`: that column of `plain`, followed by
/// amplitude · cos(ω_l · x + phase_l) for each row ω_l of `frequencies`.
///
/// A cosine is within 3 ulp of that of its rounded angle, for every finite angle.
struct CosineFeatures {
  ConstBlock frequencies;
  const double* phases;
  ConstBlock points;
  const double* amplitudes;
  ConstBlock plain;
};

/// Writes the feature vectors as the columns of `out`.
void evaluate_features(const Block& out, const CosineFeatures& features);

/// out += mean of φ · (φ − γφ′, reward)ᵀ over the samples, so `out` has one more column than rows.
/// The features are made block by block, in the layout that the product reads, and never stored
/// whole.
void add_td_means(const Block& out, const CosineFeatures& now, const CosineFeatures& next,
                  const double* rewards, double gamma);

}  // namespace lemmata::kernels
