#pragma once

#include <functional>
#include <string>

#include "lemmata/engine/check.hpp"
#include "lemmata/engine/trial.hpp"

namespace lemmata {

/// A search for a case with |routine − formula| > ulps·ulp(scale), where ulp(y) is the spacing of
/// the doubles at |y|.
///
/// The formula is only ever evaluated on intervals, at up to 4,096 bits, so it may be written in
/// the plainest way, however badly that cancels in double. Each case is therefore judged in
/// certified arithmetic, and the outcome's `ulps` bounds the error of every case that was tried.
///
/// A NaN from the routine refutes. An infinity counts as ±2^1024, and so does a value of the
/// formula beyond that. A case at which the formula is undefined makes the check inconclusive.
struct Agreement {
  using Formula = std::function<Interval(Trial<Interval>&)>;

  std::string name;
  std::string method;
  std::function<Case(Choices&)> generate;
  std::function<double(Trial<double>&)> routine;  ///< Several threads call it at once.
  Formula formula;
  double ulps = 1;  ///< The error allowed, above 0. Correct rounding is 0.5.
  /// The size whose last place is the unit, as Σ|x| for a sum. If empty, it is the formula's value.
  Formula scale;
  PerEffort<int> cases = budget(20'000);
};

Check agreement(Agreement definition);

}  // namespace lemmata
