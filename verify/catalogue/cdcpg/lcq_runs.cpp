#include "lemmata/catalogue/cdcpg/lcq_runs.hpp"

#include <fmt/format.h>

#include "lemmata/engine/run/share.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/stats/mean_bound.hpp"

namespace lemmata::cdcpg {
namespace {

int policy_radius_of(Learner learner) {
  return learner == Learner::kCentralized ? kWholeNetwork : 0;
}

template <class T>
void short_run(Trial<T>& trial) {
  const auto learner = static_cast<Learner>(trial.integer("learner"));
  const Stream stream(trial.integer("seed"));
  const LcqBenchmark<T> benchmark(policy_radius_of(learner), {.gamma = T(3) / 4}, 3);
  const auto critics = make_critics(learner, benchmark.network(), {.features = 8}, stream);
  const Schedule schedule{.iterations = 2, .critic_samples = 60, .gradient_samples = 20};
  double least_sigma = 1;
  const auto observe = [&](const Evaluation& found, const Parameters<T>& /*theta*/) {
    for (const SolveRecord& solve : found.solves) least_sigma = min(least_sigma, solve.sigma_min);
  };
  const Parameters<T> theta = train<T>(benchmark.network(), *critics, schedule, stream, observe);
  // Each iteration sums over its samples and features, and solves with a matrix of size about 1.
  const Index terms =
      schedule.critic_samples + schedule.gradient_samples + critics->shape().features;
  trial.tiers_agree("gains", gain_matrix(benchmark.policy, theta),
                    {1, schedule.iterations * terms, 1 / least_sigma});
}

}  // namespace

double reference_return() {
  const LcqBenchmark<double> benchmark(0);
  return benchmark.system.return_at_cost(solve_riccati(benchmark.system.regulator));
}

LcqRun run_lcq(const LcqMethod& method, const Stream& stream) {
  const LcqBenchmark<double> benchmark(policy_radius_of(method.learner));
  const Network<double> network = benchmark.network();
  LcqRun run;
  const auto record = [&](const Evaluation& found, const Parameters<double>& theta) {
    const Matrix<double> gain = gain_matrix(benchmark.policy, theta);
    const std::optional<double> value = exact_return(benchmark.system, gain);
    if (!value) throw std::runtime_error("a run reached gains that do not stabilise the model");
    run.returns.push_back(*value);
    run.first_gains.push_back(gain(0, 0));
    run.mean_gain = gain.diagonal().mean();
    for (const SolveRecord& solve : found.solves) run.sigmas.push_back(solve.sigma_min);
  };
  record({}, initial_parameters(network));
  train<double>(network, *make_critics(method.learner, network, method.critic, stream),
                method.schedule, stream, record);
  return run;
}

std::vector<LcqRun> run_seeds(const LcqMethod& method, int seeds, const Context& context) {
  return share(context, seeds,
               [&](std::size_t seed) { return run_lcq(method, context.stream.fork(seed)); });
}

std::vector<double> final_returns(const std::vector<LcqRun>& runs) {
  std::vector<double> returns(runs.size());
  std::ranges::transform(runs, returns.begin(),
                         [](const LcqRun& run) { return run.returns.back(); });
  return returns;
}

Point spread(double x, const std::vector<double>& values) {
  const SampleMean sample = sample_mean(values);
  const double deviation = sample.standard_error * sqrt(static_cast<double>(sample.runs));
  return {x, sample.mean, sample.mean - deviation, sample.mean + deviation};
}

std::string mean_and_deviation(const Point& point, int decimals) {
  return fmt::format("{:.{}f} ({:.{}f})", point.y, decimals, point.high - point.y, decimals);
}

Series level(std::string label, double value, double from, double to) {
  return {std::move(label), Series::Style::kPredicted, {{from, value}, {to, value}}};
}

Outcome judge_mean(std::string_view subject, const std::vector<double>& values, const Band& band,
                   std::size_t tests) {
  const Estimate estimate = estimate_mean(values, kErrorLevel / static_cast<double>(tests)).likely;
  return {.verdict = band.judge(estimate),
          .evidence = Evidence::kStatistical,
          .reason = band.explain(subject, estimate),
          .cases = {.fast = std::ssize(values)}};
}

Check short_lcq_runs_agree(const std::vector<Learner>& learners) {
  const auto generate = [learners](Choices& choices) -> Case {
    const Learner learner = learners[choices.integer(0, static_cast<int>(learners.size()) - 1)];
    return {{"learner", static_cast<double>(learner)},
            {"seed", static_cast<double>(choices.integer(0, 1'000'000))}};
  };
  const int count = static_cast<int>(learners.size());
  return search({.name = "tiers",
                 .method = "Two iterations on three agents end at the same gains in both tiers.",
                 .generate = generate,
                 .statement = Statement::uncertified([](auto& trial) { short_run(trial); }),
                 .cases = budget(10 * count),
                 .reference_cases = budget(4 * count)});
}

}  // namespace lemmata::cdcpg
