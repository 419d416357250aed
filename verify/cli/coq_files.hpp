#pragma once

// --coq DIR.

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "lemmata/cli/jobs.hpp"

namespace lemmata::cli {

Option coq_option(CommonOptions& common);

class CoqFiles {
 public:
  /// Names a file for each job, so that the names do not depend on the shard. A name is one that
  /// Coq takes for a module: letters, digits and '_', with a letter first, and not reserved.
  CoqFiles(const std::vector<Job>& jobs, const CommonOptions& common);

  /// With --coq, writes the result's own theorems, or else the export of the job's claim if that is
  /// proved. Where coqc is installed it runs first: a file that it rejects is not written, and one
  /// that it accepts is marked as checked. The verdict is left alone.
  void write(const Job& job, ClaimResult& result) const;

 private:
  const CommonOptions& common_;
  std::map<std::string, std::string> names_;  ///< By the job's id.
};

/// A line on what was written for the claim, or why nothing was; empty if there was nothing to do.
std::string coq_summary(const ClaimResult& claim, const std::filesystem::path& folder);

}  // namespace lemmata::cli
