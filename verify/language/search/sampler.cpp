#include "lemmata/language/search/sampler.hpp"

#include <fmt/format.h>

#include "lemmata/language/search/law.hpp"
#include "lemmata/language/terms/budget.hpp"
#include "lemmata/language/terms/precise.hpp"
#include "lemmata/stats/binomial.hpp"

namespace lemmata::language {
namespace {

constexpr int kPilotSamples = 20;
constexpr std::int64_t kStepsPerSample = 60;
constexpr std::int64_t kLeastSamples = 200;
constexpr std::int64_t kLeastOfEachOutcome = 10;
constexpr std::int64_t kMostStepsOfASample = 20'000'000;
constexpr int kSamplesRedone = 100;  ///< Of each outcome.
constexpr Work kWorkOfRedoing = kBillion / 4;
constexpr std::int64_t kSamplesRequired = 10;  ///< To be confirmed, however costly they are.
constexpr Work kWorkOfRequired = 5 * kBillion;

/// What the parameters of a draw depend on.
Variables uses_of(const Variable& draw) {
  return draw.args.front().uses | draw.args.back().uses | (draw.count ? draw.count->uses : 0);
}

Axes axes_of(const Variable& draw) { return draw.count ? kVectorAxes : kNumberAxes; }

bool is_within(const Span& enclosure, double value, double slack) {
  const Span error = enclosure - value;
  return error.defined && error.magnitude() <= std::max(slack, 1e-300);
}

/// Puts one entry of a draw in a tail, which some entry reaches with at most this chance.
struct Tail {
  std::size_t draw;
  double chance;
  bool upper;
};

class Sampler {
 public:
  Sampler(const Problem& problem, const Assignment<Rational>& point,
          const std::function<void()>& check_time)
      : problem_(problem),
        check_time_(check_time),
        evaluator_(problem, check_time),
        quick_(problem, check_time),
        laws_(problem.draws.size()),
        variates_(laws_.size()) {
    bind_point(point, quick_, evaluator_);
  }

  double next(const Expr& body, const Assignment<double>& locals, Stream& stream,
              const std::optional<Tail>& tail = std::nullopt) {
    const std::int64_t before = evaluator_.steps;
    evaluator_.most_steps = before + kMostStepsOfASample;
    for (std::size_t i = 0; i < laws_.size(); ++i) {
      const Law& law = law_of(i);
      variates_[i].resize(law.count);
      for (double& variate : variates_[i]) variate = law.variate(stream);
      if (tail && tail->draw == i) {
        double& variate = variates_[i][stream.below(law.count)];
        variate = law.tail_variate(tail->chance / law.count, tail->upper).value_or(variate);
      }
      evaluator_.steps += std::int64_t{law.count} * (1 + law.a.size() / 32) / 4;
      evaluator_.bind(problem_.size() + static_cast<int>(i), draw_from_variates(i, law.a, law.b));
    }
    const double result = Matrices<double>::scalar(body, evaluator_.evaluate(body, locals));
    spend(25 * (evaluator_.steps - before));
    return result;
  }

  /// Whether double intervals show that the latest sample is this, within `slack`.
  [[nodiscard]] bool is_surely(const Expr& body, const Assignment<double>& locals, double value,
                               double slack) {
    quick_.most_steps = quick_.steps + kMostStepsOfASample;
    try {
      for (std::size_t i = 0; i < laws_.size(); ++i) {
        const Variable& draw = problem_.draws[i];
        quick_.bind(problem_.size() + static_cast<int>(i),
                    draw_from_variates(i, quick_.evaluate(draw.args.front()),
                                       quick_.evaluate(draw.args.back())));
      }
      return is_within(quick_.evaluate(body, converted<Span>(locals))(0, 0), value, slack);
    } catch (const Unevaluable&) {
      return false;
    }
  }

  /// An enclosure of the latest sample, by exact arithmetic on the same variates. It is
  /// indeterminate where that cannot tell, or if the variates came from the wrong law.
  [[nodiscard]] Span exactly(const Expr& body, const Assignment<Rational>& point,
                             const Assignment<double>& locals) const {
    const TermPool pool;
    Evaluator<Term> exact(problem_, check_time_);
    try {
      bind_point(point, exact);
      for (std::size_t i = 0; i < laws_.size(); ++i) {
        const Variable& draw = problem_.draws[i];
        const Value<Term> a = exact.evaluate(draw.args.front());
        const Value<Term> b = exact.evaluate(draw.args.back());
        const int count =
            draw.count ? Matrices<Term>::dimension(*draw.count, exact.evaluate(*draw.count)) : 1;
        if (count != laws_[i]->count || !laws_[i]->has_chances(b)) return Span::indeterminate();
        exact.bind(problem_.size() + static_cast<int>(i), draw_from_variates(i, a, b));
      }
      const Value<Term> value = exact.evaluate(body, converted<Term>(converted<Rational>(locals)));
      return tight_span(Matrices<Term>::scalar(body, value));
    } catch (const Unevaluable&) {
      return Span::indeterminate();
    }
  }

