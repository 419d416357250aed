#pragma once

#include "lemmata/numeric/kernels/block.hpp"

namespace lemmata::kernels {

/// The form that Adam and Adam SGLD share. For each entry, with gradient g and normal deviate z:
///
///     m ← m + first_rate·(g − m),  v ← v + second_rate·(g² − v)
///     w ← w − plain·g − adaptive·m/(√v + floor) + diffusion·z
template <class T>
struct DescentRule {
  T first_rate;
  T second_rate;
  T plain;
  T adaptive;
  T floor;
  T diffusion;
};

/// One step on `count` entries. `z` may be null, for no noise. A moment under 2⁻⁹⁰⁰ becomes zero:
/// that of an idle unit would decay into the subnormal numbers, which are slow, and stay there.
void descend(const DescentRule<double>& rule, Index count, double* w, double* m, double* v,
             const double* g, const double* z);

}  // namespace lemmata::kernels
