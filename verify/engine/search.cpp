#include "lemmata/engine/search.hpp"

#include <utility>

#include <fmt/format.h>

#include "lemmata/engine/run/replay.hpp"
#include "lemmata/engine/search/driver.hpp"
#include "lemmata/engine/search/extents.hpp"
#include "lemmata/engine/search/judge.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata {
namespace {

constexpr int kShrinkAttempts = 3000;

constexpr int kClimbers = 4;

struct Generated {
  Case inputs;
  Tape tape;
};

/// One case in the reference tier, beside the fast one.
struct Review {
  bool meets_hypotheses = false;
  bool suspect = false;
  TierComparison tiers;
};

Review review(const Statement& statement, const Case& inputs) {
  const auto fast = evaluate(statement.fast, inputs);
  const auto reference = evaluate(statement.reference, inputs);
  return {!reference.empty(), any_looks_violated(reference), compare_tiers(fast, reference)};
}

Generated generate(const Search& definition, Choices choices) {
  Case inputs = definition.generate(choices);
  return {std::move(inputs), choices.tape()};
}

/// The cases of a C++ statement, for the SearchDriver.
class GeneratedCases {
 public:
  static constexpr bool kSharedByRanks = true;

  /// The margin is minus the tightness of the part.
  struct Lead {
    Tape tape;
    double margin = 0;
    std::optional<std::string> part;
  };

  struct Notes {
    Survey survey;
    std::int64_t tried = 0;
    Extents extents;
  };

  struct Tester {
    const Search* definition;
    Notes notes;

    double attempt(Choices& choices, const Lead& lead) {
      check_time();
      const Case inputs = definition->generate(choices);
      const auto assertions = evaluate(definition->statement.fast, inputs);
      ++notes.tried;
      if (!assertions.empty()) notes.extents.add(inputs);
      notes.survey.record(choices.tape(), assertions);
      if (!lead.part) return 0;
      // An earlier case of this climb, if it is the tightest, is no gain on the lead.
      const auto part = std::ranges::find(notes.survey.parts, *lead.part, &Survey::Part::name);
      return part != notes.survey.parts.end() && part->tightest ? -part->tightest->tightness : 0;
    }
    [[nodiscard]] static bool has_budget() { return true; }
    [[nodiscard]] bool has_violation() const { return !notes.survey.candidates.empty(); }
  };

  GeneratedCases(const Search& definition, const Context& context, Survey& survey)
      : definition_(definition), context_(context), survey_(survey) {
    // Cases that are too large for the slow arithmetics are too large to write out for their names.
    if (reference_budget() > 0 && !context.verdict_only)
      extents_ = Extents::of_inputs(replay({}).inputs);
  }

  [[nodiscard]] static int tasks_for(int /*cases*/) { return max(32, 4 * ranks().count); }
  [[nodiscard]] Tester tester(int /*cases*/) const { return {&definition_, {.extents = extents_}}; }
  [[nodiscard]] bool is_refuted() const { return outcome_.verdict == Verdict::kRefuted; }
  [[nodiscard]] int reference_budget() const {
    return definition_.reference_cases.at(context_.effort);
  }

  [[nodiscard]] std::vector<Lead> leads() const {
    std::vector<Lead> leads;
    for (const auto& [name, tightest, sample] : survey_.parts) {
      if (tightest)
        leads.insert(leads.end(), kClimbers, {tightest->tape, -tightest->tightness, name});
    }
    return leads;
  }

  std::vector<Tape> absorb(const std::vector<Notes>& parts) {
    for (const Notes& notes : parts) {
      survey_.merge(notes.survey);
      tried_ += notes.tried;
      extents_.merge(notes.extents);
    }
    return std::exchange(survey_.candidates, {});
  }

  std::optional<Shrinking> confirm(const Tape& tape) {
    context_.throw_if_out_of_time();
    to_review_.push_back(tape);
    const Statement& statement = definition_.statement;
    const Case inputs = replay(tape).inputs;
    const Truth truth = reference_budget() > 0 ? certify(statement, inputs).truth : Truth::kUnknown;
    if (truth == Truth::kTrue) ++cleared_;
    if (truth == Truth::kUnknown) ++undecided_;
    if (truth != Truth::kFalse) return std::nullopt;

    // A cheap tier screens the attempts: the fast one, unless the violation is too fine for it.
    const bool fast_sees_it = any_looks_violated(evaluate(statement.fast, inputs));
    const auto still_fails = [=, this, &statement](const Tape& attempt) -> std::optional<Tape> {
      context_.throw_if_out_of_time();
      const Generated next = replay(attempt);
      const bool suspect = fast_sees_it
                               ? any_looks_violated(evaluate(statement.fast, next.inputs))
                               : any_looks_violated(evaluate(statement.reference, next.inputs));
      if (!suspect || certify(statement, next.inputs).truth != Truth::kFalse) return std::nullopt;
      return next.tape;
    };
    // Shrinking runs on one thread, and a control's witness is only an illustration.
    const bool worth_all = fast_sees_it && !context_.verdict_only;
    return Shrinking{tape, still_fails, worth_all ? kShrinkAttempts : kShrinkAttempts / 10};
  }

