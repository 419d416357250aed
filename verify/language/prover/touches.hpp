#pragma once

#include <span>

#include "lemmata/language/prover/kernel.hpp"
#include "lemmata/language/prover/probe.hpp"

namespace lemmata::language {

/// Takes the steps in a row, and proves what they leave within a depth of search.
using Attempt = std::function<Proof(const Goal&, std::span<const Step>, int depth)>;

/// Cuts the box at a point where the sides meet, and climbs out of that point by derivatives.
/// `hints` are places where they seem to.
Proof around_touches(const Goal& goal, const std::vector<Place>& hints, int depth,
                     const Attempt& attempt);

}  // namespace lemmata::language
