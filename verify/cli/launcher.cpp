#include "lemmata/cli/launcher.hpp"

#include <array>
#include <charconv>
#include <cstdlib>
#include <cstring>

#include <fmt/format.h>

#include "lemmata/engine/run/ranks.hpp"
#include "lemmata/inputs/bad_input.hpp"

namespace lemmata::cli {
namespace {

/// The names of a launcher's environment variables.
struct Launcher {
  const char* rank;
  const char* count;
};

/// Nothing if it is unset, or no number that an int holds.
std::optional<int> number_in(const char* variable) {
  const char* const text = variable != nullptr ? std::getenv(variable) : nullptr;
  int number = 0;
  if (text == nullptr || std::from_chars(text, text + std::strlen(text), number).ec != std::errc())
    return std::nullopt;
  return number;
}

/// An sbatch script has SLURM_NTASKS too, and is one process. Only srun starts a numbered step:
/// the steps of scripts and of salloc's shell have ids near 2^32.
const char* slurm_count() {
  const bool in_step =
      number_in("SLURM_STEP_ID").value_or(-1) >= 0 || number_in("SLURM_PROCID") > 0;
  return in_step && !number_in("SLURM_STEP_NUM_TASKS") ? "SLURM_NTASKS" : "SLURM_STEP_NUM_TASKS";
}

}  // namespace

bool Launch::owns(const std::optional<Shard>& shard) const {
  if (!shard || shard->count < std::max(count, 2)) return false;
  return count == 0 || (shard->index - 1) % count == rank;
}

std::optional<Launch> launch() {
  if (number_in("LEMMATA_ALONE") == 1) return std::nullopt;
  // MPI's launchers start their daemons with the scheduler's, so they come first.
  const auto launchers = std::to_array<Launcher>({
      {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
      {"PMI_RANK", "PMI_SIZE"},  // MPICH, Intel MPI, and srun --mpi=pmi2.
      {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
      {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
      {"SLURM_PROCID", slurm_count()},
      {"PALS_RANKID", nullptr},
      {"PMIX_RANK", nullptr},
  });
  for (const Launcher& launcher : launchers) {
    const int rank = number_in(launcher.rank).value_or(0);
    if (const std::optional<int> count = number_in(launcher.count))
      return *count > 1 ? std::optional(Launch{launcher.count, rank, *count}) : std::nullopt;
    if (rank > 0) return Launch{launcher.rank, rank};
  }
  return std::nullopt;
}

void require_own_work(const std::optional<Shard>& shard) {
  const std::optional<Launch> own = launch();
  if (!own || ranks().count > 1 || own->owns(shard)) return;
  throw BadInput(fmt::format(
      "this is one of several processes ({}={}), and each would do the same work and write the "
      "same files. Only 'check', 'run' and 'audit' of files share their work, and only under Open "
      "MPI's mpirun. "
      "Start one process, as with 'srun -n 1'; or give rank R of N its own --shard R+1/N and "
      "--out; or set LEMMATA_ALONE=1 if each has other work of its own.",
      own->variable, own->count > 0 ? own->count : own->rank));
}

}  // namespace lemmata::cli
