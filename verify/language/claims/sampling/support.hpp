#pragma once

#include "lemmata/language/claims/sampling/integrand.hpp"

namespace lemmata::language {

/// A level that the integrand Y falls below by at most `shortfall` in the mean, so that
/// E Y ≥ E max(Y, at) − shortfall. None is known if `at` is −∞.
struct Floor {
  double at = -kInfinity;
  double shortfall = 0;
};

/// What is certain of an integrand before any sample, over the draws at which it is defined.
struct Support {
  Span range{-kInfinity, kInfinity};
  Floor floor;
  Floor floor_of_negative;  ///< That of −Y.
  bool is_everywhere_defined = false;
};

/// Encloses the integrand over the whole support of the draws. On a side where it is unbounded, the
/// floor is its least value while no normal or exponential variate is beyond some radius, and the
/// shortfall is integrated from a bound on its growth. The radius suits this many samples.
Support support_of(const Integrand& integrand, std::int64_t samples);

}  // namespace lemmata::language