  /// The least chance of an outcome of a random variable that `body` uses, be it through the
  /// parameters of another.
  [[nodiscard]] double rarest(const Expr& body) const {
    double least = 1;
    Variables uses = body.uses;
    for (int i = static_cast<int>(laws_.size()) - 1; i >= 0; --i) {
      if ((uses & only(problem_.size() + i)) == 0) continue;
      least = std::min(least, laws_[i]->rarest() * laws_[i]->count);
      uses |= uses_of(problem_.draws[i]);
    }
    return least;
  }

  /// The most that a tail of one draw, too far out for the sample, was seen to add to the mean.
  /// It misses what needs several rare draws at once, or a narrow stretch of one.
  [[nodiscard]] double unseen_weight(const Expr& body, const Assignment<double>& locals,
                                     const Sampled& sampled, Stream stream) {
    constexpr int kDecades = 50;
    double most = 0;
    for (std::size_t draw = 0; draw < laws_.size(); ++draw) {
      for (int probe = 0; probe < 2 * kDecades; ++probe) {
        const int decade = 1 + probe / 2;
        const double chance = std::pow(0.1, decade) / static_cast<double>(sampled.samples);
        try {
          const double value = next(body, locals, stream, Tail{draw, chance, probe % 2 == 0});
          if (std::isfinite(value)) most = std::max(most, chance * std::abs(value - sampled.value));
        } catch (const BadInput&) {
          // A law whose parameters fail only that far out is taken as it was meant.
        }
      }
    }
    return most;
  }

  [[nodiscard]] std::int64_t steps() const { return evaluator_.steps; }

 private:
  /// Draw i of the latest sample, from its variates and these parameters.
  template <class S>
  [[nodiscard]] Value<S> draw_from_variates(std::size_t i, const Value<S>& a,
                                            const Value<S>& b) const {
    if (a.size() != laws_[i]->a.size()) throw Unevaluable("rounding changes the size of a law");
    Value<S> value(laws_[i]->count, 1, S(0), axes_of(problem_.draws[i]));
    for (int k = 0; k < value.size(); ++k)
      value.entries[k] = drawn(laws_[i]->domain, a, b, variates_[i][k]);
    return value;
  }

  /// Its parameters are evaluated again only if they are random themselves.
  const Law& law_of(std::size_t i) {
    const Variable& draw = problem_.draws[i];
    if (laws_[i] && uses_of(draw) < only(problem_.size())) return *laws_[i];
    const int count =
        draw.count ? Matrices<double>::dimension(*draw.count, evaluator_.evaluate(*draw.count)) : 1;
    laws_[i] = {draw.domain, count, evaluator_.evaluate(draw.args.front()),
                evaluator_.evaluate(draw.args.back())};
    const std::string_view mistake = laws_[i]->mistake();
    if (!mistake.empty()) throw draw.where.error(fmt::format("{}.", mistake));
    return *laws_[i];
  }

