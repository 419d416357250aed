#include "lemmata/language/claims/search/hunt.hpp"

#include "lemmata/engine/search/shrink.hpp"
#include "lemmata/language/claims/search/generate.hpp"
#include "lemmata/language/core/terms/fold.hpp"

namespace lemmata::language {
namespace {

using Kind = Judgement::Kind;

constexpr std::size_t kKept = 6;  ///< Of each kind of case, by one task.
constexpr int kCasesPerTask = 500;
constexpr std::size_t kClimbers = 8;
constexpr int kShrinkAttempts = 2000;
constexpr Work kWorkOnATightCase = kBillion / 2;
constexpr std::int64_t kStepsPerCase = 4000;  ///< On average; a costly claim gets fewer cases.

/// A margin under this is more than the rounding of a well-conditioned formula explains.
constexpr double kClearlyFalse = -1e-9;

constexpr double kFarEnough = -1e-3;  ///< A descent stops at this margin.

struct Tried {
  Tape tape;
  double margin = kInfinity;  ///< Infinite outside the hypotheses, and NaN if undefined.
};

/// A point that no tape may lead to.
struct Reached {
  Assignment<double> point;
  double margin = kInfinity;
  std::int64_t met = 0;  ///< The cases on the way.
  bool cut_short = false;
};

/// Sides often touch at an end such as 0.1, or at entries of 1/3, which no double is.
Rational fraction_near(double x) {
  const double radius = 1e-6 * std::abs(x);
  return simplest_between(Rational(x - radius), Rational(x + radius));
}

/// What some cases came to.
struct SearchSummary {
  std::int64_t met = 0;
  std::optional<double> tightness;
  std::vector<Tried> tightest;
  std::vector<Tried> doubtful;  ///< Undefined, or exactly on the edge of a strict inequality.
  std::vector<Tried> first;
  std::string why_undecided;  ///< Why a case could not be evaluated.
  bool cut_short = false;     ///< By the deadline.

  void keep(const Tried& tried) {
    if (tried.margin == kInfinity) return;
    if (std::isnan(tried.margin) || tried.margin == -kTie) {
      if (doubtful.size() < kKept) doubtful.push_back(tried);
      return;
    }
    // Where the sides are simply equal there is no slope to descend.
    if (tried.margin == kTie) return;
    tightest.insert(std::ranges::upper_bound(tightest, tried.margin, {}, &Tried::margin), tried);
    if (tightest.size() > kKept) tightest.pop_back();
  }
};

/// Evaluates cases on one thread.
class CaseEvaluator {
 public:
  CaseEvaluator(const Problem& problem, double spread, std::int64_t cases)
      : problem_(problem), evaluator_(problem), spread_(spread), budget_(cases * kStepsPerCase) {}

  [[nodiscard]] bool has_budget() const { return evaluator_.steps < budget_ && !summary.cut_short; }

  std::optional<Assignment<double>> point_of(Choices& choices) {
    evaluator_.most_steps = evaluator_.steps + budget_;
    try {
      return generate(problem_, evaluator_, choices, spread_);
    } catch (const Unevaluable&) {
      return std::nullopt;
    } catch (const OutOfTime&) {
      summary.cut_short = true;
      return std::nullopt;
    }
  }

  Tried attempt(Choices choices) {
    Tried tried;
    if (point_of(choices)) tried.margin = margin([] { return true; });
    tried.tape = choices.tape();
    summary.keep(tried);
    if (tried.margin < kInfinity && summary.first.empty()) summary.first.push_back(tried);
    return tried;
  }

  /// Descends by steps of the entries themselves, which reach corners and scales that are too rare
  /// to be generated.
  Reached descend(const Tried& start, Stream stream, int steps) {
    Choices replayed = Choices::replaying(start.tape);
    std::optional<Assignment<double>> first = point_of(replayed);
    if (!first) return {.cut_short = summary.cut_short};
    Reached best{std::move(*first), start.margin};
    for (int i = 0; i < steps && has_budget() && best.margin > kFarEnough; ++i) {
      Assignment<double> point = best.point;
      Choices choices([&stream] { return stream.word(); });
      const double next = margin([&] { return nudge(problem_, evaluator_, point, choices); });
      if (next <= best.margin && next != kTie) best = {std::move(point), next};
    }
    best.met = summary.met;
    best.cut_short = summary.cut_short;
    return best;
  }

  SearchSummary summary;

