#pragma once

#include <fmt/format.h>

#include "lemmata/inputs/npy.hpp"

namespace lemmata::data {

/// A .npy file seen as a Table with no header.
class ArrayRows {
 public:
  explicit ArrayRows(const std::string& file)
      : array_(file), block_(std::max(kEntriesAtATime, array_.cols())) {}

  [[nodiscard]] static std::vector<std::string> names() { return {}; }
  [[nodiscard]] std::size_t width() const { return array_.cols(); }
  [[nodiscard]] std::int64_t line() const { return line_; }
  [[nodiscard]] double number(std::size_t column) const { return block_[row_ * width() + column]; }
  [[nodiscard]] std::string text(std::size_t column) const {
    return fmt::to_string(number(column));
  }

  bool next() {
    ++line_;
    if (++row_ < rows_) return true;
    row_ = 0;
    rows_ = array_.read<double>(block_);
    return rows_ > 0;
  }

 private:
  static constexpr std::size_t kEntriesAtATime = 1 << 16;

  NpyFile array_;
  std::vector<double> block_;
  std::size_t rows_ = 0;
  std::size_t row_ = 0;
  std::int64_t line_ = 0;
};

}  // namespace lemmata::data
