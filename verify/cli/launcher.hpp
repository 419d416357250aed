#pragma once

// What mpirun, srun and their kin tell a process about the others that they started.

#include <optional>
#include <string_view>

#include "lemmata/reports/results.hpp"

namespace lemmata::cli {

/// This process as one of several.
struct Launch {
  std::string_view variable;  ///< The environment variable that says so.
  int rank = 0;               ///< From 0.
  int count = 0;              ///< 0 if the launcher does not say.

  [[nodiscard]] bool by_open_mpi() const { return variable.starts_with("OMPI_"); }

  /// Whether no other of the processes could have this shard and pass the same test.
  [[nodiscard]] bool owns(const std::optional<Shard>& shard) const;
};

/// Nothing for a single process, or if LEMMATA_ALONE is 1.
std::optional<Launch> launch();

/// Throws BadInput if this is one of several processes that neither share their work nor have a
/// shard each, since all would do the same work and write the same files.
void require_own_work(const std::optional<Shard>& shard);

}  // namespace lemmata::cli
