#include <cmath>
#include <mutex>

#include <fmt/format.h>

#include "lemmata/api/batch/schedule.hpp"
#include "lemmata/api/jobs.hpp"
#include "lemmata/api/output.hpp"
#include "lemmata/scenarios/presets.hpp"
#include "lemmata/scenarios/selection.hpp"

namespace lemmata::api {
namespace {

void require_finite(const ScenarioOutput& output) {
  const auto require = [](const std::string& name, double value) {
    if (!std::isfinite(value))
      throw BadInput(fmt::format("the run diverged: {} is not finite.", name));
  };
  for (const Figure& figure : output.figures) {
    if (const auto* value = std::get_if<double>(&figure.value)) require(figure.name, *value);
  }
  for (const Curves::Quantity& quantity : output.curves.quantities) {
    for (const std::vector<double>& values : quantity.by_seed) {
      for (const double value : values) require(quantity.name, value);
    }
  }
}

ScenarioOutput run_with_progress(const SelectedScenario& selected, Tier tier,
                                 const Options& options) {
  const Listener listener = ranks().rank == 0 ? options.listener : Listener();
  const Deadline deadline = options.settings.limits().deadline;
  std::mutex mutex;
  double percent = 0;
  const auto advance = [&](double share) {
    if (Deadline::clock::now() > deadline && can_stop_together()) throw OutOfTime();
    const std::scoped_lock lock(mutex);
    const auto before = static_cast<std::size_t>(percent);
    percent = std::min(percent + 100 * share, 100.0);
    if (static_cast<std::size_t>(percent) > before && listener.progress)
      listener.progress(static_cast<std::size_t>(percent), 100, selected.scenario.name);
  };
  const auto warn = [&](const std::string& message) {
    const std::scoped_lock lock(mutex);
    if (listener.warn) listener.warn(message);
  };
  ScenarioOutput output;
  with_threads(options.threads, [&] {
    const Precision precision(options.settings.bits);
    output = selected.scenario.run(selected.settings,
                                   {tier, Stream(options.settings.seed), advance, warn});
  });
  return output;
}

}  // namespace

Results run(const ScenarioRequest& request, const Options& options) {
  SelectedScenario selected = select_scenario(presets(), request.name);
  for (const std::string& assignment : request.assignments)
    apply_assignment(selected.settings, assignment);
  Results results = empty_results(options);
  const Output output(options, Kind::kScenario, results.effort);
  const auto start = std::chrono::steady_clock::now();
  ScenarioOutput found = run_with_progress(selected, request.tier, options);
  require_finite(found);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  results.seconds.emplace_back(selected.scenario.name, elapsed.count());
  add_sharing_costs(selected.scenario.name, take_sharing_costs(), results);
  if (ranks().count > 1) results.seconds.emplace_back("(ranks)", ranks().count);
  results.figures = std::move(found.figures);
  results.scenario = {selected.scenario.name, std::string(word(request.tier)),
                      selected.settings.all(), std::move(found.curves), std::move(found.plots)};
  output.publish(results);
  return results;
}

}  // namespace lemmata::api
