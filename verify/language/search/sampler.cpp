#include "lemmata/language/search/sampler.hpp"

#include <numeric>

#include <fmt/format.h>

#include "lemmata/stats/binomial.hpp"

namespace lemmata::language {
namespace {

using Domain = Variable::Domain;

constexpr int kPilotSamples = 20;
constexpr std::int64_t kStepsPerSample = 60;
constexpr std::int64_t kLeastSamples = 200;
constexpr std::int64_t kLeastOfEachOutcome = 10;

/// A random variable with its parameters evaluated.
struct Law {
  Domain domain;
  int count = 1;
  Value<double> a;
  Value<double> b;

  [[nodiscard]] double draw(Stream& stream) const {
    const double x = a.entries[0];
    if (domain == Domain::kNormal) return x + b.entries[0] * stream.normal();
    if (domain == Domain::kUniform) return stream.uniform(x, b.entries[0]);
    if (domain == Domain::kBernoulli) return stream.uniform() < x ? 1 : 0;
    if (domain == Domain::kExponential) return -std::log1p(-stream.uniform()) / x;
    double rest = stream.uniform();
    int k = 0;
    while (k + 1 < a.size() && (rest -= b.entries[k]) >= 0) ++k;
    return a.entries[k];
  }

  /// What is wrong with the parameters, if anything.
  [[nodiscard]] std::string_view mistake() const {
    if (domain == Domain::kDiscrete) {
      const double total = std::accumulate(b.entries.begin(), b.entries.end(), 0.0);
      const bool valid = a.size() == b.size() && std::abs(total - 1) < 1e-9 &&
                         std::ranges::min(b.entries) > -1e-12;
      return valid ? "" : "it needs a probability for each value, and they must sum to 1";
    }
    if (!a.is_scalar() || !b.is_scalar()) return "its parameters must be numbers";
    const double x = a.entries[0];
    if (domain == Domain::kNormal)
      return b.entries[0] >= 0 ? "" : "a standard deviation cannot be negative";
    if (domain == Domain::kUniform)
      return x <= b.entries[0] ? "" : "its ends are in the wrong order";
    if (domain == Domain::kBernoulli)
      return x >= 0 && x <= 1 ? "" : "a probability must be in [0, 1]";
    return x > 0 ? "" : "a rate must be positive";
  }
};

class Sampler {
 public:
  Sampler(const Problem& problem, const Assignment<double>& point,
          const std::function<void()>& check_time)
      : problem_(problem), evaluator_(problem, check_time), laws_(problem.draws.size()) {
    evaluator_.most_steps = std::numeric_limits<std::int64_t>::max() / 2;
    for (int i = 0; i < problem.size(); ++i) evaluator_.bind(i, point[i]);
  }

  double next(const Expr& body, const Assignment<double>& locals, Stream& stream) {
    for (std::size_t i = 0; i < laws_.size(); ++i) {
      const Law& law = law_of(i);
      Value<double> value(law.count, 1, 0, true);
      for (double& entry : value.entries) entry = law.draw(stream);
      evaluator_.steps += law.count / 4;
      evaluator_.bind(problem_.size() + static_cast<int>(i), std::move(value));
    }
    return Matrices<double>::scalar(body, evaluator_.evaluate(body, locals));
  }

  [[nodiscard]] std::int64_t steps() const { return evaluator_.steps; }

 private:
  /// Its parameters are evaluated again only if they are random themselves.
  const Law& law_of(std::size_t i) {
    const Variable& draw = problem_.draws[i];
    const Variables uses =
        draw.args.front().uses | draw.args.back().uses | (draw.count ? draw.count->uses : 0);
    if (laws_[i] && uses < only(problem_.size())) return *laws_[i];
    const int count =
        draw.count ? Matrices<double>::dimension(*draw.count, evaluator_.evaluate(*draw.count)) : 1;
    laws_[i] = {draw.domain, count, evaluator_.evaluate(draw.args.front()),
                evaluator_.evaluate(draw.args.back())};
    const std::string_view mistake = laws_[i]->mistake();
    if (!mistake.empty()) throw draw.where.error(fmt::format("{}.", mistake));
    return *laws_[i];
  }

  const Problem& problem_;
  Evaluator<double> evaluator_;
  std::vector<std::optional<Law>> laws_;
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

Sampled sample_expectation(const Problem& problem, const Assignment<double>& point,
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

}  // namespace lemmata::language
