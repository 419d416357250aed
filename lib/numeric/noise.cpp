#include "lemmata/numeric/noise.hpp"

#include "lemmata/numeric/kernels/random_batch.hpp"

namespace lemmata {

void Noise::refill(std::size_t count) {
  constexpr std::size_t kBatch = 2 * kernels::kRandomBatch * kernels::kSingleBatches;
  buffer_.resize((count + kBatch - 1) / kBatch * kBatch);
  for (std::size_t i = 0; i < buffer_.size(); i += kBatch) {
    kernels::single_precision_normals(key_, counter_, &buffer_[i]);
    counter_ += kBatch / 4;
  }
  used_ = 0;
}

}  // namespace lemmata
