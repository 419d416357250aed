// Stands in for numeric/parallel.cpp under ThreadSanitizer, which cannot see the synchronisation
// inside a TBB that was built without it, and would report every loop.

#include <exception>
#include <future>

#include "lemmata/numeric/budget.hpp"
#include "lemmata/numeric/parallel.hpp"

namespace lemmata {
namespace {

/// How many more levels of loops get a second thread.
thread_local int levels_left = 2;

}  // namespace

void with_threads(int threads, const std::function<void()>& work) {
  levels_left = threads == 1 ? 0 : 3;
  work();
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  const Budget::Limits limits;
  const int levels = levels_left;
  const std::size_t threads = levels > 0 && count > 1 ? 2 : 1;
  std::vector<std::exception_ptr> failures(count);
  const auto take_share = [&](std::size_t first) {
    levels_left = levels - static_cast<int>(threads - 1);
    const Budget budget(limits);
    for (std::size_t i = first; i < count; i += threads) {
      try {
        body(i);
      } catch (...) {
        failures[i] = std::current_exception();
        break;
      }
    }
  };
  std::future<void> other;
  if (threads == 2) other = std::async(std::launch::async, take_share, 1);
  take_share(0);
  if (other.valid()) other.get();
  levels_left = levels;
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace lemmata
