#include "lemmata/engine/run/alignment.hpp"

#include <cstdio>
#include <cstdlib>

#include <Eigen/Core>

#include "lemmata/reports/results.hpp"

namespace lemmata {

bool require_library_alignment(int bytes) noexcept {
  if (bytes == EIGEN_DEFAULT_ALIGN_BYTES) return true;
  std::fprintf(stderr,
               "Eigen aligns to %d bytes in a file of claims, and to %d in Lemmata. Compile both "
               "with the same -march and -mavx flags.\n",
               bytes, EIGEN_DEFAULT_ALIGN_BYTES);
  std::_Exit(static_cast<int>(ExitStatus::kBadInput));
}

}  // namespace lemmata