  void accept(const Tape& tape) {
    const Case witness = replay(tape).inputs;
    outcome_.verdict = Verdict::kRefuted;
    outcome_.evidence = Evidence::kInterval;
    outcome_.witness = witness.witness();
    outcome_.reason = certify(definition_.statement, witness).refutation();
  }

  /// Holds the fast tier to the reference, and returns the cases that look violated there.
  std::vector<Tape> run_reference() {
    for (const Survey::Part& part : survey_.parts) {
      if (part.tightest) to_review_.push_back(part.tightest->tape);
    }
    const Stream stream = context_.stream.fork("reference");
    const auto reviews =
        share(context_, to_review_.size() + reference_budget(), [&](std::size_t i) {
          const Generated next =
              i < to_review_.size()
                  ? replay(to_review_[i])
                  : generate(definition_, Choices::drawn_from(stream.fork(i - to_review_.size())));
          return std::pair(review(definition_.statement, next.inputs), next.tape);
        });
    std::vector<Tape> suspects;
    for (const auto& [result, tape] : reviews) {
      if (outcome_.fault.empty()) outcome_.fault = result.tiers.fault;
      if (!result.meets_hypotheses) continue;
      ++outcome_.cases.reference;
      outcome_.tier_gap = max(outcome_.tier_gap.value_or(0), result.tiers.gap);
      outcome_.ulps = max(outcome_.ulps.value_or(0), result.tiers.ulps);
      if (result.suspect) suspects.push_back(tape);
    }
    return suspects;
  }

  Outcome outcome(bool ran_out_of_time) && {
    conclude(ran_out_of_time);
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] Generated replay(const Tape& tape) const {
    return generate(definition_, Choices::replaying(tape));
  }

  void conclude(bool ran_out_of_time) {
    outcome_.cases.fast = survey_.cases;
    for (const Survey::Part& part : survey_.parts) {
      if (!part.tightest) continue;
      outcome_.tightness = max(outcome_.tightness.value_or(0), part.tightest->tightness);
      if (survey_.parts.size() == 1) continue;
      outcome_.figures.push_back({"tightness_" + part.name, part.tightest->tightness});
    }
    if (cleared_ > 0)
      outcome_.figures.push_back({"rounding_artefacts", static_cast<double>(cleared_)});
    if (undecided_ > 0) outcome_.figures.push_back({"undecided", static_cast<double>(undecided_)});
    if (is_refuted()) return;
    outcome_.coverage = extents_.coverage(tried_, survey_.cases);

    if (ran_out_of_time) {
      outcome_.reason = fmt::format(
          "It ran out of time, with no violation confirmed in {} cases. A longer --timeout or a "
          "lower --effort would settle it.",
          survey_.cases);
    } else if (undecided_ > 0) {
      outcome_.reason = fmt::format(
          "{} cases look violated by more than rounding explains, but certified arithmetic could "
          "neither confirm nor clear them.",
          undecided_);
    } else if (survey_.cases == 0) {
      outcome_.reason =
          "No generated case met the hypotheses. A generator that aims at them would.";
    } else {
      outcome_.verdict = Verdict::kSupported;
      outcome_.reason = fmt::format("No violation in {} fast and {} reference cases.",
                                    survey_.cases, outcome_.cases.reference);
    }
  }

  const Search& definition_;
  const Context& context_;
  Survey& survey_;
  Outcome outcome_;
  std::vector<Tape> to_review_;
  Extents extents_;
  std::int64_t tried_ = 0;
  int cleared_ = 0;
  int undecided_ = 0;
};

}  // namespace

Outcome run_search(const Search& definition, const Context& context, Survey& survey) {
  GeneratedCases cases(definition, context, survey);
  SearchDriver driver(cases);
  try {
    const int budget = definition.cases.at(context.effort);
    driver.sample(budget, context.stream.fork("fast"));
    driver.climb(budget / 4, context.stream.fork("climb"));
    if (cases.reference_budget() > 0 && !context.verdict_only) {
      for (const Tape& tape : cases.run_reference()) driver.confirm(tape);
    }
  } catch (const OutOfTime&) {
    return std::move(cases).outcome(true);
  }
  return std::move(cases).outcome(false);
}

Check search(Search definition) {
  const auto run = [definition](const Context& context) {
    Survey survey;
    Outcome outcome = run_search(definition, context, survey);
    for (const Survey::Part& part : survey.parts) outcome.plots.push_back(scatter_plot(part));
    return outcome;
  };
  const auto try_case = [definition](Choices& choices) -> std::optional<std::string> {
    const Case inputs = definition.generate(choices);
    const Review result = review(definition.statement, inputs);
    if (!result.tiers.fault.empty()) return result.tiers.fault;
    if (!result.suspect) return std::nullopt;
    const Certificate certificate = certify(definition.statement, inputs);
    if (certificate.truth == Truth::kTrue) return std::nullopt;
    std::string message = certificate.truth == Truth::kFalse ? certificate.violation : "undecided";
    for (const WitnessValue& value : inputs.witness()) {
      message += fmt::format("\n{} = {}", value.name, witness_text(value));
    }
    return message;
  };
  const auto again = [definition](const Witness& witness) {
    return replay(definition.statement, definition.generate, witness);
  };
  return {.name = std::move(definition.name),
          .method = std::move(definition.method),
          .run = run,
          .try_case = try_case,
          .replay = again};
}

}  // namespace lemmata
