#include "lemmata/scenarios/network_learning.hpp"

#include <numeric>

#include <fmt/format.h>

#include "lemmata/stats/stability_certificate.hpp"

namespace lemmata {
namespace {

using cdcpg::SolveRecord;

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

template <class Values, class Test>
double share_of(const Values& values, const Test& test) {
  return static_cast<double>(std::ranges::count_if(values, test)) /
         static_cast<double>(values.size());
}

double least_sigma(const std::vector<SolveRecord>& solves) {
  return std::ranges::min(solves, {}, &SolveRecord::sigma_min).sigma_min;
}

/// The upper median.
double median_sigma(std::vector<SolveRecord> solves) {
  const auto middle = solves.begin() + std::ssize(solves) / 2;
  std::ranges::nth_element(solves, middle, {}, &SolveRecord::sigma_min);
  return middle->sigma_min;
}

void add_returns(const std::vector<NetworkRun>& runs, std::vector<Figure>& figures) {
  std::vector<double> finals;
  std::vector<double> sampled;
  for (const NetworkRun& run : runs) {
    if (run.final_return) finals.push_back(*run.final_return);
    sampled.push_back(run.evaluations.back().sampled_return);
  }
  if (!finals.empty()) figures.push_back({"final_return", mean_of(finals)});
  if (finals.size() > 1) {
    figures.push_back(
        {"final_return_std", sample_mean(finals).standard_error * sqrt(finals.size())});
  }
  figures.push_back({"last_sampled_return", mean_of(sampled)});
}

/// Proposition 3's test, on σ_min(M̂) ≥ σ_min(M̂ + λI) − λ.
void add_certificate(const std::vector<SolveRecord>& solves, const cdcpg::CriticsShape& critics,
                     const LearningPlan& plan, std::vector<Figure>& figures) {
  if (!critics.feature_bound) return;
  const StabilityCertificate<double> certificate{
      square(*critics.feature_bound), static_cast<double>(critics.features),
      static_cast<double>(solves.size()) / plan.seeds, plan.delta};
  const double radius = certificate.radius(static_cast<double>(plan.schedule.critic_samples));
  const auto certified = [&](const SolveRecord& solve) {
    return solve.sigma_min - plan.critic.lambda >= 2 * radius;
  };
  figures.push_back({"certificate_radius", radius});
  figures.push_back({"certified_fraction", share_of(solves, certified)});
}

void add_solves(const std::vector<NetworkRun>& runs, const LearningPlan& plan,
                std::vector<Figure>& figures) {
  std::vector<SolveRecord> solves;
  for (const NetworkRun& run : runs) {
    for (const cdcpg::Evaluation& evaluation : run.evaluations) {
      solves.insert(solves.end(), evaluation.solves.begin(), evaluation.solves.end());
    }
  }
  if (solves.empty()) return;
  const double singular = share_of(solves, &SolveRecord::singular);
  if (singular == 1) {
    throw BadInput(fmt::format(
        "every TD matrix was singular, so no critic was learned: σ_min (median {:.3g}) was never "
        "above sigma_threshold = {}. Raise lambda or critic_samples, or use fewer features.",
        median_sigma(solves), plan.critic.sigma_threshold));
  }
  if (singular > 0) {
    figures.push_back(
        {"warning", "some TD matrices were singular, and those critics were set to 0"});
  }
  figures.push_back({"sigma_min_median", median_sigma(solves)});
  figures.push_back({"sigma_min_least", least_sigma(solves)});
  figures.push_back({"singular_fraction", singular});
  figures.push_back({"projected_fraction", share_of(solves, &SolveRecord::projected)});
  add_certificate(solves, runs.front().critics, plan, figures);
}

Curves curves_of(const std::vector<NetworkRun>& runs, const LearningPlan& plan) {
  Curves curves{"iteration", std::vector<double>(plan.schedule.iterations)};
  std::iota(curves.steps.begin(), curves.steps.end(), 1);
  const auto add = [&](std::string name, bool logarithmic, const auto& value) {
    Curves::Quantity quantity{std::move(name), {}, logarithmic};
    for (const NetworkRun& run : runs) {
      std::vector<double>& values = quantity.by_seed.emplace_back(curves.steps.size());
      for (std::size_t k = 0; k < values.size(); ++k) values[k] = value(run, k);
    }
    curves.quantities.push_back(std::move(quantity));
  };
  const auto is_scored = [](const NetworkRun& run) {
    return run.returns.size() == run.gains.size();
  };
  if (std::ranges::all_of(runs, is_scored)) {
    add("return", false, [](const NetworkRun& run, auto k) { return run.returns[k]; });
  }
  add("sampled_return", false,
      [](const NetworkRun& run, auto k) { return run.evaluations[k].sampled_return; });
  add("mean_gain", false, [](const NetworkRun& run, auto k) { return mean_of(run.gains[k]); });
  const std::size_t critics = runs.front().evaluations.front().solves.size();
  if (critics > 0) {
    add("sigma_min_least", true,
        [](const NetworkRun& run, auto k) { return least_sigma(run.evaluations[k].solves); });
    add("sigma_min_median", true,
        [](const NetworkRun& run, auto k) { return median_sigma(run.evaluations[k].solves); });
  }
  for (std::size_t i = 0; plan.per_agent && i < runs.front().final_gains.size(); ++i) {
    add(fmt::format("gain_{}", i), false,
        [i](const NetworkRun& run, auto k) { return run.gains[k][i]; });
    if (i >= critics) continue;
    add(fmt::format("sigma_min_{}", i), true,
        [i](const NetworkRun& run, auto k) { return run.evaluations[k].solves[i].sigma_min; });
  }
  return curves;
}

}  // namespace

void summarise_runs(const std::vector<NetworkRun>& runs, const LearningPlan& plan,
                    ScenarioOutput& output) {
  const NetworkRun& first = runs.front();
  const auto at_limit = [&](double gain) {
    return gain == plan.limits.least || gain == plan.limits.most;
  };
  std::vector<Figure>& figures = output.figures;
  add_returns(runs, figures);
  figures.push_back({"final_gains", first.final_gains});
  figures.push_back({"gains_at_limit_fraction", share_of(first.final_gains, at_limit)});
  if (plan.learner == cdcpg::Learner::kQuadratic ||
      plan.learner == cdcpg::Learner::kRandomFeatures) {
    figures.push_back({"kappa", static_cast<double>(plan.critic.kappa)});
  }
  figures.push_back({"weights_received", static_cast<double>(first.critics.received)});
  add_solves(runs, plan, figures);
  output.curves = curves_of(runs, plan);
}

}  // namespace lemmata
