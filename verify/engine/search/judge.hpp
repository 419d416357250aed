#pragma once

// What each arithmetic makes of the assertions of one case.

#include <optional>
#include <string>
#include <vector>

#include "lemmata/engine/trial.hpp"

namespace lemmata {

/// Whether the assertion fails by more than rounding in its own tier explains. A NaN fails. This
/// only ever makes a case a candidate.
bool looks_violated(const Assertion<double>& assertion);
bool looks_violated(const Assertion<Real>& assertion);

template <class T>
bool any_looks_violated(const std::vector<Assertion<T>>& assertions) {
  return std::ranges::any_of(assertions, [](const Assertion<T>& a) { return looks_violated(a); });
}

/// For an inequality between non-negative sides, the one that should be smaller over the other.
/// Empty where rounding could change the ratio by more than a millionth.
std::optional<double> tightness(const Assertion<double>& assertion);

Truth truth(const Assertion<Interval>& assertion);

/// As "x is 2, and should be at most 1", with enough digits to tell the sides apart.
std::string describe(const Assertion<Interval>& assertion);

struct Certificate {
  /// False if an assertion surely fails. True if there are some, all surely hold, and no hypothesis
  /// was left undecided.
  Truth truth = Truth::kUnknown;
  std::string violation;       ///< The failing assertion, with its sides.
  std::size_t assertions = 0;  ///< How many surely hold.

  /// The reason for a refutation, if `truth` is false.
  [[nodiscard]] std::string refutation() const;
};

/// Evaluates the statement on intervals, doubling the precision twice if it is undecided.
Certificate certify(const Statement& statement, const Case& inputs);

struct TierComparison {
  double gap = 0;     ///< The largest difference, relative to scale times condition.
  double ulps = 0;    ///< The largest difference, in units of the last place of the scale.
  std::string fault;  ///< Set if a difference is beyond its assertion's accuracy.
};

/// Pairs the assertions by name and order. A name that only one tier asserts is a fault unless its
/// accuracy is too poor to resolve anything, since a guard may then fall either way.
TierComparison compare_tiers(const std::vector<Assertion<double>>& fast,
                             const std::vector<Assertion<Real>>& reference);

}  // namespace lemmata
