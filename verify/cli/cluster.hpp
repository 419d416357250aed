#pragma once

#include <string>
#include <vector>

#include "lemmata/cli/common_options.hpp"

namespace lemmata::cli {

/// While it lives, this process is one of the ranks that mpirun started, if it started several.
/// Only rank 0 prints, and writes files.
class Cluster {
 public:
  /// `job` describes the work, and must be the same on every rank.
  Cluster(const std::string& job, CommonOptions& common);
  ~Cluster();
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;

 private:
  void (*finish_)() = nullptr;
};

/// What sharing has cost, as entries for a document's `timing`. None in one process.
std::vector<std::pair<std::string, double>> sharing_entries();

}  // namespace lemmata::cli
