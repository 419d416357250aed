#include "lemmata/inputs/layout.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/cells.hpp"
#include "lemmata/inputs/separator.hpp"
#include "lemmata/inputs/spaced_names.hpp"

namespace lemmata {
namespace {

/// The cells of each line up to its last value; none for a comment.
using Rows = std::vector<Cells>;

Cells filled_cells(std::string_view line, char separator) {
  Cells cells;
  split_cells(line, separator, cells);
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

Rows split_rows(const std::vector<std::string>& lines, char separator) {
  Rows rows;
  rows.reserve(lines.size());
  for (const std::string& line : lines) {
    rows.push_back(is_comment(line) ? Cells() : filled_cells(line, separator));
  }
  return rows;
}

/// Moves the rest of a quoted cell up to the line on which it starts, which keeps the lines'
/// numbers.
void join_quoted_lines(std::vector<std::string>& lines, char separator) {
  Cells cells;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (is_comment(*line) || split_cells(*line, separator, cells)) continue;
    std::string record = *line;
    for (auto last = line + 1; last != lines.end() && last - line <= kMostLinesInACell; ++last) {
      if (!split_cells(record.append("\n").append(*last), separator, cells)) continue;
      *line = std::move(record);
      std::fill(line + 1, last + 1, "");
      break;
    }
  }
}

/// Whether the cells from `first` on count up from `start`, as the default names of pandas do.
bool counts_from(std::size_t start, const Cells& row, std::size_t first) {
  for (std::size_t i = first; i < row.size(); ++i) {
    if (row[i] != std::to_string(start + i - first)) return false;
  }
  return row.size() > first;
}

/// A row of mistyped numbers counts too, so that it is refused and not taken for a title.
bool is_data(const Cells& row, std::size_t width) {
  const auto starts_as_number = [](std::string_view cell) {
    return looks_numeric(cell.substr(0, 1)) || looks_numeric(cell.substr(0, 2));
  };
  return std::ranges::any_of(row, looks_numeric) ||
         (!row.empty() && row.size() == width && std::ranges::all_of(row, starts_as_number));
}

/// The index of the first row from `start` on that has a cell, or the number of rows.
std::size_t next_filled(const Rows& rows, std::size_t start) {
  while (start < rows.size() && rows[start].empty()) ++start;
  return start;
}

/// Where spaces divide the cells, joins the words of each line of text into the names that it would
/// give to the next row of data.
void join_spaced_names(const std::vector<std::string>& lines, Rows& rows) {
  std::optional<std::size_t> data;
  for (std::size_t i = rows.size(); i-- > 0;) {
    if (std::ranges::any_of(rows[i], looks_numeric)) {
      data = i;
    } else if (data && !rows[i].empty()) {
      rows[i] = spaced_names({lines[i], rows[i]}, {lines[*data], rows[*data]});
    }
  }
}

void take_header(const Cells& header, std::size_t index, Layout& layout) {
  layout.names.assign(header.begin(), header.end());
  layout.width = header.size();
  layout.first_row = index + 1;
}

bool is_all_quoted(std::string_view line, const Cells& cells) {
  return std::ranges::count(line, '"') >= 2 * std::ssize(cells);
}

/// R's write.table starts each row with its name in quotes, and gives that no cell in the header.
bool has_row_names(const std::vector<std::string>& lines, const Rows& rows, std::size_t header) {
  const std::size_t first = next_filled(rows, header + 1);
  return first < rows.size() && rows[first].size() == rows[header].size() + 1 &&
         lines[header].starts_with('"') && lines[first].starts_with('"') &&
         !is_all_quoted(lines[first], rows[first]);
}

/// Whether the rows from `first` on have their own numbers in `column`, from 0 or from 1.
bool are_numbered(const Rows& rows, std::size_t first, std::size_t column) {
  std::size_t number = column < rows[first].size() && rows[first][column] == "0" ? 0 : 1;
  for (std::size_t i = first; i < rows.size(); i = next_filled(rows, i + 1)) {
    if (column >= rows[i].size() || rows[i][column] != std::to_string(number++)) return false;
  }
  return true;
}

bool has_name(const Cells& cells, const NameTest& wanted) {
  return std::ranges::any_of(cells, [&wanted](std::string_view cell) {
    return !cell.empty() && !looks_numeric(cell) && (!wanted || wanted(cell));
  });
}

/// A title may hold the wanted name too, so the last such line above the numbers is the header.
bool find_named_header(const Rows& rows, const NameTest& wanted, Layout& layout) {
  const auto is_value = [](std::string_view cell) { return cell.empty() || looks_numeric(cell); };
  std::size_t widest_data = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Cells& row = rows[i];
    if (!layout.names.empty() && std::ranges::any_of(row, looks_numeric)) break;
    if (std::ranges::all_of(row, is_value)) widest_data = std::max(widest_data, row.size());
    // Under a full row of numbers, a name is a mistyped value, and the numbers are no title.
    if (row.size() > widest_data && has_name(row, wanted)) take_header(row, i, layout);
  }
  return !layout.names.empty();
}

/// NumPy's savetxt writes the header as a comment, and as it was typed, so its separator need not
/// be the rows'. It has a name for each column; a remark has not. The nearest to the rows counts.
Cells commented_header(const std::vector<std::string>& lines, const Rows& rows, char separator,
                       const NameTest& wanted) {
  const std::size_t first = next_filled(rows, 0);
  if (first == rows.size()) return {};
  Cells with_empty;
  split_cells(lines[first], separator, with_empty);
  for (std::size_t i = first; i-- > 0;) {
    std::string_view text = trimmed(lines[i]);
    if (!text.starts_with('#')) continue;
    while (text.starts_with('#')) text.remove_prefix(1);
    // Spaces would find a wanted name in too many remarks.
    for (const char mark : {',', separator, wanted ? separator : ' '}) {
      Cells cells = filled_cells(text, mark);
      // The '#' shifts the words, so their count is a better guide than their places.
      if (mark == ' ' && separator == ' ' && !cells.empty() && cells.size() != rows[first].size())
        cells = spaced_names({lines[i], cells}, {lines[first], rows[first]});
      const bool fits = cells.size() >= rows[first].size() && cells.size() <= with_empty.size();
      if (fits && has_name(cells, wanted)) return cells;
    }
  }
  return {};
}

/// Of the lines as wide as `last` and not under it, the one that tells most columns apart. The
/// others are titles, units or further levels of names, and may leave cells empty.
const Cells& fullest_header(const Rows& rows, std::size_t last) {
  const auto distinct = [](const Cells& row) {
    std::set<std::string_view> names(row.begin(), row.end());
    names.erase("");
    return names.size();
  };
  std::size_t best = last;
  for (std::size_t i = last; i-- > 0;) {
    if (rows[i].size() == rows[last].size() && distinct(rows[i]) > distinct(rows[best])) best = i;
  }
  return rows[best];
}

/// Of a table whose data seem to start at `first`, with no header, and perhaps under a title.
void refuse_if_ambiguous(const std::string& file, const Rows& rows,
                         std::optional<std::size_t> title, std::size_t first, char separator) {
  const Cells& row = rows[first];
  const auto has_point = [](std::string_view cell) { return cell.find('.') != cell.npos; };
  const bool above_floats = std::ranges::all_of(rows[next_filled(rows, first + 1)], has_point);
  if ((counts_from(0, row, 0) && row.size() > (above_floats ? 1U : 2U)) ||
      (counts_from(1, row, 0) && above_floats && row.size() > 2)) {
    throw BadInput(fmt::format(
        "{}:{}: this line could be the columns' names or a row of data. Put '#' before it if it "
        "is names, or write its first cell as {}.0 if it is data.",
        file, first + 1, row[0]));
  }
  if (!title) return;
  if (row.size() > 2 && rows[*title].size() + 1 == row.size() && are_numbered(rows, first, 0)) {
    throw BadInput(fmt::format(
        "{}:{}: this line could be a title, or the names of the columns after an index. Put '#' "
        "before a title, or save the table without its index.",
        file, *title + 1));
  }
  const auto could_be_one_number = [&has_point](const Cells& cells) {
    return cells.size() <= 2 && std::ranges::none_of(cells, has_point) &&
           (cells.size() < 2 || !cells[1].starts_with('-'));
  };
  if (separator == ',' && std::ranges::all_of(rows, could_be_one_number)) {
    throw BadInput(fmt::format(
        "{}:{}: this could be two columns under a title, or one column with decimal commas. Put "
        "'#' before a title, or write decimal points.",
        file, first + 1));
  }
}

void find_header_above_numbers(const std::string& file, const std::vector<std::string>& lines,
                               const Rows& rows, Layout& layout) {
  const auto last = std::find_if(rows.rbegin(), rows.rend(), [](auto& r) { return !r.empty(); });
  std::optional<std::size_t> above;
  std::size_t first = next_filled(rows, 0);
  for (; first < rows.size() && !is_data(rows[first], last->size());) {
    above = first;
    first = next_filled(rows, first + 1);
  }
  layout.first_row = first;
  if (first == rows.size()) {
    if (above) take_header(rows[*above], *above, layout);
    return;
  }
  const Cells& row = rows[first];
  layout.width = row.size();
  if (above && (rows[*above].size() >= row.size() || has_row_names(lines, rows, *above))) {
    return take_header(fullest_header(rows, *above), *above, layout);
  }

  const std::size_t second = next_filled(rows, first + 1);
  if (second == rows.size()) return;
  // A decimal comma needs quotes too, but digits alone have them only as names.
  const bool quoted_names = is_all_quoted(lines[first], row) &&
                            !is_all_quoted(lines[second], rows[second]) &&
                            std::ranges::all_of(row, [](std::string_view cell) {
                              return cell.find_first_not_of("0123456789") == cell.npos;
                            });
  if (quoted_names || (row[0].empty() && counts_from(0, row, 1) && !rows[second][0].empty())) {
    return take_header(row, first, layout);
  }
  refuse_if_ambiguous(file, rows, above, first, layout.separator);
}

/// Columns without a name are left out of a matrix, as an index. A title in the last cell of its
/// row must not do that to data.
void refuse_title_as_header(const std::string& file, const Rows& rows, const Layout& layout) {
  const std::size_t first = next_filled(rows, layout.first_row);
  const std::ptrdiff_t unnamed = std::ranges::count(layout.names, "");
  if (unnamed == 0 || unnamed + 1 != std::ssize(layout.names) || first == rows.size()) return;
  const std::string_view cell = rows[first][0];
  if (!looks_numeric(cell) || (unnamed == 1 && cell.find_first_not_of("0123456789") == cell.npos))
    return;
  throw BadInput(fmt::format(
      "{}:{}: this line could be a title, or the name of one column after an index. Put '#' "
      "before a title, or save the table without its index.",
      file, layout.first_row));
}

bool shows_decimal_mark(const Rows& rows, char mark, char other) {
  return std::ranges::any_of(rows, [=](const Cells& row) {
    return std::ranges::any_of(row, [=](std::string_view cell) {
      return looks_numeric(cell) && std::ranges::count(cell, mark) == 1 &&
             cell.find(other) == cell.npos && !could_group_thousands(cell, mark);
    });
  });
}

/// As 1.024 in a column with 512 or 1.048.576, or 1.600 in one with 8, which decimals seldom are.
/// A column that has 1600 groups nothing.
bool shows_grouping_point(const Rows& rows, std::size_t column) {
  std::size_t whole_digits = 0;
  bool has_point = false;
  bool is_padded = false;
  bool has_millions = false;
  for (const Cells& row : rows) {
    if (column >= row.size() || !looks_numeric(row[column])) continue;
    const std::string_view cell = row[column];
    if (std::ranges::count(cell, '.') > 1 && without_thousands(std::string(cell)) != cell) {
      has_millions = true;
      continue;
    }
    if (cell != "0" && cell.find_first_not_of("0123456789") == cell.npos)
      whole_digits = std::max(whole_digits, cell.size());
    if (!could_group_thousands(cell, '.')) continue;
    has_point = true;
    is_padded |= cell.ends_with('0');
  }
  return has_point && whole_digits <= 3 && (has_millions || whole_digits >= (is_padded ? 1U : 3U));
}

std::size_t counting_columns(const Rows& rows) {
  constexpr std::ptrdiff_t kLeastRows = 8;  // Fewer may count by chance.
  if (std::ssize(rows) - std::ranges::count_if(rows, &Cells::empty) < kLeastRows) return 0;
  std::size_t count = 0;
  while (are_numbered(rows, next_filled(rows, 0), count)) ++count;
  return count;
}

}  // namespace

