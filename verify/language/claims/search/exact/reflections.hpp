#pragma once

// Orthogonal matrices in doubles, as products of Householder reflections. Each reflection lengthens
// the fractions of an exact one.

#include "lemmata/language/kernel/judge.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata::language {

/// An orthogonal matrix up to rounding, whose columns span what those of the square `a` do, in
/// order. It has one reflection for each independent column, so that few of them make it exact.
Matrix<double> orthogonal_factor(Matrix<double> a);

/// A violated point, in which each large orthogonal matrix keeps only its first few columns or rows
/// if it is then violated as much.
Assignment<double> with_few_reflections(const Problem& problem, Assignment<double> point);

}  // namespace lemmata::language