 private:
  /// At the point that `bind` leaves in the evaluator, unless it returns false.
  template <class Bind>
  double margin(const Bind& bind) {
    try {
      if (!bind()) return kInfinity;
      const double met = evaluator_.assumptions(1);
      if (std::isnan(met)) return met;
      if (met <= 0) return kInfinity;
      const double result = evaluator_.scalar(problem_.subject);
      ++summary.met;
      const auto& sides = evaluator_.compared;
      if (sides.expr == &problem_.subject && sides.expr->op != Op::kEqual && sides.low >= 0 &&
          sides.high > 1e-6) {
        summary.tightness =
            std::max(summary.tightness, std::optional(std::min(sides.low / sides.high, 1.0)));
      }
      return result;
    } catch (const Unevaluable& why) {
      summary.why_undecided = why.what();
      return kInfinity;
    } catch (const OutOfTime&) {
      summary.cut_short = true;
      return kInfinity;
    } catch (const BadInput&) {
      return std::nan("");  // If the mistake is real, the exact evaluation meets it too.
    }
  }

  const Problem& problem_;
  Evaluator<double> evaluator_;
  double spread_;
  std::int64_t budget_;
};

class CounterexampleSearch {
 public:
  CounterexampleSearch(const Problem& problem, Deadline stop, double spread, Findings& findings)
      : problem_(problem), stop_(stop), spread_(spread), findings_(findings) {}

  void run(int cases, const Stream& stream) && {
    const int tasks = (cases + kCasesPerTask - 1) / kCasesPerTask;
    // The first task alone is enough for most false claims.
    for (const auto& batch : {std::pair(0, 1), std::pair(1, tasks - 1)}) {
      if (findings_.is_violated()) break;
      absorb(batch.second, [&](std::size_t task) {
        return sample(stream.fork(batch.first + task), cases / tasks);
      });
    }
    if (!findings_.is_violated() && cases >= kCasesPerTask) {
      const std::vector<Tried> starts = std::move(tightest_);
      absorb(starts.size(), [&](std::size_t i) {
        return climb(starts[i], stream.fork("climb").fork(i), cases / static_cast<int>(kClimbers));
      });
      if (!findings_.is_violated() && !problem_.is_scalar())
        descend(starts, stream.fork("descend"), cases / static_cast<int>(kClimbers));
    }
  }

 private:
  template <class Task>
  [[nodiscard]] std::vector<std::invoke_result_t<Task, std::size_t>> until_stop(
      std::size_t count, const Task& task) const {
    const Budget budget({.deadline = stop_});
    return count == 1 ? std::vector{task(0)} : parallel_map(count, task);
  }

  void descend(const std::vector<Tried>& starts, const Stream& stream, int steps) {
    std::vector<Reached> ends = until_stop(starts.size(), [&](std::size_t i) {
      return CaseEvaluator(problem_, spread_, steps).descend(starts[i], stream.fork(i), steps);
    });
    std::ranges::stable_sort(ends, {}, &Reached::margin);
    for (const Reached& end : ends) {
      findings_.cases.fast += end.met;
      if (findings_.is_violated() || end.margin > 1e-6) continue;
      fits_budget(kWorkOnATightCase, [&] { confirm(end, &end == ends.data()); });
    }
    if (std::ranges::any_of(ends, &Reached::cut_short)) throw OutOfTime();
  }

  void confirm(const Reached& end, bool is_tightest) {
    if (end.margin < kClearlyFalse &&
        findings_.consider(converted<Rational>(end.point)) == Kind::kHolds) {
      ++findings_.rounding_artefacts;
    }
    if (!is_tightest || findings_.is_violated()) return;
    Assignment<Rational> simple;
    for (const Value<double>& value : end.point) simple.push_back(value.map(fraction_near));
    findings_.consider(simple);
  }

  [[nodiscard]] SearchSummary sample(const Stream& stream, int count) const {
    CaseEvaluator evaluator(problem_, spread_, count);
    Stream words = stream;
    for (int i = 0; i < count && evaluator.has_budget(); ++i)
      evaluator.attempt(Choices([&words] { return words.word(); }));
    return std::move(evaluator.summary);
  }

  [[nodiscard]] SearchSummary climb(Tried best, Stream stream, int steps) const {
    CaseEvaluator evaluator(problem_, spread_, steps);
    for (int i = 0; i < steps && evaluator.has_budget() && best.margin > kFarEnough; ++i) {
      Tried next = evaluator.attempt(Choices::replaying(mutate(best.tape, stream)));
      if (next.margin < best.margin && std::abs(next.margin) != kTie) best = std::move(next);
    }
    return std::move(evaluator.summary);
  }

