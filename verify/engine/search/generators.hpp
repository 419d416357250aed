#pragma once

// Generators of the usual inputs. They favour the awkward: zeros, repeats and wide scales.

#include "lemmata/engine/search/choices.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata {

/// Entries in (−bound, bound): dense, sparse, badly scaled, or with nearly equal rows.
Matrix<double> any_matrix(Choices& choices, Index rows, Index cols, double bound = 1);

/// Columns of norm at most `radius`, exactly so; many are just inside the sphere.
Matrix<double> columns_in_ball(Choices& choices, Index rows, Index cols, double radius = 1);

/// A probability vector whose entries are multiples of 2^(−30), so that it sums to 1 exactly.
Vector<double> distribution(Choices& choices, Index size);

/// Each row is a distribution().
Matrix<double> stochastic_matrix(Choices& choices, Index rows, Index cols);

}  // namespace lemmata
