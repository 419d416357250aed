#include "lemmata/engine/agreement.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "lemmata/engine/search.hpp"

namespace lemmata {
namespace {

constexpr int kMostBits = 4096;
/// Precision is raised until the error is known to this share of itself, or of an ulp.
constexpr double kSharpEnough = 1e-9;
/// Stands in the search for an error that is unknown, or too large for a double.
constexpr double kHopeless = 1e300;

Interval overflow() { return Interval(0x1p1023) * 2; }

Interval clamp_to_overflow(const Interval& x) { return max(-overflow(), min(x, overflow())); }

/// The spacing of the doubles at a positive number or 0.
double ulp(const Real& size) {
  const double rounded_down = mpfr_get_d(size.backend().data(), MPFR_RNDD);
  const int exponent = std::ilogb(max(rounded_down, std::numeric_limits<double>::min()));
  return std::ldexp(std::numeric_limits<double>::epsilon(), exponent);
}

/// At the working precision.
Interval enclose_error(const Agreement& definition, const Case& inputs, double result) {
  Trial<Interval> trial(inputs);
  const Interval exact = clamp_to_overflow(definition.formula(trial));
  const Interval size = abs(definition.scale ? definition.scale(trial) : exact);
  if (size.is_indeterminate()) return Interval::indeterminate();
  const Interval computed = std::isinf(result) ? std::copysign(1.0, result) * overflow() : result;
  return abs(computed - exact) / hull(Interval(ulp(size.lower())), Interval(ulp(size.upper())));
}

Interval error_in_ulps(const Agreement& definition, const Case& inputs, double result) {
  for (int bits = working_bits();; bits *= 2) {
    const Precision precision(bits);
    Interval error = enclose_error(definition, inputs, result);
    const double low = error.lower_double();
    const bool sharp = error.upper_double() - low <= kSharpEnough * max(1.0, low);
    if (sharp || low >= kHopeless || 2 * bits > kMostBits) return error;
  }
}

/// The fast and the reference tier get the upper end of the error, and the certified one all of it.
Statement within_allowance(const Agreement& definition) {
  return [definition]<class T>(Trial<T>& trial) {
    const Accuracy exact(definition.ulps, 0);
    Trial<double> in_double(trial.inputs());
    const double result = definition.routine(in_double);
    // A NaN is an error only where the formula is surely defined.
    if (std::isnan(result) && !error_in_ulps(definition, trial.inputs(), 0).is_indeterminate()) {
      trial.at_most("the number of NaN results", T(1), T(0), exact);
      return;
    }
    const Interval error = error_in_ulps(definition, trial.inputs(), result);
    if constexpr (Certified<T>) {
      trial.at_most("the error in ulps", error, definition.ulps, exact);
    } else {
      trial.at_most("the error in ulps", std::fmin(error.upper_double(), kHopeless),
                    definition.ulps, exact);
    }
  };
}

/// Puts what the search found in terms of ulps.
Outcome restate(Outcome outcome, double allowed) {
  outcome.tier_gap.reset();
  outcome.ulps.reset();
  const double largest = outcome.tightness.value_or(kHopeless) * allowed;
  if (outcome.tightness && largest < kHopeless / 2) {
    outcome.ulps = largest;
    outcome.figures.push_back({"ulps", largest});
  }
  if (outcome.verdict == Verdict::kSupported && outcome.ulps) {
    outcome.reason = fmt::format("The largest error in {} cases is {:.3g} ulps, of {} allowed.",
                                 outcome.cases.fast, largest, allowed);
  }
  return outcome;
}

}  // namespace

Check agreement(Agreement definition) {
  const Statement statement = within_allowance(definition);
  // Every case is certified, so the reference tier needs no share beyond the least.
  Check check = search({.name = std::move(definition.name),
                        .method = std::move(definition.method),
                        .generate = std::move(definition.generate),
                        .statement = statement,
                        .cases = definition.cases,
                        .reference_cases = {1, 1, 1}});
  check.run = [run = check.run, allowed = definition.ulps](const Context& context) {
    if (!(allowed > 0 && std::isfinite(allowed))) {
      throw std::invalid_argument(
          fmt::format("ulps must be positive and finite, not {}.", allowed));
    }
    return restate(run(context), allowed);
  };
  return check;
}

}  // namespace lemmata
