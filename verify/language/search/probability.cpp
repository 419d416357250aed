#include "lemmata/language/search/probability.hpp"

#include <fmt/format.h>

#include "lemmata/language/search/generate.hpp"
#include "lemmata/language/search/sampler.hpp"
#include "lemmata/language/terms/fold.hpp"
#include "lemmata/language/terms/precise.hpp"

namespace lemmata::language {
namespace {

constexpr PerEffort<int> kPoints{16, 48, 160};
constexpr PerEffort<int> kFewSamples{5'000, 20'000, 50'000};
constexpr PerEffort<int> kManySamples{100'000, 500'000, 3'000'000};
constexpr std::size_t kRetested = 4;

/// What sampling says at one point.
struct Test {
  enum class Result { kPassed, kClose, kUntested, kUndefined, kDoubted, kFailed };

  Result result = Result::kUntested;
  double margin = kInfinity;
  std::int64_t samples = 0;
  std::string estimates;
  /// Why it is doubted or untested, if it is not for the size of the sample.
  std::string obstacle;
};

/// A short decimal near x if that is in the domain too, since it may become the witness.
Assignment<Rational> shortened(const Problem& problem, const Assignment<double>& point) {
  Assignment<Rational> result = converted<Rational>(point);
  for (int i = 0; i < problem.size(); ++i) {
    if (problem.variables[i].domain == Variable::Domain::kReal)
      result[i] = rounded(point[i](0, 0), 3);
  }
  return result;
}

/// Distinct points that surely meet the hypotheses.
std::vector<Assignment<Rational>> choose_points(const Problem& problem, const Context& context,
                                                const std::function<void()>& check_time) {
  const std::size_t wanted = problem.variables.empty() ? 1 : kPoints.at(context.effort);
  std::vector<Assignment<Rational>> points;
  Evaluator<double> evaluator(problem, check_time);
  const TermPool pool;
  Evaluator<Term> exact(problem, check_time);
  for (std::size_t i = 0; i < 100 * wanted && points.size() < wanted; ++i) {
    Choices choices = Choices::drawn_from(context.stream.fork("points").fork(i));
    const std::optional<Assignment<double>> point = generate(problem, evaluator, choices);
    if (!point) continue;
    for (const Assignment<Rational>& candidate :
         {shortened(problem, *point), converted<Rational>(*point)}) {
      if (judge_hypotheses(problem, exact, converted<Term>(candidate)).kind !=
          Judgement::Kind::kHolds)
        continue;
      const auto same = [&](const Assignment<Rational>& other) {
        return std::ranges::equal(candidate, other, {}, &Value<Rational>::entries,
                                  &Value<Rational>::entries);
      };
      if (std::ranges::none_of(points, same)) points.push_back(candidate);
      break;
    }
  }
  return points;
}

class Tester {
 public:
  Tester(const Problem& problem, const Assignment<Rational>& point, std::int64_t samples,
         double error_level, const Stream& stream, const std::function<void()>& check_time)
      : problem_(problem),
        point_(point),
        samples_(samples),
        error_level_(error_level),
        stream_(stream),
        check_time_(check_time),
        intervals_(problem, check_time),
        estimates_(problem, check_time) {
    bind_point(point, intervals_, estimates_);
    intervals_.expectation = [this](const Expr& expr, const Assignment<Span>& locals) {
      Assignment<double> plain;
      for (const Value<Span>& local : locals) {
        if (std::ssize(plain) >= expr.first_local) require_narrow(local);
        plain.push_back(local.map([](const Span& x) { return x.midpoint(); }));
      }
      return sampled(expr, plain).interval;
    };
    intervals_.second_attempt = [this](const Expr& expr, const Assignment<Span>& locals,
                                       Value<Span>& value) {
      enclose_exactly(expr, locals, value);
    };
    estimates_.expectation = [this](const Expr& expr, const Assignment<double>& locals) {
      return sampled(expr, locals).value;
    };
  }

  Test run() && {
    try {
      const Span truth = intervals_.scalar(problem_.subject);
      test_.margin = estimates_.scalar(problem_.subject);
      const std::optional<bool> known = Scalars<Span>::known(truth);
      test_.result = informative_ && truth.defined ? Test::Result::kClose : Test::Result::kUntested;
      if (known) test_.result = *known ? Test::Result::kPassed : Test::Result::kFailed;
      if (undefined_ || (!truth.defined && informative_ && std::isnan(test_.margin)))
        test_.result = Test::Result::kUndefined;
      if (test_.result == Test::Result::kFailed) confirm();
    } catch (const Unevaluable& doubt) {
      test_.result = Test::Result::kUntested;
      test_.obstacle = fmt::format(" It cannot be evaluated: {}.", doubt.what());
    }
    if (std::isnan(test_.margin)) test_.margin = kInfinity;
    return std::move(test_);
  }

 private:
  /// A sample is drawn for one value of each parameter, so it says nothing of a range of them.
  static void require_narrow(const Value<Span>& parameter) {
    for (const Span& x : parameter.entries) {
      if (x.is_bounded() && x.width() <= 1e-12 * x.magnitude()) continue;
      throw Unevaluable(
          "a parameter of 'prob' or 'mean' is itself an estimate, or is lost to rounding");
    }
  }

  /// Double intervals have no spectra, so those that read no estimate come from exact arithmetic.
  void enclose_exactly(const Expr& expr, const Assignment<Span>& locals, Value<Span>& value) const {
    if (expr.uses >= only(problem_.size())) return;
    const TermPool pool;
    Assignment<Term> exact_locals;
    for (const Value<Span>& local : locals) {
      const bool is_known = std::ranges::all_of(
          local.entries, [](const Span& x) { return x.defined && x.is_point(); });
      if (!is_known && std::ssize(exact_locals) >= expr.first_local) return;
      exact_locals.push_back(
          local.map([is_known](const Span& x) { return Term(Rational(is_known ? x.low : 0)); }));
    }
    Evaluator<Term> exact(problem_, check_time_);
    bind_point(point_, exact);
    value = exact.evaluate(expr, std::move(exact_locals)).map([](Term x) { return tight_span(x); });
  }

  void confirm() {
    for (std::size_t i = 0; i < doubts_.size() && test_.obstacle.empty(); ++i) {
      spend(kBillion / 100);
      test_.obstacle = doubts_[i]();
    }
    if (!test_.obstacle.empty()) test_.result = Test::Result::kDoubted;
  }

  /// The j-th estimate spends the share 1/(j(j+1)) of the error level; these sum to 1.
  const Sampled& sampled(const Expr& expr, Assignment<double> locals) {
    // Those that it does not read may be undefined.
    std::fill_n(locals.begin(), std::min<std::size_t>(expr.first_local, locals.size()), 0.0);
    std::vector<double> key{static_cast<double>(expr.index)};
    for (const Value<double>& local : locals) {
      for (const int mark : {local.rows, local.cols, int{local.axes.down}, int{local.axes.across}})
        key.push_back(mark);
      key.insert(key.end(), local.entries.begin(), local.entries.end());
    }
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    const auto j = static_cast<double>(known_.size() + 1);
    const Sampled result =
        sample_expectation(problem_, point_, expr, locals, samples_, error_level_ / (j * (j + 1)),
                           stream_.fork(known_.size()), check_time_);
    doubts_.emplace_back([this, result, &expr, locals, stream = stream_.fork(known_.size())] {
      const std::string doubt =
          doubt_about(result, problem_, point_, expr, locals, stream, check_time_);
      return doubt.empty() ? doubt
                           : fmt::format(" {} is not trusted: {}.", expr.where.text(), doubt);
    });
    informative_ &= result.informative;
    undefined_ |= !result.interval.defined;
    test_.samples += result.samples;
    if (known_.size() < 3) {
      test_.estimates +=
          fmt::format(" {} is in [{:.4g}, {:.4g}], from {} samples.", expr.where.text(),
                      result.interval.low, result.interval.high, result.samples);
    }
    return known_[key] = result;
  }

  const Problem& problem_;
  const Assignment<Rational>& point_;
  std::int64_t samples_;
  double error_level_;
  Stream stream_;
  const std::function<void()>& check_time_;
  Evaluator<Span> intervals_;
  Evaluator<double> estimates_;
  std::map<std::vector<double>, Sampled> known_;
  std::vector<std::function<std::string()>> doubts_;  ///< Of each estimate, on demand.
  bool informative_ = true;
  bool undefined_ = false;
  Test test_;
};

Outcome conclude(const Problem& problem, const std::vector<Assignment<Rational>>& points,
                 const std::vector<Test>& tests) {
  using Result = Test::Result;
  const auto count = [&tests](Result result) {
    return std::ranges::count(tests, result, &Test::result);
  };
  const auto tested = count(Result::kPassed) + count(Result::kClose);
  Outcome outcome{.evidence = Evidence::kStatistical};
  for (const Test& test : tests) outcome.cases.fast += test.samples;
  outcome.figures = {{"error_level", kErrorLevel},
                     {"points_tested", static_cast<double>(tested + count(Result::kFailed))},
                     {"points_untested", static_cast<double>(count(Result::kUntested))}};
  std::optional<std::size_t> witness;
  const auto length = [&](std::size_t i) {
    std::size_t total = 0;
    for (const Value<Rational>& value : points[i]) {
      for (const Rational& x : value.entries) total += exact_text(x).size();
    }
    return total;
  };
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (tests[i].result == Result::kFailed && (!witness || length(i) < length(*witness)))
      witness = i;
  }
  if (witness) {
    outcome.verdict = Verdict::kRefuted;
    outcome.witness = witness_of(problem, points[*witness]);
    outcome.reason = fmt::format("Sampling rejects it at the error level {:g}.{}", kErrorLevel,
                                 tests[*witness].estimates);
  } else if (const auto doubted = std::ranges::find(tests, Result::kDoubted, &Test::result);
             doubted != tests.end()) {
    outcome.reason = "Sampling would reject it, but cannot be relied on here." + doubted->obstacle;
  } else if (tested == 0 && !tests.empty() && !tests[0].obstacle.empty()) {
    outcome.reason = "No point could be tested." + tests[0].obstacle;
  } else if (count(Result::kUndefined) > 0) {
    outcome.reason =
        "In double precision it is undefined, or overflows, for some draws or points. A guard with "
        "if(...) or 'assume' would settle it.";
  } else if (tested == 0) {
    outcome.reason = tests.empty()
                         ? "No generated point met the hypotheses."
                         : "No point could be tested: the events are too rare for the sample, or "
                           "the tails too heavy. A higher --effort takes more samples." +
                               tests[0].estimates;
  } else {
    outcome.verdict = Verdict::kSupported;
    outcome.reason = fmt::format(
        "No rejection at the error level {:g}. Points tested: {}, of which {} too close to call; "
        "too rare or too heavy-tailed to test: {}.",
        kErrorLevel, tested, count(Result::kClose), count(Result::kUntested));
  }
  return outcome;
}

}  // namespace

Outcome test_by_sampling(const Problem& problem, const Context& context, Work work) {
  const std::function<void()> check_time = [&context] { context.throw_if_out_of_time(); };
  const std::vector<Assignment<Rational>> points = choose_points(problem, context, check_time);
  const double level = kErrorLevel / static_cast<double>(points.size() + kRetested);
  const auto test = [&](std::size_t i, int samples, std::size_t sharers) {
    Test result{.obstacle = " It used up its budget of work. A higher --effort has more."};
    fits_budget(work / static_cast<Work>(sharers), check_time, [&] {
      result = Tester(problem, points[i], samples, level, context.stream.fork(samples).fork(i),
                      check_time)
                   .run();
    });
    return result;
  };
  std::vector<Test> tests = context.map(points.size(), [&](std::size_t i) {
    return test(i, kFewSamples.at(context.effort), points.size());
  });

  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (tests[i].result == Test::Result::kFailed) return conclude(problem, points, tests);
    if (tests[i].result == Test::Result::kClose || tests[i].result == Test::Result::kUntested)
      open.push_back(i);
  }
  std::ranges::stable_sort(open, {}, [&tests](std::size_t i) { return tests[i].margin; });
  open.resize(std::min(open.size(), kRetested));
  const std::vector<Test> again = context.map(open.size(), [&](std::size_t k) {
    return test(open[k], kManySamples.at(context.effort), 2 * open.size());
  });
  for (std::size_t k = 0; k < open.size(); ++k) {
    if (again[k].samples > 0) tests[open[k]] = again[k];
  }
  return conclude(problem, points, tests);
}

}  // namespace lemmata::language
