#include <condition_variable>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <thread>

#include <fmt/format.h>

#include "lemmata/api/jobs.hpp"
#include "lemmata/cli/cluster.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/common_options.hpp"
#include "lemmata/cli/program_name.hpp"
#include "lemmata/cli/progress.hpp"
#include "lemmata/scenarios/presets.hpp"
#include "lemmata/scenarios/selection.hpp"

namespace lemmata::cli {
namespace {

struct RunOptions {
  CommonOptions common;
  api::ScenarioRequest request;
};

/// Ends the process at the deadline, unless the returned thread is destroyed first. One
/// factorisation can take minutes and cannot be interrupted, and an unfinished run has nothing to
/// save.
std::jthread exit_at(std::chrono::steady_clock::time_point deadline) {
  return std::jthread([deadline](const std::stop_token& finished) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_until(lock, finished, deadline, [] { return false; });
    if (std::chrono::steady_clock::now() < deadline) return;
    erase_progress();
    fmt::print(stderr, "{}: the run did not end within its --timeout.\n", program_name());
    std::_Exit(static_cast<int>(ExitStatus::kUnsettled));
  });
}

ExitStatus run(const RunOptions& options) {
  const api::ScenarioRequest& request = options.request;
  const Cluster cluster(fmt::format("run {} {} {}", request.name, word(request.tier),
                                    fmt::join(request.assignments, " ")),
                        options.common);
  return options.common.perform([&request](api::Options own) {
    std::jthread watchdog =
        own.settings.timeout ? exit_at(own.settings.limits().deadline) : std::jthread();
    own.settings.timeout.reset();
    own.listener.concluded = [&watchdog, print = own.listener.concluded](
                                 const Results& results, const api::Conclusion& conclusion) {
      watchdog = {};
      print(results, conclusion);
    };
    api::run(request, own);
  });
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
  Command command{.name = "run",
                  .summary = "Run an algorithm on a preset or on a scenario file.",
                  .examples = {"lemmata run chain --set length=25 --set method=lmc --out out",
                               "lemmata run chain --help"},
                  .operands = {"SCENARIO", "A preset's name, or a TOML file.", 1, 1, names},
                  .options = {{"--set", "KEY=VALUE", "Change a setting; may be repeated",
                               [options](const std::string& text) {
                                 options->request.assignments.push_back(text);
                               },
                               true},
                              {"--tier", "TIER", "fast (the default) or reference",
                               [options](const std::string& text) {
                                 options->request.tier = parse_word<Tier>("--tier value", text);
                               },
                               false, words_of<Tier>()}},
                  .run =
                      [options](const std::vector<std::string>& given) {
                        options->request.name = given.front();
                        return run(*options);
                      },
                  .more_help = scenario_help};
  std::ranges::move(options->common.options(), std::back_inserter(command.options));
  return command;
}

}  // namespace lemmata::cli
