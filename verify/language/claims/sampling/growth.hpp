#pragma once

#include "lemmata/language/claims/sampling/circuit.hpp"

namespace lemmata::language {

/// The bound |value| ≤ size·exp(rate·(R/r − 1)), which holds for every R ≥ r wherever the value is
/// defined and no unbounded unknown is larger than R in size. It is useless if `size` is infinite.
struct Growth {
  double size = kInfinity;
  double rate = 0;
};

/// How fast the circuit can grow beyond the radius r. `ranges` encloses each of its steps for all
/// values of the unknowns. It finds a bound for polynomials and exponentials of linear terms, with
/// abs, min, max, roots, branches, and quotients and logarithms that stay away from 0.
Growth growth_of(const Circuit& circuit, const std::vector<Span>& ranges, double radius);

}  // namespace lemmata::language
