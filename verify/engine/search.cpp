#include "lemmata/engine/search.hpp"

#include <utility>

#include <fmt/format.h>

#include "lemmata/engine/run/replay.hpp"
#include "lemmata/engine/run/share.hpp"
#include "lemmata/engine/search/judge.hpp"
#include "lemmata/engine/search/shrink.hpp"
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

class Searcher {
 public:
  Searcher(const Search& definition, const Context& context, Survey& survey)
      : definition_(definition), context_(context), survey_(survey) {}

  Outcome run() && {
    try {
      sample();
      if (!refuted() && survey_.cases > 0) climb();
      if (uses_slow_tiers() && !context_.verdict_only) run_reference();
    } catch (const OutOfTime&) {
      ran_out_of_time_ = true;
    }
    conclude();
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] int fast_budget() const { return definition_.cases.at(context_.effort); }
  [[nodiscard]] int reference_budget() const {
    return definition_.reference_cases.at(context_.effort);
  }
  [[nodiscard]] bool uses_slow_tiers() const { return reference_budget() > 0; }
  [[nodiscard]] bool refuted() const { return outcome_.verdict == Verdict::kRefuted; }

  [[nodiscard]] Generated generate(Choices choices) const {
    Case inputs = definition_.generate(choices);
    return {std::move(inputs), choices.tape()};
  }

  [[nodiscard]] Generated replay(const Tape& tape) const {
    return generate(Choices::replaying(tape));
  }

  void try_fast(const Generated& next, Survey& survey) const {
    context_.throw_if_out_of_time();
    survey.record(next.tape, evaluate(definition_.statement.fast, next.inputs));
  }

  /// Rounds grow, so that a false statement is refuted early and a true one pays for few of them.
  void sample() {
    const Stream stream = context_.stream.fork("fast");
    const int tasks = max(32, 4 * ranks().count);
    for (int done = 0, round = 256; done < fast_budget() && !refuted(); round *= 4) {
      const std::int64_t size = min(round, fast_budget() - done);
      absorb(share(context_, tasks, [&](std::size_t task) {
        Survey survey;
        const auto part = static_cast<std::int64_t>(task);
        for (auto i = size * part / tasks; i < size * (part + 1) / tasks; ++i) {
          try_fast(generate(Choices::drawn_from(stream.fork(done + i))), survey);
        }
        return survey;
      }));
      done += static_cast<int>(size);
      round = min(round, 1 << 20);
    }
  }

  /// Hill climbing on the tightness of each part, with a quarter as many cases again.
  void climb() {
    const std::size_t climbs = survey_.parts.size() * kClimbers;
    const std::size_t steps =
        static_cast<std::size_t>(fast_budget()) / 4 / max<std::size_t>(climbs, 1);
    absorb(share(context_, climbs, [&](std::size_t climber) {
      const Survey::Part& start = survey_.parts[climber / kClimbers];
      Survey survey;
      if (!start.tightest) return survey;
      survey.part(start.name).tightest = start.tightest;
      Stream stream = context_.stream.fork("climb").fork(climber);
      for (std::size_t step = 0; step < steps && survey.candidates.empty(); ++step) {
        try_fast(replay(mutate(survey.part(start.name).tightest->tape, stream)), survey);
      }
      return survey;
    }));
  }

  void absorb(const std::vector<Survey>& surveys) {
    for (const Survey& survey : surveys) survey_.merge(survey);
    for (const Tape& tape : std::exchange(survey_.candidates, {})) {
      if (refuted()) break;
      confirm(tape);
      to_review_.push_back(tape);
    }
  }

  void run_reference() {
    for (const Survey::Part& part : survey_.parts) {
      if (part.tightest) to_review_.push_back(part.tightest->tape);
    }
    const Stream stream = context_.stream.fork("reference");
    const auto reviews =
        share(context_, to_review_.size() + reference_budget(), [&](std::size_t i) {
          const Generated next =
              i < to_review_.size()
                  ? replay(to_review_[i])
                  : generate(Choices::drawn_from(stream.fork(i - to_review_.size())));
          return std::pair(review(definition_.statement, next.inputs), next.tape);
        });
    for (const auto& [result, tape] : reviews) {
      if (outcome_.fault.empty()) outcome_.fault = result.tiers.fault;
      if (!result.meets_hypotheses) continue;
      ++outcome_.cases.reference;
      outcome_.tier_gap = max(outcome_.tier_gap.value_or(0), result.tiers.gap);
      outcome_.ulps = max(outcome_.ulps.value_or(0), result.tiers.ulps);
      if (result.suspect && !refuted()) confirm(tape);
    }
  }

  void confirm(const Tape& tape) {
    context_.throw_if_out_of_time();
    const Truth truth = uses_slow_tiers()
                            ? certify(definition_.statement, replay(tape).inputs).truth
                            : Truth::kUnknown;
    if (truth == Truth::kTrue) ++cleared_;
    if (truth == Truth::kUnknown) ++undecided_;
    if (truth != Truth::kFalse) return;

    const Case witness = replay(shrink_violation(tape)).inputs;
    outcome_.verdict = Verdict::kRefuted;
    outcome_.evidence = Evidence::kInterval;
    outcome_.witness = witness.witness();
    outcome_.reason = certify(definition_.statement, witness).refutation();
  }

  /// A cheap tier screens the attempts: the fast one, unless the violation is too fine for it.
  [[nodiscard]] Tape shrink_violation(const Tape& tape) const {
    const Statement& statement = definition_.statement;
    const bool fast_sees_it = any_looks_violated(evaluate(statement.fast, replay(tape).inputs));
    const auto still_fails = [&](const Tape& attempt) -> std::optional<Tape> {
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
    try {
      return shrink(tape, still_fails, worth_all ? kShrinkAttempts : kShrinkAttempts / 10);
    } catch (const OutOfTime&) {
      return tape;
    }
  }

  void conclude() {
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
    if (refuted()) return;

    if (ran_out_of_time_) {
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
  int cleared_ = 0;
  int undecided_ = 0;
  bool ran_out_of_time_ = false;
};

}  // namespace

Outcome run_search(const Search& definition, const Context& context, Survey& survey) {
  return Searcher(definition, context, survey).run();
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
