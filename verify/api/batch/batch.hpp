#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lemmata/api/options.hpp"

namespace lemmata::api {

/// The unit of work that is timed, shared out and kept for a resumed run.
struct Job {
  std::string id;
  /// Gives the claim `id`, or several as `id/part`.
  std::function<std::vector<Claim>(const RunSettings&)> claims;
  std::string command;                   ///< That of each result.
  Effort least_effort = Effort::kQuick;  ///< Below it the job is listed as skipped, and not run.
  bool named = false;  ///< Whether the user gave its very id, so that a skip is unsettled.
  /// What is claimed, in text that is the same on every machine. Shards and ranks must agree in it.
  std::string content;
  /// All that decides the job's one claim, besides the program and the settings. A job without it
  /// is run again by --resume.
  std::string inputs;
};

/// Everything that a command was asked to check.
struct Batch {
  std::vector<Job> jobs;
  /// Which claims of a baseline were asked for. If it is empty, all were.
  Selector selects;
  /// Whether the claims are written in C++. Only those have loops that several ranks can share, and
  /// Coq theorems that stand without an export.
  bool compiled = false;
};

/// Runs the jobs of this shard, compares their claims with the baseline and publishes.
Results run_batch(const Batch& batch, const Options& options);

}  // namespace lemmata::api
