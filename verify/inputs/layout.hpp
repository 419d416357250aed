#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace lemmata {

inline constexpr int kMostLinesInACell = 100;
/// A missing value in a table of one column, as pandas writes it.
inline constexpr std::string_view kQuotedEmptyCell = "\"\"";

/// How a table is written, as its first lines show.
struct Layout {
  char separator = ',';
  std::vector<std::string> names;  ///< Empty if there is no header.
  std::size_t width = 0;           ///< Up to the last named column, or the first row's last value.
  std::size_t first_row = 0;       ///< The index of the line at which the data start.
  bool decimal_comma = false;      ///< Some cell's comma can only be a decimal mark.
  bool decimal_point = false;      ///< Some cell's point can only be one.
  bool grouping_point = false;     ///< Some column looks as if points group its thousands.
  /// A comment above the table that has a cell for each column. It may be a mere remark.
  std::vector<std::string> commented_names;
  /// How many leading columns number the rows in whole numbers, in a table that has decimals.
  std::size_t counting_columns = 0;
};

/// Recognises the name of a column that the reader wants.
using NameTest = std::function<bool(std::string_view)>;

/// The header is the last line above the data with a name that passes `wanted`, which may be empty;
/// failing that, the line of text above the first numbers. What stands above it is a title. Throws
/// BadInput, naming `file`, if the lines can be read in two ways. Lines that share a quoted cell
/// are joined.
Layout find_layout(const std::string& file, std::vector<std::string>& lines,
                   const NameTest& wanted);

}  // namespace lemmata
