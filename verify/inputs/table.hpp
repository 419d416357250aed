#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/cells.hpp"
#include "lemmata/inputs/json_rows.hpp"
#include "lemmata/inputs/layout.hpp"
#include "lemmata/inputs/lines.hpp"

namespace lemmata {

/// A table of text or JSON as people save it, read one row at a time. docs/data.md lists the forms.
///
/// Comments, empty rows and titles above the header are passed over. Every other row is returned
/// or refused with BadInput, which names the file, the line and the cause.
class Table {
 public:
  /// `wanted` helps to tell the header from a title; see find_layout. For `needed`, see JsonRows.
  explicit Table(const std::filesystem::path& path, const NameTest& wanted = {},
                 const NameTest& needed = {});

  /// As messages name it.
  [[nodiscard]] const std::string& file() const { return file_; }

  /// Empty if there is no header.
  [[nodiscard]] const std::vector<std::string>& names() const { return layout_.names; }
  [[nodiscard]] std::size_t width() const { return layout_.width; }
  /// How many leading columns the header leaves unnamed, as with pandas' and R's index.
  [[nodiscard]] std::size_t index_columns() const;
  [[nodiscard]] const Layout& layout() const { return layout_; }

  /// From now on a row may end after `count` cells; the rest are then empty.
  void allow_rows_of(std::size_t count) { short_width_ = count; }

  /// For a reader that counts rows. From now on, an empty row among the data is refused if it is
  /// how a row of missing values would be written, unless all the rows are spaced so.
  void refuse_gaps() { refuses_gaps_ = true; }

  /// Moves to the next row; false at the end.
  bool next();

  [[nodiscard]] std::int64_t line() const { return line_; }
  [[nodiscard]] std::string_view text(std::size_t column) const { return cells_[column]; }

  /// The double nearest to the cell's value. Refuses anything but a finite number in its range.
  [[nodiscard]] double number(std::size_t column) const;

  /// The cell with a decimal point and a plain sign, as in "-1.5e3", if it is a number at all.
  [[nodiscard]] std::string plain_number(std::size_t column) const;

  /// As "loss.csv:7: 'abc' in column 'loss' " followed by `complaint`.
  [[nodiscard]] BadInput bad_cell(std::size_t column, std::string_view complaint) const;

 private:
  std::optional<std::string_view> next_line();
  void split_record(std::string_view line);
  void fit_to_width(std::size_t filled);
  void note_summary();
  void note_gap(std::int64_t gap);
  void refuse_reordering(std::string_view comment) const;
  void refuse_aligning_tabs() const;
  [[nodiscard]] std::string_view advice() const;

  std::string file_;
  Lines lines_;
  std::vector<std::string> head_;  ///< The lines that showed the layout.
  Layout layout_;
  std::optional<JsonRows> json_;
  std::size_t lines_read_ = 0;
  std::int64_t line_ = 0;
  std::string record_;  ///< A row whose quotes hold line breaks.
  Cells cells_;
  std::size_t short_width_ = 0;
  bool has_doubled_tabs_ = false;  ///< Between two names of the header.
  bool refuses_gaps_ = false;
  bool has_adjacent_rows_ = false;
  std::int64_t first_gap_ = 0;  ///< Its line, or 0.
  std::int64_t rows_ = 0;
  bool starts_with_number_ = false;  ///< Of the first row.
  /// The labels that look like those of totals, each with its line if it has only one.
  std::map<std::string, std::optional<std::int64_t>> summaries_;
};

/// The refusal of a row that sums up others.
BadInput row_of_totals(const std::string& file, std::int64_t line);

}  // namespace lemmata
