#pragma once

// Where a law is narrow against the range that locates it, an expectation changes only near the
// places at which the bulk of the draws meets a boundary of the event, or a kink or a peak of the
// integrand. Points that are spread over the range miss those.

#include "lemmata/language/claims/sampling/conclusion.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::language {

/// Moves `start` within the `ranges` to such a place, if there is one. Successive
/// turns take the boundaries in order, first at the centre of the laws and then to either side.
/// None if the integrands cannot be written as formulas in the scalars.
std::optional<Assignment<double>> on_a_boundary(const Problem& problem, Assignment<double> start,
                                                const std::vector<Span>& ranges, int turn,
                                                Stream stream);

/// Names each variable that moves a law by many times its width between two neighbouring points.
std::vector<std::string> gaps_between(const Problem& problem, const std::vector<TriedPoint>& tried);

}  // namespace lemmata::language