  template <class Task>
  void absorb(std::size_t count, const Task& task) {
    SearchSummary all;
    for (const SearchSummary& part : until_stop(count, task)) {
      findings_.cases.fast += part.met;
      if (!part.why_undecided.empty()) findings_.why_undecided = part.why_undecided;
      findings_.tightness = std::max(findings_.tightness, part.tightness);
      all.cut_short |= part.cut_short;
      if (!part.tightest.empty()) tightest_.push_back(part.tightest.front());
      for (const Tried& tried : part.first) {
        if (!findings_.met_hypotheses) confirm(tried);
      }
      all.tightest.insert(all.tightest.end(), part.tightest.begin(), part.tightest.end());
      all.doubtful.insert(all.doubtful.end(), part.doubtful.begin(), part.doubtful.end());
    }
    std::ranges::stable_sort(tightest_, {}, &Tried::margin);
    tightest_.resize(std::min(tightest_.size(), kClimbers));
    std::ranges::stable_sort(all.tightest, {}, &Tried::margin);
    for (std::size_t i = 0; i < all.tightest.size(); ++i) {
      // The very tightest may hide a violation under the rounding; for scalars the prover sees to
      // that.
      const bool is_very_tight = i < 2 && !problem_.is_scalar();
      const Tried& tried = all.tightest[i];
      if (i < 10 * kKept && tried.margin < kClearlyFalse) {
        confirm(tried);
      } else if (is_very_tight) {
        fits_budget(kWorkOnATightCase, [&] { confirm(tried); });
      }
    }
    for (std::size_t i = 0; i < std::min(all.doubtful.size(), 3 * kKept); ++i)
      confirm(all.doubtful[i]);
    if (all.cut_short) throw OutOfTime();
  }

  [[nodiscard]] Assignment<Rational> exact_point(const Tape& tape) const {
    // The tape gave a point before, but perhaps with the help of sums kept from earlier cases.
    constexpr std::int64_t kAnyCost = std::numeric_limits<int>::max();
    const Budget untimed({.deadline = kNoDeadline});
    Choices choices = Choices::replaying(tape);
    return converted<Rational>(
        CaseEvaluator(problem_, spread_, kAnyCost).point_of(choices).value());
  }

  void confirm(const Tried& tried) {
    if (findings_.is_violated()) return;
    const bool was_refuted = findings_.is_refuted();
    const Kind kind = findings_.consider(exact_point(tried.tape));
    if (kind == Kind::kHolds && !(tried.margin > 0)) ++findings_.rounding_artefacts;
    if (problem_.is_scalar() ||
        !(kind == Kind::kViolated || (kind == Kind::kUndefined && !was_refuted)))
      return;
    CaseEvaluator evaluator(problem_, spread_, kShrinkAttempts);
    const auto still_fails = [&](const Tape& tape) -> std::optional<Tape> {
      if (!evaluator.has_budget()) return std::nullopt;
      const Tried next = evaluator.attempt(Choices::replaying(tape));
      if (next.margin > 0 || judge(problem_, exact_point(next.tape)).kind != kind)
        return std::nullopt;
      return next.tape;
    };
    fits_budget(kWorkOnAWitness, [&] {
      findings_.prefer(exact_point(shrink(tried.tape, still_fails, kShrinkAttempts)));
    });
  }

  const Problem& problem_;
  Deadline stop_;  ///< Of the search in doubles, which leaves time to judge what it finds.
  double spread_;
  Findings& findings_;
  std::vector<Tried> tightest_;
};

}  // namespace

void hunt(const Problem& problem, const Context& context, int cases, Findings& findings) {
  const bool has_sizes =
      !problem.is_scalar() && std::ranges::any_of(problem.variables, &Variable::is_integer);
  const Deadline stop = share_of_time(0.9);
  const Stream stream = context.stream.fork(cases);
  for (const int spread : {0, 1, 2}) {
    if (!has_sizes || findings.is_violated()) break;
    CounterexampleSearch(problem, stop, spread, findings).run(cases / 4, stream.fork(spread));
  }
  CounterexampleSearch(problem, stop, kInfinity, findings).run(cases, stream.fork("all"));
}

}  // namespace lemmata::language
