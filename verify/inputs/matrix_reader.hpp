#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "lemmata/inputs/npy.hpp"
#include "lemmata/inputs/table.hpp"

namespace lemmata {

/// The rows of a numeric table or a .npy file, some at a time. A table may have a header, and its
/// leading columns are left out if the header gives them no name, as with pandas' and R's index.
class MatrixReader {
 public:
  /// If the header names the columns of `order`, they come in that order; see column_order.
  explicit MatrixReader(const std::filesystem::path& path,
                        const std::vector<std::string>& order = {});

  [[nodiscard]] std::size_t cols() const;
  /// Folded. Empty if there is no header, not even as a comment.
  [[nodiscard]] std::vector<std::string> names() const;
  /// Whether the first column that is kept looks like an index all the same.
  [[nodiscard]] bool starts_with_row_numbers() const;

  /// Fills `values` with as many whole rows as fit or are left, and returns their number. T is
  /// Rational, or double for the nearest to each value. Throws BadInput at a cell that is empty or
  /// is not a finite number.
  template <class T>
  std::size_t read(std::span<T> values);

  /// The last column of the index, in the rows that were last read. Empty if there is no index.
  [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }

 private:
  std::optional<NpyFile> array_;
  std::optional<Table> table_;
  std::vector<std::size_t> columns_;  ///< Of the table.
  std::vector<std::string> labels_;
};

}  // namespace lemmata
