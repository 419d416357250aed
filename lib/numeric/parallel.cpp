#include "lemmata/numeric/parallel.hpp"

#include <atomic>
#include <exception>
#include <mutex>

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "lemmata/numeric/budget.hpp"

namespace lemmata {

void with_threads(int threads, const std::function<void()>& work) {
  const int cores = tbb::info::default_concurrency();
  tbb::task_arena(threads == 0 ? cores : std::min(threads, cores)).execute(work);
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  const Budget::Limits limits;
  std::atomic<std::size_t> first_failure = count;
  std::exception_ptr failure;
  std::mutex failure_mutex;
  const auto run = [&](std::size_t i) {
    if (i > first_failure) return;
    try {
      const Budget budget(limits);
      body(i);
    } catch (...) {
      const std::scoped_lock lock(failure_mutex);
      if (i < first_failure) {
        first_failure = i;
        failure = std::current_exception();
      }
    }
  };
  // One task an index: calls are coarse, and their costs differ by orders of magnitude.
  tbb::parallel_for(std::size_t{0}, count, run, tbb::simple_partitioner());
  if (failure) std::rethrow_exception(failure);
}

}  // namespace lemmata
