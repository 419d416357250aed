#pragma once

// Exact points that meet the hypotheses of the form a == b, near one that meets them up to
// rounding. They are only proposals, which the kernel judges. All need an open TermPool, and may
// throw Unevaluable.

#include <functional>

#include "lemmata/language/claims/search/exact/exact_point.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata::language {

/// Takes a proposal, and returns whether to stop.
using Proposals = std::function<bool(const Assignment<Term>&)>;

/// Up to `most` independent columns by Gram–Schmidt, each the longest that is left, times its
/// weight.
std::vector<Index> independent_columns(Matrix<double> a, const Vector<double>& weights, Index most);

/// Makes exact in `exact` what `point` has of orthonormal columns, unit vectors, projections and
/// involutions, each by a rational parametrisation. Returns the variables that it changed.
Variables restore_structure(const Problem& problem, const Assignment<double>& point,
                            const Rounding& rounding, Assignment<Term>& exact);

/// Solves the equalities for some entries of the variables that are not `fixed`: any number of them
/// if they are linear in those entries, and else up to three in closed form.
bool solve_equalities(const Problem& problem, const Assignment<Term>& point, Variables fixed,
                      const Proposals& propose);

/// Fixes one entry after another at a simple number, and moves the rest back onto the equalities.
/// Those that are left are recognised as fractions or roots of quadratics.
std::optional<Assignment<Term>> snapped(const Problem& problem, const Assignment<double>& point,
                                        bool keeps_violation);

}  // namespace lemmata::language
