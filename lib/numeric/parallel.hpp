#pragma once

#include <cstddef>
#include <functional>
#include <type_traits>
#include <vector>

namespace lemmata {

/// Runs `work` with at most `threads` threads under it; 0 means one for each core.
void with_threads(int threads, const std::function<void()>& work);

/// Calls `body` for each index below `count`, in any order, with the caller's precision and
/// deadline. If calls throw, the exception of the lowest index is rethrown, whatever the number of
/// threads.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

/// The results of `body` in index order, so that whatever is summed from them is reproducible.
template <class Body>
auto parallel_map(std::size_t count, const Body& body) {
  using Result = std::invoke_result_t<const Body&, std::size_t>;
  static_assert(!std::is_same_v<Result, bool>, "threads cannot share a vector<bool>");
  std::vector<Result> results(count);
  parallel_for(count, [&](std::size_t i) { results[i] = body(i); });
  return results;
}

}  // namespace lemmata