Layout find_layout(const std::string& file, std::vector<std::string>& lines,
                   const NameTest& wanted) {
  Layout layout{.separator = find_separator(lines)};
  join_quoted_lines(lines, layout.separator);
  Rows rows = split_rows(lines, layout.separator);
  if (layout.separator == ' ') join_spaced_names(lines, rows);
  const Cells commented = commented_header(lines, rows, layout.separator, wanted);
  const Cells any =
      commented.empty() ? commented_header(lines, rows, layout.separator, {}) : commented;
  layout.commented_names.assign(any.begin(), any.end());
  if (wanted && !find_named_header(rows, wanted, layout) && !commented.empty()) {
    take_header(commented, next_filled(rows, 0) - 1, layout);
  }
  if (layout.names.empty()) find_header_above_numbers(file, lines, rows, layout);
  if (!layout.names.empty() && has_row_names(lines, rows, layout.first_row - 1)) {
    layout.names.emplace(layout.names.begin());
    ++layout.width;
  }
  if (!wanted) refuse_title_as_header(file, rows, layout);
  while (layout.width == 1 && layout.first_row > 0 &&
         lines[layout.first_row - 1] == kQuotedEmptyCell)
    --layout.first_row;
  rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(layout.first_row));
  layout.decimal_comma = shows_decimal_mark(rows, ',', '.');
  layout.decimal_point = shows_decimal_mark(rows, '.', ',');
  for (std::size_t column = 0; column < layout.width && !layout.decimal_point; ++column)
    layout.grouping_point |= shows_grouping_point(rows, column);
  if (layout.decimal_comma || layout.decimal_point)
    layout.counting_columns = counting_columns(rows);
  return layout;
}

}  // namespace lemmata
