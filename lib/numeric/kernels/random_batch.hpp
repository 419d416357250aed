#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace lemmata::kernels {

inline constexpr std::size_t kRandomBatch = 64;

/// Threefry-2x64-20 on the 32 counters (first, 0), (first + 1, 0), ...: the first word of every
/// block, then the second of every block.
void random_words(const std::array<std::uint64_t, 2>& key, std::uint64_t first, std::uint64_t* out);

/// The same blocks, each turned into two standard normal deviates by Box–Muller.
void random_normals(const std::array<std::uint64_t, 2>& key, std::uint64_t first, double* out);

inline constexpr std::size_t kSingleBatches = 8;

/// kSingleBatches such batches in a row, each block turned into four deviates by Box–Muller in
/// single precision: 2·kRandomBatch values for each batch.
void single_precision_normals(const std::array<std::uint64_t, 2>& key, std::uint64_t first,
                              double* out);

}  // namespace lemmata::kernels
