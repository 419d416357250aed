#pragma once

// The processes that share one piece of work. Each of them runs all of it, and they part ways only
// inside a shared loop, whose results all of them then receive. deal.hpp divides them into groups.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace lemmata {

struct Ranks {
  int rank = 0;
  int count = 1;
  /// Every rank's message, in the order of the ranks. All of them must call it.
  std::function<std::vector<std::string>(const std::string&)> all_gather;
  /// The ranks that pass the same `group`, in their order. All of them must call it.
  std::function<Ranks(int group)> split;
  /// Sends a message to rank 0, and waits for the number that its `answer` gives.
  std::function<std::int64_t(const std::string&)> ask;
  /// For a second thread of rank 0: waits for one message, and replies to it.
  std::function<void(const std::function<std::int64_t(const std::string&)>& reply)> answer;
};

/// The group that this process works in: itself alone, until join() says otherwise.
const Ranks& ranks();
void join(Ranks group);

/// Whether there are other ranks, and they are at this same point of the program. That is so
/// outside every parallel loop.
bool can_share();

/// Whether an exception thrown now would reach every rank.
bool can_stop_together();

/// Deals the indices below `count` to the ranks in turn, and returns all the results in order. If
/// calls throw, every rank throws for the lowest index: OutOfTime, or else std::runtime_error.
std::vector<std::string> share_bytes(std::size_t count,
                                     const std::function<std::string(std::size_t)>& body);

/// For a loop whose body has shared loops: parallel_for in one process, and in turn on several.
void for_each_part(std::size_t count, const std::function<void(std::size_t)>& body);

/// What shared loops have cost. Times are seconds of wall time.
struct SharingCosts {
  std::int64_t loops = 0;
  std::int64_t bytes = 0;    ///< Received by each rank.
  double in_loops = 0;       ///< This rank's, with its waits and messages.
  double calls = 0;          ///< The sum over the calls of all the ranks.
  double longest_calls = 0;  ///< The sum over the loops: no number of ranks gets under it.
  double on_32_ranks = 0;    ///< What the same calls would take if they were dealt to that many.
};

/// Those since the last call.
SharingCosts take_sharing_costs();

}  // namespace lemmata
