#pragma once

#include <filesystem>
#include <vector>

#include "lemmata/certify/rational.hpp"

namespace lemmata {

struct ExactMatrix {
  std::size_t rows = 0;
  std::size_t cols = 0;
  std::vector<Rational> entries;  ///< Row after row.

  const Rational& operator()(std::size_t row, std::size_t col) const {
    return entries[row * cols + col];
  }
};

/// The whole of a numeric table or .npy file, with decimals exactly as written. A NumPy vector is
/// one column. Throws BadInput if the file is empty or malformed, or has over 4,194,304 entries.
ExactMatrix load_matrix(const std::filesystem::path& path);

}  // namespace lemmata
