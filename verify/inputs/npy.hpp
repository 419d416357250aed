#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <vector>

namespace lemmata {

/// A NumPy array of floats, integers or booleans, in either byte order and either layout, read
/// some rows at a time. A vector is one column. Throws BadInput for any other file.
class NpyFile {
 public:
  explicit NpyFile(const std::filesystem::path& path);

  /// By its name.
  static bool is_npy(const std::filesystem::path& path);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t cols() const { return cols_; }

  /// Fills `values` with as many whole rows as fit or are left, and returns their number. T is
  /// double (the nearest, which is exact for all but integers past 2^53) or Rational. Throws
  /// BadInput at a NaN or an infinity.
  template <class T>
  std::size_t read(std::span<T> values);

 private:
  void read_header();
  void fetch(std::size_t count);
  template <class Stored, class T>
  void convert(std::size_t count, std::span<T> values) const;

  std::string name_;
  std::ifstream file_;
  std::string type_;  ///< As "f8".
  std::size_t item_size_ = 0;
  bool swapped_ = false;
  bool by_columns_ = false;
  std::size_t rows_ = 1;
  std::size_t cols_ = 1;
  std::size_t data_start_ = 0;
  std::size_t next_row_ = 0;
  std::vector<char> bytes_;
};

}  // namespace lemmata
