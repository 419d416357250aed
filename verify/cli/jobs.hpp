#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "lemmata/cli/common_options.hpp"
#include "lemmata/language/claims/audit.hpp"

namespace lemmata::cli {

/// The unit of work that is timed and shared out.
struct Job {
  std::string id;
  /// Gives the claim `id`, or several as `id/part`, each with its command.
  std::function<std::vector<ClaimResult>()> run;
  std::string skip_reason;  ///< If there is one, the job is listed as skipped and not run.
  bool named = false;       ///< Whether the user gave its very id, so that a skip is unsettled.
  /// What is claimed, in text that is the same on every machine. Shards must agree in it.
  std::string content;
  /// All that decides the job's one claim, besides the program and the settings. A job without it
  /// is run again by --resume.
  std::string inputs;
  std::shared_ptr<const language::UserClaim> claim;  ///< If it is one, for --coq to export.
};

/// Everything that a command was asked to check.
struct Batch {
  std::vector<Job> jobs;
  /// Which claims of a baseline were asked for. If it is empty, all were.
  Selector selects;
  /// Whether to print the reason of a claim that holds, too.
  bool all_reasons = false;
};

/// Runs the jobs of this shard in order, compares their claims with the baseline and publishes.
ExitStatus run_jobs(const Batch& batch, const CommonOptions& common);

}  // namespace lemmata::cli
