#include <fmt/format.h>

#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/lcq_runs.hpp"
#include "lemmata/cdcpg/critic.hpp"
#include "lemmata/cdcpg/random_features.hpp"
#include "lemmata/engine/rate.hpp"
#include "lemmata/engine/run/share.hpp"

namespace lemmata::cdcpg {
namespace {

constexpr int kAgent = kLcqAgents / 2;
constexpr std::array kAlphas{0.003, 0.01, 0.03};
constexpr std::array kLambdas{1e-4, 1e-6};
constexpr std::size_t kReadings = kAlphas.size() * kLambdas.size();
constexpr double kPrintedSlope = -0.46;
constexpr double kTolerance = 0.2;

/// One value for each pair of α and λ, which is a reading of the paper.
using PerReading = std::array<double, kReadings>;

std::string reading_name(std::size_t reading) {
  return fmt::format("α = {}, λ = {:.0e}", kAlphas[reading / kLambdas.size()],
                     kLambdas[reading % kLambdas.size()]);
}

/// The mean of |Q̂ − Q|/|Q| for the middle agent's critic of Definition 3, under the Riccati policy.
PerReading critic_errors(int features, const Stream& stream) {
  const LcqBenchmark<double> benchmark(kWholeNetwork);
  const ModelShape<double>& shape = benchmark.model.shape();
  const Matrix<double> gain = benchmark.riccati_gain();
  const Samples<double> training = benchmark.sample(gain, 2000, stream.fork("training"));
  const Batch<double> test = benchmark.sample(gain, 10'000, stream.fork("test")).now;
  const Vector<double> truth = exact_q(benchmark.system, gain, kAgent, test.states, test.actions);
  Stream draws = stream.fork("basis");
  RandomFeatures<double> map{{shape.noise_std, 0, shape.drift_bound, 3},
                             draw_basis(features, 3, shape.noise_std, draws)};
  const auto inputs = [&](const Batch<double>& batch) {
    const Matrix<double> drifts = drifts_of<double>(benchmark.model, batch.states, batch.actions);
    return map.inputs(
        rewards_of<double>(benchmark.model, batch.states, batch.actions).col(kAgent).transpose(),
        Window(drifts, 1, shape.graph.around(kAgent)).stacked().transpose());
  };

  PerReading errors{};
  std::size_t reading = 0;
  for (const double alpha : kAlphas) {
    map.splitting.alpha = alpha;
    const TdSystem<double> system = td_system<double>(
        map.basis, {inputs(training.now), inputs(training.next), training.rewards.col(kAgent)},
        shape.gamma);
    const Matrix<double> phi = evaluate(map.basis, inputs(test));
    for (const double lambda : kLambdas) {
      const Matrix<double> shift = Vector<double>::Constant(features + 1, lambda).asDiagonal();
      const Vector<double> q = phi.transpose() * solve<double>(system.m + shift, system.b);
      errors[reading++] = (q - truth).cwiseQuotient(truth).cwiseAbs().mean();
    }
  }
  return errors;
}

/// The geometric mean, since a nearly singular TD matrix now and then gives a huge error. Its
/// relative standard error is that of the mean logarithm.
SampleMean geometric_mean(const std::vector<PerReading>& runs, std::size_t reading) {
  std::vector<double> logs(runs.size());
  std::ranges::transform(runs, logs.begin(),
                         [&](const PerReading& run) { return log(run[reading]); });
  const SampleMean mean_log = sample_mean(logs);
  return {exp(mean_log.mean), exp(mean_log.mean) * mean_log.standard_error, runs.size()};
}

/// For each reading, the error at each m.
using Errors = std::vector<std::vector<SampleMean>>;

Errors errors_by_size(const std::vector<Rate::Level>& sizes, const Context& context) {
  Errors errors(kReadings);
  for (const Rate::Level& level : sizes) {
    const int runs = level.runs * (context.effort == Effort::kThorough ? 3 : 1);
    const auto found = share(context, runs, [&](std::size_t run) {
      return critic_errors(level.size, context.stream.fork(level.size).fork(run));
    });
    for (std::size_t r = 0; r < kReadings; ++r) errors[r].push_back(geometric_mean(found, r));
  }
  return errors;
}

void draw_figure_four(const std::vector<double>& sizes, const Errors& errors, Outcome& outcome) {
  const Series printed{"printed", Series::Style::kPredicted, {{50, 0.42}, {2000, 0.07}}};
  for (const double lambda : kLambdas) {
    outcome.plots.push_back({fmt::format("Figure 4, at λ = {:.0e}", lambda),
                             {"m", true},
                             {"relative error of Q", true},
                             {printed}});
  }
  ReportTable table{"Figure 4: relative error of Q",
                    {"Reading", "m = 50", "100", "250", "500", "1000", "2000", "Slope"},
                    {{"Printed", "42%", "", "", "", "", "7%", "-0.46"}}};
  for (std::size_t r = 0; r < kReadings; ++r) {
    Series curve{reading_name(r), Series::Style::kCurve};
    std::vector<std::string>& row = table.rows.emplace_back(1, reading_name(r));
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      const SampleMean& error = errors[r][i];
      curve.points.push_back({sizes[i], error.mean, error.mean - error.standard_error,
                              error.mean + error.standard_error});
      row.push_back(fmt::format("{:.1f}%", 100 * error.mean));
    }
    row.push_back(fmt::format("{:.2f}", log_log_slope(sizes, errors[r], 0.05).value));
    outcome.plots[r % kLambdas.size()].series.push_back(curve);
  }
  outcome.tables = {table};
}

/// Positions of two sizes in the design.
using Span = std::pair<std::size_t, std::size_t>;

Outcome judge_reading(const std::vector<double>& sizes, const Errors& errors, std::size_t reading,
                      const std::vector<Span>& spans, const Band& band) {
  std::vector<Outcome> parts;
  for (const auto& [from, to] : spans) {
    const Estimate slope = log_log_slope(
        std::array{sizes[from], sizes[to]}, std::array{errors[reading][from], errors[reading][to]},
        kErrorLevel / static_cast<double>(kReadings * spans.size()));
    const std::string subject =
        fmt::format("At the most favourable reading, {}, the slope from m = {} to {}",
                    reading_name(reading), sizes[from], sizes[to]);
    parts.push_back({.verdict = band.judge(slope),
                     .evidence = Evidence::kStatistical,
                     .reason = band.explain(subject, slope)});
  }
  Outcome outcome = conjoin(parts);
  const Estimate overall = log_log_slope(sizes, errors[reading], kErrorLevel);
  outcome.slope = {overall, band.slack(overall)};
  outcome.figures = {{"first_error", errors[reading].front().mean},
                     {"last_error", errors[reading].back().mean}};
  outcome.reason += fmt::format(
      " Over all m the slope is {:.2f}, from an error of {:.0f}% to {:.0f}%.", overall.value,
      100 * errors[reading].front().mean, 100 * errors[reading].back().mean);
  return outcome;
}

/// The reading that suits the statement best decides.
Check some_reading_has_slope(double slope, const std::vector<Rate::Level>& design,
                             const std::vector<Span>& spans) {
  const auto run = [=](const Context& context) {
    const Errors errors = errors_by_size(design, context);
    std::vector<double> sizes(design.size());
    std::ranges::transform(design, sizes.begin(), &Rate::Level::size);
    std::vector<Outcome> readings(kReadings);
    for (std::size_t r = 0; r < kReadings; ++r) {
      readings[r] = judge_reading(sizes, errors, r, spans, Band::around(slope, kTolerance));
    }
    Outcome outcome = std::ranges::max(readings, {}, [slope](const Outcome& reading) {
      return std::tuple(reading.verdict == Verdict::kSupported,
                        reading.verdict != Verdict::kRefuted,
                        -abs(reading.slope->estimate.value - slope));
    });
    for (const SampleMean& error : errors.front()) {
      outcome.cases.fast += static_cast<std::int64_t>(error.runs);
    }
    if (!context.verdict_only) draw_figure_four(sizes, errors, outcome);
    return outcome;
  };
  return {.method =
              "The middle agent's critic is fitted to 2,000 transitions of the Riccati "
              "policy, and compared with the exact Q on 10,000 more, at three α and two λ. "
              "Runs are averaged geometrically.",
          .run = run,
          .statistical = true};
}

}  // namespace

Claim lcq_critic_rate() {
  return {
      .id = "cdcpg/lcq-critic-rate",
      .title = "The random-feature critic's error falls like m^(−0.46)",
      .source = "CDCPG, Figure 4",
      .basis = Basis::kReplication,
      .statement =
          "On LCQ the relative error of the critic of Definition 3 follows a power law, with "
          "a log-log slope of −0.46 ± 0.2 both from m = 50 to 250 and from there to 2,000. The "
          "paper gives neither α nor B_f. We take B_f = 4.6, the largest drift of the clipped "
          "model, and ask for the law at any one of α = 0.003, 0.01, 0.03 and λ = 1e-4, 1e-6.",
      .hypotheses =
          "Nine agents on a path at γ = 0.95, with the dynamics and costs of Section VII.",
      .expect = Expect::kOpen,
      .least_effort = Effort::kStandard,
      .checks = {some_reading_has_slope(
                     kPrintedSlope,
                     {{50, 64}, {100, 16}, {250, 48}, {500, 8}, {1000, 5}, {2000, 14}},
                     {{0, 2}, {2, 5}}),
                 short_lcq_runs_agree({Learner::kRandomFeatures})},
      .control = {"At one of these readings the error grows like √m from m = 50 to 250.",
                  {some_reading_has_slope(0.5, {{50, 32}, {250, 32}}, {{0, 1}})}},
      .finding =
          "With our settings the critic's error falls steeply up to 250 features and then levels "
          "off, where Figure 4 shows one slope of −0.46.",
  };
}

}  // namespace lemmata::cdcpg
