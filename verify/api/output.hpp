#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lemmata/api/options.hpp"
#include "lemmata/reports/kind.hpp"

namespace lemmata::api {

/// read_results, which throws BadInput.
Results stored_results(const std::filesystem::path& file);

/// A document with the settings, and nothing found yet. Throws BadInput unless the options are
/// valid.
Results empty_results(const Options& options);

/// Where a job's results go, and the baseline that they are held against.
class Output {
 public:
  /// Makes the folders. Before the work and not after it, it refuses a place that cannot be
  /// written or that holds a user's file, and a baseline of another kind or effort. `options` must
  /// outlive it.
  Output(const Options& options, Kind kind, Effort effort);

  /// Finds the regressions, tells the listener and writes the files. Only a run that passed, and
  /// covered every claim of the baseline that it was compared with, may replace it.
  void publish(Results& results, std::vector<std::string> unsettled = {},
               const Selector& selects = {}) const;

 private:
  void write(const Results& results, bool passed, bool whole) const;

  const Options& options_;
  std::optional<Results> baseline_;
};

}  // namespace lemmata::api
