#include "lemmata/numeric/random.hpp"

#include <algorithm>

#include <Random123/threefry.h>

#include "lemmata/numeric/kernels/random_batch.hpp"

namespace lemmata {
namespace {

// The second counter word keeps the uses of one key apart. Draws have 0 there.
enum Use : std::uint64_t { kNumberedFork = 1, kLabelledFork = 2 };

std::array<std::uint64_t, 2> derive(const std::array<std::uint64_t, 2>& key, std::uint64_t value,
                                    Use use) {
  const auto block = r123::Threefry2x64()({{value, use}}, {{key[0], key[1]}});
  return {block[0], block[1]};
}

}  // namespace

Stream Stream::fork(std::uint64_t number) const {
  return Stream(derive(key_, number, kNumberedFork));
}

Stream Stream::fork(std::string_view label) const {
  Key key = derive(key_, label.size(), kLabelledFork);
  for (const unsigned char letter : label) key = derive(key, letter, kLabelledFork);
  return Stream(key);
}

void Stream::refill_words() {
  static_assert(kBatch == kernels::kRandomBatch);
  kernels::random_words(key_, counter_, words_.data());
  counter_ += kBatch / 2;
  words_left_ = kBatch;
}

void Stream::refill_normals() {
  kernels::random_normals(key_, counter_, normals_.data());
  counter_ += kBatch / 2;
  normals_left_ = kBatch;
}

void Stream::fill_normal(std::span<double> values) {
  while (!values.empty()) {
    if (normals_left_ == 0) refill_normals();
    const std::size_t count = std::min(values.size(), normals_left_);
    std::copy_n(normals_.end() - normals_left_, count, values.begin());
    normals_left_ -= count;
    values = values.subspan(count);
  }
}

}  // namespace lemmata
