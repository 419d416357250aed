#pragma once

// Guesses about a goal from its values at a few points. Nothing here is trusted.

#include <optional>
#include <vector>

#include "lemmata/language/kernel/goal.hpp"

namespace lemmata::language {

/// A number for each variable of a box.
using Place = std::vector<double>;

struct Probe {
  std::optional<Place> violation;
  std::vector<Place> touches;  ///< Where the wanted term is 0 as far as doubles tell.
  bool awkward = false;  ///< It touches, is unbounded or constrained, or is undefined on an edge.
};

Probe probe(const Goal& goal);

/// For a random word: an end, a small whole number, a point near an end, or a point anywhere.
double sample(const Span& span, bool integer, std::uint64_t word);

/// Whether doubles cannot tell x from the end.
bool is_near(const End& end, double x);

/// The exact point that a place stands for: a number near an end of its range means that end.
std::vector<Term> point_at(const Box& box, const Place& place);

/// A simple exact point near the place, within the box, at which the wanted term is exactly 0.
std::optional<std::vector<Term>> touching_point(const Goal& goal, const Place& place);

/// Simple constants near x, the likeliest first: fractions, multiples of π, roots, e^q and log q.
std::vector<Term> constants_near(double x);

/// Whether the constant lies strictly between the ends.
bool is_interior(Term constant, const Range& range);

/// Where to halve a range: by ratio if it is wide, and at 0 if that is inside.
double cut_of(const Range& range);
double cut_of(const Span& span, bool integer);

/// The cut of each range that is not a point.
Place centre_of(const Box& box);

}  // namespace lemmata::language
