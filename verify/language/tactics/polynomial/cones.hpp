#pragma once

// Difference substitution. A form with no negative coefficient is not negative on the orthant. The
// orthant is cut along planes a·x = b·y, and each part is again an orthant in new variables, until
// that shows the sign. The corners of the parts run through all rational points, so the sides of
// the claim may touch at those.

#include <map>
#include <memory>
#include <string>

#include "lemmata/language/tactics/search.hpp"

namespace lemmata::language::cones {

using Integer = decltype(numerator(Rational()));

/// The exponent of each variable.
using Powers = std::u8string;
inline constexpr int kHighestDegree = 255;

/// A homogeneous polynomial. No coefficient is 0.
using Form = std::map<Powers, Integer>;

struct LinearFact {
  std::vector<Integer> weights;
  bool strict = false;

  bool operator<(const LinearFact& other) const {
    return std::tie(weights, strict) < std::tie(other.weights, other.strict);
  }
};

/// That the target is not negative where no variable is, and the facts hold.
struct Cell {
  Form target;
  std::vector<LinearFact> facts;

  bool operator<(const Cell& other) const {
    return std::tie(target, facts) < std::tie(other.target, other.facts);
  }
};

/// The half of the orthant where a·x[big] ≥ b·x[small]. Its variables are u = x[big] −
/// (b/a)·x[small] in the earlier of the two places, and x[small]/a in the later.
struct Half {
  int big = 0;
  int small = 0;
  Integer a = 1;
  Integer b = 1;

  [[nodiscard]] Half other() const { return {small, big, b, a}; }
};

/// Why a cell's target is not negative. Parts that are alike but for the order of their variables
/// are shared, so a symmetric form has few.
struct Subdivision {
  enum class Reason {
    kCoefficients,
    kNoPoint,  ///< A strict fact has no positive weight.
    kFace,     ///< The facts force x[half.big] to be 0, and one part is left.
    kHalf,     ///< The facts keep to `half`, the one part.
    kHalves,   ///< `half` and its other.
  };

  /// Its variable k is variable order[k] of the half or the face.
  struct Part {
    std::shared_ptr<const Subdivision> subdivision;
    std::vector<int> order;
  };

  Cell cell;
  Reason reason = Reason::kCoefficients;
  Half half;
  std::vector<Part> parts;
};

struct Outcome {
  std::shared_ptr<const Subdivision> subdivision;
  /// Without one, a point where the target is negative, if one was met.
  std::vector<double> violation;
};

/// Spends the work of `search`.
Outcome subdivide(ProofSearch& search, const Cell& cell, int variables);

}  // namespace lemmata::language::cones
