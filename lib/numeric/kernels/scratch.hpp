#pragma once

#include <cstddef>
#include <new>

#include <hwy/aligned_allocator.h>

namespace lemmata::kernels {

/// Aligned working memory that only grows. Kept thread_local by a kernel, it spares each call the
/// page faults of a fresh allocation, which cost more than a small product does.
class Scratch {
 public:
  double* at_least(std::size_t count) {
    if (count > size_) {
      memory_ = hwy::AllocateAligned<double>(count);
      if (!memory_) throw std::bad_alloc();
      size_ = count;
    }
    return memory_.get();
  }

 private:
  hwy::AlignedFreeUniquePtr<double[]> memory_;  // NOLINT(modernize-avoid-c-arrays)
  std::size_t size_ = 0;
};

}  // namespace lemmata::kernels
