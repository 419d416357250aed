#include <cmath>
#include <condition_variable>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <thread>

#include <fmt/format.h>

#include "lemmata/cli/cluster.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/common_options.hpp"
#include "lemmata/cli/program_name.hpp"
#include "lemmata/cli/progress.hpp"
#include "lemmata/reports/text.hpp"
#include "lemmata/scenarios/presets.hpp"
#include "lemmata/scenarios/selection.hpp"

namespace lemmata::cli {
namespace {

struct RunOptions {
  CommonOptions common;
  std::vector<std::string> assignments;
  Tier tier = Tier::kFast;
};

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

/// Ends the process at the deadline, unless the returned thread is destroyed first. One
/// factorisation can take minutes and cannot be interrupted, and an unfinished run has nothing to
/// save.
std::jthread exit_at(std::chrono::steady_clock::time_point deadline, const Progress& progress) {
  return std::jthread([deadline, &progress](const std::stop_token& finished) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_until(lock, finished, deadline, [] { return false; });
    if (std::chrono::steady_clock::now() < deadline) return;
    progress.erase();
    fmt::print(stderr, "{}: the run did not end within its --timeout.\n", program_name());
    std::_Exit(static_cast<int>(ExitStatus::kUnsettled));
  });
}

ScenarioOutput run_with_progress(const SelectedScenario& selected, const RunOptions& options) {
  const RunSettings& settings = options.common.settings;
  const Progress progress;
  const std::jthread watchdog =
      settings.timeout ? exit_at(settings.limits().deadline, progress) : std::jthread();
  std::mutex mutex;
  double percent = 0;
  const auto advance = [&](double share) {
    const std::scoped_lock lock(mutex);
    const auto before = static_cast<std::size_t>(percent);
    percent = std::min(percent + 100 * share, 100.0);
    if (static_cast<std::size_t>(percent) > before) {
      progress.show(static_cast<std::size_t>(percent), 100, selected.scenario.name);
    }
  };
  const auto warn = [](const std::string& message) {
    fmt::print(stderr, "{}: warning: {}\n", program_name(), message);
  };
  ScenarioOutput output;
  with_threads(options.common.threads, [&] {
    const Precision precision(settings.bits);
    output = selected.scenario.run(selected.settings,
                                   {options.tier, Stream(settings.seed), advance, warn});
  });
  return output;
}

ExitStatus run(const std::string& name, RunOptions& options) {
  SelectedScenario selected = select_scenario(presets(), name);
  for (const std::string& assignment : options.assignments)
    apply_assignment(selected.settings, assignment);
  const Cluster cluster(
      fmt::format("run {} {} {}", name, word(options.tier), fmt::join(options.assignments, " ")),
      options.common);
  Results results = options.common.start();
  const auto start = std::chrono::steady_clock::now();
  ScenarioOutput output = run_with_progress(selected, options);
  require_finite(output);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  results.seconds.emplace_back(selected.scenario.name, elapsed.count());
  add_sharing_costs(results);
  results.figures = std::move(output.figures);
  results.scenario = {selected.scenario.name, std::string(word(options.tier)),
                      selected.settings.all(), std::move(output.curves), std::move(output.plots)};
  options.common.say(figures_summary(results));
  options.common.publish(results, ExitStatus::kPassed);
  return ExitStatus::kPassed;
}

std::string scenario_help(const std::vector<std::string>& operands) {
  if (!operands.empty()) {
    const Scenario scenario = select_scenario(presets(), operands.front()).scenario;
    return fmt::format("{}\nIts keys, with their defaults:\n{}", scenario.summary,
                       describe_keys(scenario.keys));
  }
  std::string text = "Presets ('run NAME --help' lists the keys):\n";
  for (const Scenario& preset : presets())
    text += fmt::format("  {:16} {}\n", preset.name, preset.summary);
  return text;
}

}  // namespace

Command run_command() {
  const auto options = std::make_shared<RunOptions>();
  std::vector<std::string> names;
  for (const Scenario& preset : presets()) names.push_back(preset.name);
  Command command{
      .name = "run",
      .summary = "Run an algorithm on a preset or on a scenario file.",
      .examples = {"lemmata run chain --set length=25 --set method=lmc --out out",
                   "lemmata run chain --help"},
      .operands = {"SCENARIO", "A preset's name, or a TOML file.", 1, 1, names},
      .options = {{"--set", "KEY=VALUE", "Change a setting; may be repeated",
                   [options](const std::string& text) { options->assignments.push_back(text); },
                   true},
                  {"--tier", "TIER", "fast (the default) or reference",
                   [options](const std::string& text) {
                     options->tier = parse_word<Tier>("--tier value", text);
                   },
                   false, words_of<Tier>()}},
      .run =
          [options](const std::vector<std::string>& given) { return run(given.front(), *options); },
      .more_help = scenario_help};
  std::ranges::move(options->common.options(), std::back_inserter(command.options));
  return command;
}

}  // namespace lemmata::cli
