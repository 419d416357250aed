#pragma once

// --coq DIR.

#include <map>
#include <string>

#include "lemmata/api/batch/batch.hpp"

namespace lemmata::api {

class CoqFiles {
 public:
  /// Names a file for each job, so that the names do not depend on the shard. A name is one that
  /// Coq takes for a module: letters, digits and '_', with a letter first, and not reserved.
  CoqFiles(const Batch& batch, const Options& options);

  /// With --coq, writes the result's own theorems, or else the export of the job's claim if that is
  /// proved. Where coqc is installed it runs first: a file that it rejects is not written, and one
  /// that it accepts is marked as checked. The verdict is left alone.
  void write(const Job& job, ClaimResult& result) const;

 private:
  const Options& options_;
  bool compiled_;
  std::map<std::string, std::string> names_;  ///< By the job's id.
};

}  // namespace lemmata::api
