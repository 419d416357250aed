#include "lemmata/engine/proof.hpp"

#include <fmt/format.h>

#include "lemmata/engine/run/replay.hpp"
#include "lemmata/engine/search/judge.hpp"

namespace lemmata {
namespace {

using Assertions = std::vector<Assertion<Interval>>;

/// Text, where a double would overflow or underflow.
Figure figure_of(const std::string& name, const Interval& value) {
  const double rounded = to_double(value);
  if (std::isnormal(rounded) || value.contains_zero()) return {name, rounded};
  return {name, value.midpoint().str(6)};
}

/// The first assertion of each name.
Assertions distinct(const Assertions& all) {
  Assertions firsts;
  for (const Assertion<Interval>& assertion : all) {
    if (std::ranges::count(firsts, assertion.name, &Assertion<Interval>::name) == 0)
      firsts.push_back(assertion);
  }
  return firsts;
}

Plot plot_of(const Proof& definition, const Assertion<Interval>& part,
             const std::vector<Assertions>& by_case) {
  const bool curve = by_case.size() > 1;
  Series measured{part.name, Series::Style::kMeasured};
  Series predicted{part.relation == Relation::kEqual ? "predicted" : "bound",
                   curve ? Series::Style::kPredicted : Series::Style::kMeasured};
  std::vector<double> xs;
  std::vector<double> ys;
  for (std::size_t i = 0; i < by_case.size(); ++i) {
    const auto own = std::ranges::find(by_case[i], part.name, &Assertion<Interval>::name);
    if (own == by_case[i].end()) continue;
    xs.push_back(definition.axis.empty() ? static_cast<double>(i + 1)
                                         : definition.cases[i].at(definition.axis)(0));
    measured.points.push_back({xs.back(), to_double(own->measured)});
    predicted.points.push_back({xs.back(), to_double(own->predicted)});
    ys.insert(ys.end(), {measured.points.back().y, predicted.points.back().y});
  }
  const auto spans_decades = [](const std::vector<double>& values) {
    const auto [least, greatest] = std::ranges::minmax(values);
    return least > 0 && greatest > 30 * least;
  };
  return {part.name,
          {definition.axis.empty() ? "case" : definition.axis, spans_decades(xs)},
          {"value", spans_decades(ys)},
          {measured, predicted}};
}

Outcome decide(const Proof& definition, const Case& inputs) {
  const Statement& statement = definition.statement;
  const auto reference = evaluate(statement.reference, inputs);
  const TierComparison tiers = compare_tiers(evaluate(statement.fast, inputs), reference);
  Outcome outcome{.evidence = Evidence::kInterval,
                  .fault = tiers.fault,
                  .cases = {1, 1},
                  .tier_gap = tiers.gap,
                  .ulps = tiers.ulps};
  const Certificate certificate = certify(statement, inputs);
  // The count also shows a guard that did not go through surely_less, and hid an assertion.
  if (certificate.truth == Truth::kTrue && certificate.assertions == reference.size()) {
    outcome.verdict = Verdict::kProved;
  } else if (certificate.truth == Truth::kFalse) {
    outcome.verdict = Verdict::kRefuted;
    outcome.reason = fmt::format("In interval arithmetic, {}.", certificate.violation);
    outcome.witness = inputs.witness();
  } else {
    outcome.reason =
        "Interval arithmetic cannot decide it. The sides of an assertion, or of a hypothesis, may "
        "be equal.";
  }
  return outcome;
}

Outcome run_proof(const Proof& definition, const Context& context) {
  const std::vector<Case>& cases = definition.cases;
  Outcome outcome = conjoin(
      context.map(cases.size(), [&](std::size_t i) { return decide(definition, cases[i]); }));
  if (cases.empty() || !definition.statement.certified) return outcome;

  const auto by_case = context.map(cases.size(), [&](std::size_t i) {
    return evaluate(definition.statement.certified, cases[i]);
  });
  std::vector<std::string> sides;
  for (const Assertion<Interval>& part : distinct(by_case.front())) {
    outcome.figures.push_back(figure_of(part.name, part.measured));
    if (part.relation == Relation::kTiersAgree) continue;
    outcome.figures.push_back(figure_of(
        part.name + (part.relation == Relation::kEqual ? "_predicted" : "_bound"), part.predicted));
    outcome.plots.push_back(plot_of(definition, part, by_case));
    sides.push_back(describe(part));
  }
  if (outcome.verdict == Verdict::kProved) {
    const std::string which =
        cases.size() > 1 ? fmt::format(" on all {} cases; in the first,", cases.size()) : ":";
    outcome.reason =
        fmt::format("{}{}Interval arithmetic decides it{} {}.", definition.conclusion,
                    definition.conclusion.empty() ? "" : " ", which, fmt::join(sides, "; "));
  }
  return outcome;
}

}  // namespace

Check proof(Proof definition) {
  const auto run = [definition](const Context& context) { return run_proof(definition, context); };
  const auto again = [definition](const Witness& witness) {
    const auto listed_case = [&cases = definition.cases](Choices& choices) {
      return cases.at(choices.integer(0, static_cast<int>(cases.size()) - 1));
    };
    return replay(definition.statement, listed_case, witness);
  };
  return {.name = std::move(definition.name),
          .method = std::move(definition.method),
          .run = run,
          .replay = again};
}

Check vacuity(Proof definition) {
  Check check = proof(std::move(definition));
  check.run = [prove = check.run](const Context& context) {
    Outcome outcome = prove(context);
    if (outcome.verdict == Verdict::kRefuted)
      outcome.reason = "The bound is not vacuous here. " + outcome.reason;
    outcome.verdict =
        outcome.verdict == Verdict::kProved ? Verdict::kVacuous : Verdict::kInconclusive;
    outcome.witness.clear();
    return outcome;
  };
  return check;
}

}  // namespace lemmata
