#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lemmata/engine/run/runner.hpp"
#include "lemmata/reports/comparison.hpp"

namespace lemmata::api {

// The reference must be clearly finer than double, which it judges.
inline constexpr int kLeastBits = 64;
inline constexpr int kMostBits = 16384;
inline constexpr double kMostSeconds = 1e9;

/// How a job ended.
struct Conclusion {
  ExitStatus status = ExitStatus::kPassed;
  std::optional<Comparison> comparison;  ///< With the baseline, if there is one.
  /// What was asked for and left open, though no claim failed for it: the ids of claims that were
  /// named and skipped, or a range's "min", "max" and "defined".
  std::vector<std::string> unsettled;
};

/// Hears how a job goes. Any of these may be empty. No two calls overlap, but they may come from
/// any thread. An exception from one ends the job.
struct Listener {
  std::function<void(std::size_t done, std::size_t total, const std::string& label)> progress;
  /// With `skipped`, in the order of the results.
  std::function<void(const ClaimResult&)> finished;
  std::function<void(const SkippedClaim&)> skipped;
  std::function<void(const std::string& message)> warn;
  /// Once, before the files are written.
  std::function<void(const Results&, const Conclusion&)> concluded;
};

/// What every job takes. Each field is the command line's option of that name.
struct Options {
  RunSettings settings;
  int threads = 0;             ///< 0 for one to each core.
  std::optional<Shard> shard;  ///< Its index and count.
  bool resume = false;
  std::optional<std::filesystem::path> out;
  std::optional<std::filesystem::path> baseline;
  std::optional<std::filesystem::path> save_baseline;
  std::optional<std::filesystem::path> coq;
  std::string program = "lemmata";  ///< The first word of each result's `command`.
  Listener listener;

  /// Throws BadInput at a value out of range, or two that do not go together.
  void validate() const;

  /// The options that decide a result, as they would be typed.
  [[nodiscard]] std::string settings_text() const;

  /// Those, and the options that decide how much is run.
  [[nodiscard]] std::string run_text() const;
};

}  // namespace lemmata::api
