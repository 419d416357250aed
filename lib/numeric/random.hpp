#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace lemmata {

/// The top 53 bits of `word` as a fraction in [0, 1).
inline double to_fraction(std::uint64_t word) { return static_cast<double>(word >> 11) * 0x1p-53; }

/// `word` scaled to an integer in [0, count). It rises with `word`; the bias is under count/2^64.
inline std::uint64_t to_index(std::uint64_t word, std::uint64_t count) {
  return static_cast<std::uint64_t>((static_cast<__uint128_t>(word) * count) >> 64);
}

/// A counter-based random stream (Threefry-2x64, 20 rounds).
///
/// A fork depends on the stream's name alone, never on how much has been drawn, so work can be
/// spread over threads in any way. Words are the same on every machine; normal deviates may differ
/// in the last bits between processors with and without fused multiply-add. Every draw is a
/// double, so that both tiers can be given the same one.
class Stream {
 public:
  explicit Stream(std::uint64_t seed) : key_{seed, 0} {}

  [[nodiscard]] Stream fork(std::uint64_t number) const;
  [[nodiscard]] Stream fork(std::string_view label) const;

  std::uint64_t word() {
    if (words_left_ == 0) refill_words();
    return words_[kBatch - words_left_--];
  }

  /// Uniform on [0, 1).
  double uniform() { return to_fraction(word()); }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }

  /// Uniform on 0, ..., count − 1.
  int below(int count) { return static_cast<int>(to_index(word(), count)); }

  /// Standard normal, by Box–Muller. The size is at most 8.6.
  double normal() {
    if (normals_left_ == 0) refill_normals();
    return normals_[kBatch - normals_left_--];
  }

  /// The same values as one call of normal() for each entry, sooner.
  void fill_normal(std::span<double> values);

 private:
  using Key = std::array<std::uint64_t, 2>;
  static constexpr std::size_t kBatch = 64;

  explicit Stream(const Key& key) : key_(key) {}
  void refill_words();
  void refill_normals();

  Key key_;
  std::uint64_t counter_ = 0;
  std::size_t words_left_ = 0;
  std::size_t normals_left_ = 0;
  std::array<std::uint64_t, kBatch> words_{};
  std::array<double, kBatch> normals_{};
};

}  // namespace lemmata
