#pragma once

#include "lemmata/language/kernel/judge.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::language {

/// What sampling says of a claim at one point.
struct PointTest {
  enum class Result {
    kFailed,     ///< It is false throughout the confidence intervals.
    kUndefined,  ///< It, or an integrand at some draw, is undefined.
    kDoubted,    ///< The samples point against it, but the intervals do not confirm that.
    kUnbounded,  ///< It is open, and a mean has no bound on one side.
    kClose,      ///< The sides are too close to call.
    kRare,       ///< It is open, and the samples of an estimate all agree.
    kUntested,   ///< It could not be evaluated.
    kPlausible,  ///< It is true throughout the cautious intervals, which have no guarantee.
    kPassed,     ///< It is true throughout the confidence intervals.
  };

  Result result = Result::kUntested;
  double margin = kInfinity;  ///< At the estimates; positive if it holds there.
  bool varies = false;        ///< Whether the samples of some estimate differ.
  int estimates = 0;
  std::int64_t samples = 0;
  std::string detail;  ///< The first intervals, or why it is untested. It is a clause.
};

/// Samples each `prob` and `mean` afresh. kFailed and kPassed are wrong with probability at most
/// `error_level`.
PointTest test_point(const Problem& problem, const Assignment<Rational>& point,
                     std::int64_t samples, double error_level, const Stream& stream);

}  // namespace lemmata::language
