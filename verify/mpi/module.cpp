// The only code that links MPI. It is a module, so that a run without mpirun never loads it.

#include <climits>
#include <cstdint>
#include <stdexcept>

#include <mpi.h>

#include "lemmata/engine/run/ranks.hpp"

namespace {

// MPI's default error handler ends the job, so no call returns an error. Only the main thread
// calls MPI, as MPI_THREAD_FUNNELED requires: can_share() is false inside a parallel loop.

std::vector<std::string> all_gather(const std::string& own, int count) {
  const std::uint64_t own_size = own.size();
  std::vector<std::uint64_t> full_sizes(count);
  MPI_Allgather(&own_size, 1, MPI_UINT64_T, full_sizes.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD);
  std::vector<int> sizes(count);
  std::vector<int> offsets(count);
  std::uint64_t total = 0;
  for (int rank = 0; rank < count; ++rank) {
    offsets[rank] = static_cast<int>(total);
    sizes[rank] = static_cast<int>(full_sizes[rank]);
    total += full_sizes[rank];
  }
  // Counts and offsets are ints. Every rank has the same total, so all throw or none does.
  if (total > INT_MAX) throw std::length_error("the ranks' results are over MPI's limit of 2 GB.");

  std::string all(total, '\0');
  MPI_Allgatherv(own.data(), static_cast<int>(own_size), MPI_BYTE, all.data(), sizes.data(),
                 offsets.data(), MPI_BYTE, MPI_COMM_WORLD);
  std::vector<std::string> messages(count);
  for (int rank = 0; rank < count; ++rank) messages[rank] = all.substr(offsets[rank], sizes[rank]);
  return messages;
}

}  // namespace

extern "C" void lemmata_mpi_start(lemmata::Ranks& ranks) {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  if (provided < MPI_THREAD_FUNNELED) throw std::runtime_error("this MPI allows no threads.");
  MPI_Comm_rank(MPI_COMM_WORLD, &ranks.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks.count);
  ranks.all_gather = [count = ranks.count](const std::string& own) {
    return all_gather(own, count);
  };
}

extern "C" void lemmata_mpi_finish() {
  // mpirun ends the job when one rank exits with a failure, and rank 0 may still be writing.
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
}
