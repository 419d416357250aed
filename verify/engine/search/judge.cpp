#include "lemmata/engine/search/judge.hpp"

#include <map>

#include <fmt/format.h>

namespace lemmata {
namespace {

/// Underflow is the one error that is not relative.
constexpr double kUnderflow = 0x1p-1000;

/// First-order error bounds mean nothing once the relative error is this large.
constexpr double kLeastUsefulAccuracy = 1e-3;

template <class T>
bool fails_beyond(const Assertion<T>& assertion, const T& tolerance) {
  const T excess = assertion.measured - assertion.predicted;
  switch (assertion.relation) {
    case Relation::kAtMost:
      return !(excess <= tolerance);
    case Relation::kAtLeast:
      return !(-excess <= tolerance);
    case Relation::kEqual:
      return !(abs(excess) <= tolerance);
    case Relation::kTiersAgree:
      break;
  }
  return false;
}

Certificate certify_once(const Statement& statement, const Case& inputs) {
  const std::size_t undecided_before = undecided_guards();
  const auto assertions = evaluate(statement.certified, inputs);
  const bool complete = undecided_guards() == undecided_before;
  const bool predicts = std::ranges::any_of(
      assertions, [](const Assertion<Interval>& a) { return a.relation != Relation::kTiersAgree; });
  Certificate certificate{.truth = predicts && complete ? Truth::kTrue : Truth::kUnknown,
                          .assertions = assertions.size()};
  for (const Assertion<Interval>& assertion : assertions) {
    certificate.truth = std::min(certificate.truth, truth(assertion));
    if (certificate.truth == Truth::kFalse) return {Truth::kFalse, describe(assertion)};
  }
  return certificate;
}

/// Whether double has any correct digits to offer.
bool resolves_anything(const Accuracy& accuracy) {
  return !(accuracy.growth() * unit_roundoff<double>() >= kLeastUsefulAccuracy);
}

template <class T>
std::map<std::string, std::vector<const Assertion<T>*>> by_name(
    const std::vector<Assertion<T>>& all) {
  std::map<std::string, std::vector<const Assertion<T>*>> groups;
  for (const Assertion<T>& assertion : all) groups[assertion.name].push_back(&assertion);
  return groups;
}

void compare_pair(const Assertion<double>& fast, const Assertion<Real>& reference,
                  TierComparison& comparison) {
  // The reference tier's accuracy is used: a fault in the fast tier must not widen its own limit.
  const Accuracy& accuracy = reference.accuracy;
  if (!resolves_anything(accuracy)) return;
  const auto compare = [&](double in_double, const Real& exact) {
    const double difference = to_double<Real>(abs(in_double - exact));
    if (accuracy.scale > 0) {
      const double last_place = std::nextafter(accuracy.scale, HUGE_VAL) - accuracy.scale;
      comparison.gap = max(comparison.gap, difference / (accuracy.scale * accuracy.condition));
      comparison.ulps = max(comparison.ulps, difference / last_place);
    }
    if (difference <= accuracy.resolution() + kUnderflow || !comparison.fault.empty()) return;
    comparison.fault = fmt::format(
        "The tiers disagree on {}: {} in double and {} in the reference, where rounding explains "
        "{:.2g}.",
        fast.name, in_double, exact.str(17), accuracy.resolution());
  };
  compare(fast.measured, reference.measured);
  compare(fast.predicted, reference.predicted);
}

}  // namespace

bool looks_violated(const Assertion<double>& assertion) {
  return resolves_anything(assertion.accuracy) &&
         fails_beyond(assertion, assertion.accuracy.resolution() + kUnderflow);
}

bool looks_violated(const Assertion<Real>& assertion) {
  const Real relative = unit_roundoff<Real>() * assertion.accuracy.growth();
  if (relative >= kLeastUsefulAccuracy) return false;
  return fails_beyond<Real>(assertion, relative * assertion.accuracy.scale);
}

std::optional<double> tightness(const Assertion<double>& assertion) {
  const bool upper = assertion.relation == Relation::kAtMost;
  if (!upper && assertion.relation != Relation::kAtLeast) return std::nullopt;
  const double smaller = upper ? assertion.measured : assertion.predicted;
  const double larger = upper ? assertion.predicted : assertion.measured;
  if (!(smaller >= 0 && larger > 1e6 * (assertion.accuracy.resolution() + kUnderflow)))
    return std::nullopt;
  return looks_violated(assertion) ? smaller / larger : min(1.0, smaller / larger);
}

Truth truth(const Assertion<Interval>& assertion) {
  switch (assertion.relation) {
    case Relation::kAtMost:
      return less_equal(assertion.measured, assertion.predicted);
    case Relation::kAtLeast:
      return less_equal(assertion.predicted, assertion.measured);
    case Relation::kEqual:
      return equal(assertion.measured, assertion.predicted);
    case Relation::kTiersAgree:
      break;
  }
  return Truth::kTrue;
}

std::string describe(const Assertion<Interval>& assertion) {
  const Real measured = assertion.measured.midpoint();
  const Real predicted = assertion.predicted.midpoint();
  int digits = 6;
  const bool differ = equal(assertion.measured, assertion.predicted) == Truth::kFalse;
  while (differ && measured.str(digits) == predicted.str(digits) && digits < working_bits())
    digits *= 2;
  std::string_view relation = "equal to";
  if (assertion.relation == Relation::kAtMost) relation = "at most";
  if (assertion.relation == Relation::kAtLeast) relation = "at least";
  return fmt::format("{} is {}, {} {} {}", assertion.name, measured.str(digits),
                     truth(assertion) == Truth::kTrue ? "which is" : "and should be", relation,
                     predicted.str(digits));
}

std::string Certificate::refutation() const {
  return fmt::format("At the witness, {}. Interval arithmetic confirms it.", violation);
}

Certificate certify(const Statement& statement, const Case& inputs) {
  if (!statement.certified) return {};
  for (const int factor : {1, 2, 4}) {
    const Precision precision(factor * working_bits());
    Certificate certificate = certify_once(statement, inputs);
    if (certificate.truth != Truth::kUnknown) return certificate;
  }
  return {};
}

TierComparison compare_tiers(const std::vector<Assertion<double>>& fast,
                             const std::vector<Assertion<Real>>& reference) {
  TierComparison comparison;
  auto fast_groups = by_name(fast);
  auto reference_groups = by_name(reference);
  for (const auto& [name, group] : fast_groups) reference_groups.try_emplace(name);
  for (const auto& [name, exact] : reference_groups) {
    const auto& rounded = fast_groups[name];
    const std::size_t shared = min(rounded.size(), exact.size());
    for (std::size_t i = 0; i < shared; ++i) compare_pair(*rounded[i], *exact[i], comparison);
    if (rounded.size() == exact.size() || !comparison.fault.empty()) continue;
    if (resolves_anything(exact.size() > shared ? exact[shared]->accuracy
                                                : rounded[shared]->accuracy)) {
      comparison.fault = fmt::format("The tiers disagree on whether {} applies.", name);
    }
  }
  return comparison;
}

}  // namespace lemmata
