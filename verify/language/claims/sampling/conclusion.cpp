#include "lemmata/language/claims/sampling/conclusion.hpp"

#include <fmt/format.h>

#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {
namespace {

using Result = PointTest::Result;
using Group = std::vector<const TriedPoint*>;

constexpr std::size_t kVariablesShown = 6;

/// Why a point of each kind is not confirmed, the gravest first.
constexpr auto kShortcomings = std::to_array<std::pair<Result, std::string_view>>({
    {Result::kUndefined, "It is undefined for some draws, or for all"},
    {Result::kDoubted, "The samples point against it, though no bound confirms that"},
    {Result::kUnbounded, "A mean has a tail with no certified bound, which may be heavy"},
    {Result::kClose, "It is too close to call for the sample"},
    {Result::kRare, "What decides it is too rare to be drawn"},
    {Result::kUntested, "It cannot be evaluated"},
    {Result::kPlausible,
     "The samples agree with it, but a mean has a tail with no certified bound"},
});

/// The least box around the points, such as "t in [3.9, 20], n = 1".
std::string region_of(const Problem& problem, const Group& group) {
  std::vector<std::string> parts;
  for (int i = 0; i < problem.size() && parts.size() < kVariablesShown; ++i) {
    if (!problem.variables[i].is_scalar()) continue;
    std::vector<double> values;
    for (const TriedPoint* one : group) values.push_back(to_span(one->point[i](0, 0)).midpoint());
    const auto [low, high] = std::ranges::minmax(values);
    const std::string& name = problem.variables[i].name;
    parts.push_back(low == high ? fmt::format("{} = {:.10g}", name, low)
                                : fmt::format("{} in [{:.10g}, {:.10g}]", name, low, high));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

/// A sentence on these points. It may give the intervals at the one that was sampled most.
std::string describe(const Problem& problem, std::string_view shortcoming, const Group& group,
                     bool with_example) {
  std::string text(shortcoming);
  if (!problem.variables.empty())
    text += fmt::format(", at {} point{}", group.size(), group.size() == 1 ? "" : "s");
  const std::string region = region_of(problem, group);
  if (!region.empty()) text += " with " + region;
  const TriedPoint* example =
      std::ranges::max(group, {}, [](const TriedPoint* one) { return one->test.samples; });
  const std::string& detail = example->test.detail;
  if (detail.empty() || !(with_example || example->test.result == Result::kUntested))
    return text + '.';
  if (group.size() == 1 || region.empty()) return fmt::format("{}: {}.", text, detail);
  return fmt::format("{}. At {}, {}.", text, region_of(problem, {example}), detail);
}

std::size_t written_length(const TriedPoint* one) {
  std::size_t total = 0;
  for (const Value<Rational>& value : one->point) {
    for (const Rational& x : value.entries) total += exact_text(x).size();
  }
  return total;
}

}  // namespace

Outcome conclude(const Problem& problem, const std::vector<TriedPoint>& tried,
                 bool accept_partial) {
  std::map<Result, Group> groups;
  for (const TriedPoint& one : tried) groups[one.test.result].push_back(&one);
  const Group& failed = groups[Result::kFailed];
  const std::size_t passed = groups[Result::kPassed].size();
  const std::size_t decided = passed + failed.size();
  Outcome outcome{.evidence = Evidence::kStatistical,
                  .figures = {{"error_level", kErrorLevel},
                              {"points_tested", static_cast<double>(decided)},
                              {"points_untested", static_cast<double>(tried.size() - decided)}}};
  if (tried.empty()) {
    outcome.reason = "No generated point met the hypotheses.";
    return outcome;
  }
  if (!failed.empty()) {
    const TriedPoint* witness = std::ranges::min(failed, {}, written_length);
    const std::string& detail = witness->test.detail;
    outcome.verdict = Verdict::kRefuted;
    outcome.witness = witness_of(problem, witness->point);
    outcome.reason = fmt::format("Sampling rejects it at the error level {:g}{}{}.", kErrorLevel,
                                 detail.empty() ? "" : ": ", detail);
    return outcome;
  }

  const auto is_settled_without_draws = [](const TriedPoint& one) {
    return one.test.result == Result::kPassed && one.test.estimates == 0;
  };
  if (!problem.variables.empty() && std::ranges::all_of(tried, is_settled_without_draws)) {
    outcome.reason =
        "No generated point led to a 'prob' or a 'mean'. Ranges that build in the premise would "
        "settle it.";
    return outcome;
  }

  std::vector<std::string> sentences;
  for (const auto& [result, shortcoming] : kShortcomings) {
    if (!groups[result].empty())
      sentences.push_back(describe(problem, shortcoming, groups[result], sentences.empty()));
  }
  if (passed > 0) {
    const std::string where =
        tried.size() == 1 ? "" : fmt::format(" at {} of {} points,", passed, tried.size());
    sentences.insert(
        sentences.begin(),
        fmt::format("Sampling confirms it{} at the error level {:g}.", where, kErrorLevel));
  }
  if (passed == 0 && tried.size() > 1) {
    sentences.insert(sentences.begin(),
                     fmt::format("Sampling confirms it at none of {} points.", tried.size()));
  }
  const bool holds_in_part = passed + groups[Result::kPlausible].size() > 0 &&
                             groups[Result::kDoubted].empty() && groups[Result::kUndefined].empty();
  if (passed == tried.size() || (holds_in_part && accept_partial)) {
    outcome.verdict = Verdict::kSupported;
  } else if (holds_in_part) {
    sentences.emplace_back("expect = \"supported\" accepts a partial search.");
  }
  outcome.reason = fmt::format("{}", fmt::join(sentences, " "));
  return outcome;
}

}  // namespace lemmata::language
