#include "lemmata/numeric/noise.hpp"

#include "lemmata/numeric/kernels/random_batch.hpp"

namespace lemmata {

void Noise::refill(std::size_t count) {
  constexpr std::size_t kBatch = 2 * kernels::kRandomBatch;
  constexpr std::size_t kFewestBatches = 8;
  buffer_.resize(kBatch * max(kFewestBatches, (count + kBatch - 1) / kBatch));
  for (std::size_t i = 0; i < buffer_.size(); i += kBatch) {
    kernels::single_precision_normals(key_, counter_, &buffer_[i]);
    counter_ += kernels::kRandomBatch / 2;
  }
  used_ = 0;
}

}  // namespace lemmata
