// The only code that links MPI. It is a module, so that a run without mpirun never loads it.

#include <chrono>
#include <climits>
#include <cstdint>
#include <stdexcept>
#include <thread>

#include <mpi.h>

#include "lemmata/engine/run/ranks.hpp"

namespace {

// MPI's default error handler ends the job, so no call returns an error.

constexpr int kQuestionTag = 1;
constexpr int kAnswerTag = 2;

std::vector<std::string> all_gather(const std::string& own, MPI_Comm group, int count) {
  const std::uint64_t own_size = own.size();
  std::vector<std::uint64_t> full_sizes(count);
  MPI_Allgather(&own_size, 1, MPI_UINT64_T, full_sizes.data(), 1, MPI_UINT64_T, group);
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
                 offsets.data(), MPI_BYTE, group);
  std::vector<std::string> messages(count);
  for (int rank = 0; rank < count; ++rank) messages[rank] = all.substr(offsets[rank], sizes[rank]);
  return messages;
}

std::int64_t ask(const std::string& message, MPI_Comm group) {
  if (message.size() > INT_MAX) MPI_Abort(group, 2);
  std::int64_t reply = 0;
  MPI_Sendrecv(message.data(), static_cast<int>(message.size()), MPI_BYTE, 0, kQuestionTag, &reply,
               1, MPI_INT64_T, 0, kAnswerTag, group, MPI_STATUS_IGNORE);
  return reply;
}

void answer(const std::function<std::int64_t(const std::string&)>& reply_to, MPI_Comm group) {
  // A blocking call would spin on the core that rank 0 works on.
  MPI_Status status;
  for (int found = 0; found == 0;) {
    MPI_Iprobe(MPI_ANY_SOURCE, kQuestionTag, group, &found, &status);
    if (found == 0) std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  std::string message(size, '\0');
  MPI_Recv(message.data(), size, MPI_BYTE, status.MPI_SOURCE, kQuestionTag, group,
           MPI_STATUS_IGNORE);
  const std::int64_t reply = reply_to(message);
  MPI_Send(&reply, 1, MPI_INT64_T, status.MPI_SOURCE, kAnswerTag, group);
}

lemmata::Ranks ranks_of(MPI_Comm group) {
  lemmata::Ranks ranks;
  MPI_Comm_rank(group, &ranks.rank);
  MPI_Comm_size(group, &ranks.count);
  ranks.all_gather = [group, count = ranks.count](const std::string& own) {
    return all_gather(own, group, count);
  };
  ranks.split = [group](int colour) {
    MPI_Comm part = MPI_COMM_NULL;
    MPI_Comm_split(group, colour, 0, &part);
    return ranks_of(part);
  };
  ranks.ask = [group](const std::string& message) { return ask(message, group); };
  ranks.answer = [group](const auto& reply_to) { answer(reply_to, group); };
  return ranks;
}

}  // namespace

extern "C" void lemmata_mpi_start(lemmata::Ranks& ranks) {
  int provided = 0;
  // Rank 0 hands out claims from a second thread.
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_MULTIPLE, &provided);
  if (provided < MPI_THREAD_MULTIPLE) throw std::runtime_error("this MPI allows no threads.");
  ranks = ranks_of(MPI_COMM_WORLD);
}

extern "C" void lemmata_mpi_finish() {
  // mpirun ends the job when one rank exits with a failure, and rank 0 may still be writing.
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
}
