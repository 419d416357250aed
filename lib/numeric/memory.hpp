#pragma once

#include <malloc.h>

namespace lemmata {

/// Has the allocator keep freed blocks of up to 32 MiB for the rest of the process. By default it
/// hands them back to the system, and a loop that makes its batches afresh then spends a sixth of
/// its time in page faults.
inline void keep_freed_memory() {
  constexpr int kMebibyte = 1 << 20;
  mallopt(M_MMAP_THRESHOLD, 32 * kMebibyte);
  mallopt(M_TRIM_THRESHOLD, 256 * kMebibyte);
}

}  // namespace lemmata
