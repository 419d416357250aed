#pragma once

#include "lemmata/language/claims/sampling/integrand.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::language {

/// What a sample says of a `prob` or a `mean`.
struct Expectation {
  double value = 0;
  /// It misses at the error level, whatever the law. An end is infinite where nothing bounds the
  /// integrand's tail.
  Span interval{-kInfinity, kInfinity};
  /// The same, with an infinite end replaced by that of a cautious test if the tails look light.
  Span cautious{-kInfinity, kInfinity};
  /// Where the samples point: a narrower interval that takes them at face value.
  Span apparent{-kInfinity, kInfinity};
  std::int64_t samples = 0;
  std::int64_t undecided = 0;  ///< Samples that counted for every value that they may have.
  bool varies = false;         ///< Whether two samples differ.
  bool undefined = false;      ///< Whether the integrand is undefined at a draw.
};

/// Draws `samples` times, or fewer if each is costly.
Expectation estimate(const Integrand& integrand, std::int64_t samples, double error_level,
                     const Stream& stream);

}  // namespace lemmata::language
