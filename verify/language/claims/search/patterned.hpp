#pragma once

// The patterns of the engine, fitted to the domains of the language.

#include "lemmata/engine/search/choices.hpp"
#include "lemmata/language/core/tree.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata::language {

/// Stands for an infinite end.
inline constexpr double kLargest = 1e300;

/// The least and the greatest double that may be taken.
struct Ends {
  double low;
  double high;
};

/// In the variable's domain up to rounding; of a symmetric one, the lower triangle is. It takes the
/// same choices at every shape. With `octaves`, scales and ratios of entries are 2^±octaves.
Matrix<double> patterned_array(const Variable& variable, std::pair<int, int> shape,
                               const Ends& ends, int octaves, Choices& choices);

/// `usual`, or a number at 2^±octaves from the point of the range that is nearest to 0.
double extreme_number(double usual, const Ends& ends, int octaves, Choices& choices);

}  // namespace lemmata::language
