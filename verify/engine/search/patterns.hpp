#pragma once

// Vectors and matrices with a structure, at which inequalities tend to be tight. Each takes a fixed
// number of choices, so the same tape gives the same pattern at every size. Some have entries as
// small as `tiny` beside others of size 1.

#include "lemmata/engine/search/choices.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata {

/// Constant, unit, power-law, geometric, sinusoidal, stepped or random, with entries in [−1, 1].
Vector<double> patterned_vector(Choices& choices, Index size, double tiny = 0x1p-10);

/// Identity, diagonal, of rank one, permutation, Jordan, triangular, Hadamard, Hilbert, orthogonal,
/// Toeplitz or random, with entries in [−1, 1].
Matrix<double> patterned_matrix(Choices& choices, Index rows, Index cols, double tiny = 0x1p-10);

}  // namespace lemmata