  const Problem& problem_;
  const std::function<void()>& check_time_;
  Evaluator<double> evaluator_;
  Evaluator<Span> quick_;
  std::vector<std::optional<Law>> laws_;
  std::vector<std::vector<double>> variates_;  ///< Of the latest sample.
};

Sampled of_probability(const std::vector<double>& margins, double error_level) {
  const std::int64_t n = std::ssize(margins);
  const std::int64_t hits =
      std::ranges::count_if(margins, [](double margin) { return margin > 0; });
  const Estimate estimate = binomial_interval(hits, n, error_level);
  return {estimate.value,
          {estimate.low, estimate.high},
          n,
          std::min(hits, n - hits) >= kLeastOfEachOutcome};
}

// Student's interval is trusted only if no few samples carry the variance: the kurtosis is at most
// a two-hundredth of their number. It is then widened by half for the skew that may be left.
Sampled of_mean(const std::vector<double>& values, double error_level) {
  const SampleMean mean = sample_mean(values);
  const auto n = static_cast<double>(values.size());
  const double deviation = mean.standard_error * std::sqrt(n);
  double kurtosis = 0;
  for (const double x : values) kurtosis += std::pow((x - mean.mean) / deviation, 4) / n;
  Sampled result{.value = mean.mean, .samples = std::ssize(values)};
  if (!(kurtosis <= n / 200 && deviation > 1e-9 * std::abs(mean.mean))) return result;
  const double radius = 1.5 * (mean_interval(mean, error_level).high - mean.mean);
  result.interval = {mean.mean - radius, mean.mean + radius};
  result.informative = true;
  return result;
}

}  // namespace

void bind_point(const Assignment<Rational>& point, Evaluator<Span>& intervals,
                Evaluator<double>& estimates) {
  for (int i = 0; i < std::ssize(point); ++i) {
    intervals.bind(i, point[i].map([](const Rational& x) { return to_span(x); }));
    estimates.bind(i, intervals.bound(i).map([](const Span& x) { return x.midpoint(); }));
  }
}

void bind_point(const Assignment<Rational>& point, Evaluator<Term>& exact) {
  int index = 0;
  for (Value<Term>& value : converted<Term>(point)) exact.bind(index++, std::move(value));
}

Sampled sample_expectation(const Problem& problem, const Assignment<Rational>& point,
                           const Expr& expectation, const Assignment<double>& locals,
                           std::int64_t samples, double error_level, const Stream& stream,
                           const std::function<void()>& check_time) {
  const Expr& body = expectation.args[0];
  Sampler sampler(problem, point, check_time);
  // The size is fixed from other draws than those that are counted.
  Stream pilot = stream.fork("pilot");
  for (int i = 0; i < kPilotSamples; ++i) sampler.next(body, locals, pilot);
  const std::int64_t affordable =
      samples * kStepsPerSample * kPilotSamples / std::max<std::int64_t>(sampler.steps(), 1);
  std::vector<double> values(std::max(kLeastSamples, std::min(samples, affordable)));
  Stream draws = stream.fork("draws");
  for (double& value : values) {
    value = sampler.next(body, locals, draws);
    if (!std::isfinite(value)) return {.interval = Span::indeterminate()};
  }
  return body.is_condition ? of_probability(values, error_level) : of_mean(values, error_level);
}

std::string doubt_about(const Sampled& sampled, const Problem& problem,
                        const Assignment<Rational>& point, const Expr& expectation,
                        const Assignment<double>& locals, const Stream& stream,
                        const std::function<void()>& check_time) {
  const Expr& body = expectation.args[0];
  Sampler sampler(problem, point, check_time);
  const double slack = body.is_condition ? 0 : sampled.interval.width() / 20;
  const double divide = body.is_condition ? 0 : sampled.value;
  Stream first = stream.fork("draws");
  sampler.next(body, locals, first);
  if (!body.is_condition) {
    if (sampler.rarest(body) * static_cast<double>(sampled.samples) < kLeastOfEachOutcome)
      return "an outcome is too rare for the sample to weigh";
    if (sampler.unseen_weight(body, locals, sampled, stream.fork("tails")) > slack)
      return "values too rare to be drawn are large enough to move the mean";
  }
  bool agrees = true;
  const auto redo = [&](std::int64_t samples, bool only_near_ties) {
    Stream draws = first;
    std::array<int, 2> redone{};
    for (std::int64_t i = 1; i < samples && agrees; ++i) {
      double value = sampler.next(body, locals, draws);
      if (body.is_condition) value = static_cast<double>(value > 0);
      int& count = redone.at(static_cast<std::size_t>(value > divide));
      if (count == kSamplesRedone) continue;
      if (only_near_ties && sampler.is_surely(body, locals, value, slack)) continue;
      ++count;
      agrees = is_within(sampler.exactly(body, point, locals), value, slack);
    }
  };
  if (!fits_budget(kWorkOfRequired, check_time, [&] { redo(1 + kSamplesRequired, true); }))
    return "its samples are too costly to confirm in exact arithmetic";
  // Ties that rounding breaks the wrong way may be too few to be among the first samples.
  for (const bool only_near_ties : {false, true})
    fits_budget(kWorkOfRedoing, check_time, [&] { redo(sampled.samples, only_near_ties); });
  return agrees ? "" : "rounding may change its samples, as exact arithmetic does not confirm them";
}

}  // namespace lemmata::language
