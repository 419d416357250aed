#pragma once

// The processes that share one run. Each of them runs the whole program, and they part ways only
// inside a shared loop, whose results all of them then receive.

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
};

/// One process, until join() says otherwise.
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

/// What this rank's shared loops have cost so far. Times are seconds of wall time.
struct SharingCosts {
  std::int64_t loops = 0;
  std::int64_t bytes = 0;  ///< Received.
  double working = 0;
  double waiting = 0;        ///< For slower ranks, and for the messages.
  double longest_calls = 0;  ///< The sum over the loops: no number of ranks gets under it.
};

const SharingCosts& sharing_costs();

}  // namespace lemmata
