#include "lemmata/engine/run/ranks.hpp"

#include <atomic>
#include <optional>
#include <stdexcept>
#include <utility>

#include <tbb/task.h>

#include "lemmata/engine/check.hpp"
#include "lemmata/engine/run/bytes.hpp"

namespace lemmata {
namespace {

using Clock = std::chrono::steady_clock;

Ranks this_group;
SharingCosts costs;
std::atomic<bool> is_sharing = false;

struct Failure {
  std::size_t index = 0;
  bool out_of_time = false;
  std::string message;
};

/// One rank's part of a shared loop.
struct Contribution {
  std::vector<std::string> results;
  std::optional<Failure> failure;
  std::vector<double> seconds;  ///< Of each call.
};

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// The time of the slowest of that many ranks, if these calls were dealt to them in turn.
double time_on(std::size_t count, const std::vector<double>& seconds) {
  std::vector<double> by_rank(count);
  for (std::size_t i = 0; i < seconds.size(); ++i) by_rank[i % count] += seconds[i];
  return std::ranges::max(by_rank);
}

Contribution contribute(std::size_t count, const std::function<std::string(std::size_t)>& body) {
  const std::size_t own = (count + this_group.count - 1 - this_group.rank) / this_group.count;
  Contribution contribution{.seconds = std::vector<double>(own)};
  const auto call = [&](std::size_t turn) {
    const std::size_t index = turn * this_group.count + this_group.rank;
    const auto start = Clock::now();
    try {
      std::string result = body(index);
      contribution.seconds[turn] = seconds_since(start);
      return result;
    } catch (const OutOfTime&) {
      throw Failure{index, true};
    } catch (const std::exception& error) {
      throw Failure{index, false, error.what()};
    }
  };
  is_sharing = true;
  try {
    contribution.results = parallel_map(own, call);
  } catch (const Failure& failure) {
    contribution.failure = failure;
  }
  is_sharing = false;
  return contribution;
}

}  // namespace

const Ranks& ranks() { return this_group; }

void join(Ranks group) { this_group = std::move(group); }

bool can_share() { return this_group.count > 1 && tbb::task::current_context() == nullptr; }

bool can_stop_together() { return this_group.count == 1 || is_sharing; }

std::vector<std::string> share_bytes(std::size_t count,
                                     const std::function<std::string(std::size_t)>& body) {
  const auto start = Clock::now();
  const std::string own = to_bytes(contribute(count, body));
  std::vector<double> seconds(count);
  std::vector<std::string> results(count);
  std::optional<Failure> first;
  std::size_t rank = 0;
  for (const std::string& message : this_group.all_gather(own)) {
    auto theirs = from_bytes<Contribution>(message);
    for (std::size_t turn = 0; turn < theirs.results.size(); ++turn) {
      results.at(turn * this_group.count + rank) = std::move(theirs.results[turn]);
      seconds.at(turn * this_group.count + rank) = theirs.seconds[turn];
    }
    if (theirs.failure && (!first || theirs.failure->index < first->index)) first = theirs.failure;
    costs.bytes += std::ssize(message);
    ++rank;
  }
  costs.in_loops += seconds_since(start);
  costs.calls += time_on(1, seconds);
  costs.longest_calls += time_on(count + 1, seconds);
  costs.on_32_ranks += time_on(32, seconds);
  ++costs.loops;
  if (first && first->out_of_time) throw OutOfTime();
  if (first) throw std::runtime_error(first->message);
  return results;
}

void for_each_part(std::size_t count, const std::function<void(std::size_t)>& body) {
  if (!can_share()) return parallel_for(count, body);
  for (std::size_t i = 0; i < count; ++i) body(i);
}

SharingCosts take_sharing_costs() {
  return costs.loops > 0 ? std::exchange(costs, {}) : SharingCosts();
}

}  // namespace lemmata
