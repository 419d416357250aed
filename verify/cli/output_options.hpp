#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "lemmata/cli/command.hpp"
#include "lemmata/reports/comparison.hpp"
#include "lemmata/reports/kind.hpp"

namespace lemmata::cli {

/// Where results go, and what they are held against. The options write to this object, which must
/// outlive them.
struct OutputOptions {
  std::optional<std::filesystem::path> out;
  bool json = false;
  std::string baseline_file;
  std::optional<Results> baseline;
  std::optional<std::filesystem::path> new_baseline;
  std::optional<std::filesystem::path> coq;

  /// --out and --json.
  std::vector<Option> output_options();

  /// --baseline and --save-baseline.
  std::vector<Option> baseline_options();

  /// Makes the output folder. Before the work and not after it, it refuses a place that cannot be
  /// written, a baseline of another effort than that of `results`, and work that other processes
  /// would repeat.
  void prepare(const Results& results) const;

  /// Throws BadInput if there is a baseline that holds another kind of results.
  void require_baseline_of(Kind kind) const;

  /// Prints text that is meant for people, unless standard output is kept for the JSON.
  void say(const std::string& text) const;

  /// Writes the files and the JSON that were asked for. Only a run that passed may replace the
  /// baseline that it was compared with.
  void publish(const Results& results, ExitStatus status) const;

  /// Finds the regressions against the baseline, if there is one, sums up and publishes. A run that
  /// is not `settled` does not pass, whatever its claims.
  ExitStatus conclude(Results& results, const Selector& selects = {}, bool settled = true) const;
};

}  // namespace lemmata::cli
