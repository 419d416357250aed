#pragma once

#include <string>
#include <vector>

#include "lemmata/engine/run/runner.hpp"
#include "lemmata/language/syntax/problem.hpp"

namespace lemmata::language {

/// The infimum or the supremum of an expression.
struct Extreme {
  double low;  ///< With `high`, a certified enclosure. An end may be infinite.
  double high;
  bool settled = false;  ///< The enclosure is as narrow as was aimed for.
  /// A point of the domain whose value lies in the enclosure, if one was found.
  std::vector<std::pair<std::string, double>> place;
};

struct Extremes {
  Extreme least;
  Extreme greatest;
  /// It is proved to be defined everywhere. If not, these are its extremes where it is defined.
  bool defined = false;
};

/// Over the points of the domain that meet the assumptions. Throws BadInput unless the variables
/// are scalars, and the expression is a number; or if it is found to be undefined at such a point.
Extremes find_range(const ProblemText& text, const RunSettings& settings);

}  // namespace lemmata::language
