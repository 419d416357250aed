#pragma once

#include <string>

#include "lemmata/api/options.hpp"

namespace lemmata::cli {

/// While it lives, this process shares its work with the other ranks that Open MPI's mpirun
/// started, unless each has its own shard. Of ranks that share, only rank 0 prints, and writes
/// files.
class Cluster {
 public:
  /// `job` describes the work. Throws BadInput unless it, the settings, the build and the vector
  /// instructions are the same on every rank.
  Cluster(const std::string& job, const api::Options& options);
  ~Cluster();
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;

 private:
  void (*finish_)() = nullptr;
};

}  // namespace lemmata::cli
