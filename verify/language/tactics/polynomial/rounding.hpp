#pragma once

// From Gram matrices in doubles to exact algebra.

#include "lemmata/language/tactics/polynomial/gram.hpp"

namespace lemmata::language {

/// Σ times·base², with each `times` positive.
using WeightedSquares = std::vector<std::pair<Rational, Polynomial>>;

/// For each block, squares that meet the system exactly. None if the solution is too near singular.
std::optional<std::vector<WeightedSquares>> exact_squares(const GramSystem& system,
                                                          const std::vector<Matrix<double>>& x);

/// Facial reduction: the blocks with rational bases for the ranges of their singular solutions.
/// None if no eigenvalues stand apart as 0.
std::optional<std::vector<GramBlock>> on_their_face(std::vector<GramBlock> blocks,
                                                    const std::vector<Matrix<double>>& x);

}  // namespace lemmata::language
