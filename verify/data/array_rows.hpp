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
  /// A label seldom changes from row to row, so the last one of each column is kept.
  [[nodiscard]] std::string_view text(std::size_t column) const {
    if (labels_.size() <= column) labels_.resize(column + 1);
    auto& [value, label] = labels_[column];
    if (label.empty() || value != number(column)) {
      value = number(column);
      label = fmt::to_string(value);
    }
    return label;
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
  mutable std::vector<std::pair<double, std::string>> labels_;
  std::size_t rows_ = 0;
  std::size_t row_ = 0;
  std::int64_t line_ = 0;
};

}  // namespace lemmata::data
