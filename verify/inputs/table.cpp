#include "lemmata/inputs/table.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "lemmata/inputs/abridged.hpp"
#include "lemmata/inputs/file.hpp"

namespace lemmata {
namespace {

constexpr std::size_t kHeadLines = 1000;
constexpr std::size_t kHeadBytes = 1 << 17;
constexpr std::size_t kLeastHeadLines = 16;
constexpr std::size_t kMostHeadLines = 100'000;  ///< With those that are passed over.

std::errc read_double(std::string_view text, double& value) {
  // Steps and seeds are whole numbers, which are far quicker to read as such.
  std::uint32_t whole = 0;
  if (const auto [end, error] = std::from_chars(text.begin(), text.end(), whole);
      error == std::errc() && end == text.end()) {
    value = whole;
    return error;
  }
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return end == text.data() + text.size() && std::isfinite(value) ? error
                                                                  : std::errc::invalid_argument;
}

/// Spreadsheets separate with semicolons where the comma is the decimal mark.
bool points_may_group(const Layout& layout) {
  return layout.decimal_comma ||
         ((layout.separator == ';' || layout.grouping_point) && !layout.decimal_point);
}

}  // namespace

Table::Table(const std::filesystem::path& path, const NameTest& wanted, const NameTest& needed)
    : file_(input_name(path)), lines_(path) {
  std::size_t bytes = 0;
  for (std::size_t count = 0;
       count < kLeastHeadLines || (count < kHeadLines && bytes < kHeadBytes);) {
    const std::optional<std::string_view> line = lines_.next();
    if (!line) break;
    head_.emplace_back(*line);
    if (head_.size() == kMostHeadLines) break;
    if (line->empty() || is_comment(*line)) continue;
    bytes += line->size();
    ++count;
  }
  if (JsonRows::is_json(file_, head_)) {
    const JsonRows& json = json_.emplace(
        file_, [this] { return next_line(); }, needed);
    layout_ = {.names = json.names(), .width = json.width(), .decimal_point = true};
  } else {
    layout_ = find_layout(file_, head_, wanted);
    lines_read_ = layout_.first_row;
    has_doubled_tabs_ = layout_.separator == '\t' &&
                        std::ranges::count(std::span(names()).subspan(index_columns()), "") > 0;
  }
  if (layout_.width == 0) throw BadInput(fmt::format("{}: the file is empty of data.", file_));
}

std::size_t Table::index_columns() const {
  std::size_t count = 0;
  while (count + 1 < names().size() && (names()[count].empty() || names()[count] == "Unnamed: 0"))
    ++count;
  return count;
}

std::optional<std::string_view> Table::next_line() {
  if (lines_read_++ < head_.size()) return head_[lines_read_ - 1];
  return lines_.next();
}

void Table::split_record(std::string_view line) {
  if (split_cells(line, layout_.separator, cells_)) return;
  record_ = line;
  for (int count = 0; count < kMostLinesInACell; ++count) {
    const std::optional<std::string_view> more = next_line();
    if (!more) break;
    record_.append("\n").append(*more);
    if (split_cells(record_, layout_.separator, cells_)) return;
  }
  throw BadInput(fmt::format("{}:{}: a quote is opened and never closed.", file_, line_));
}

BadInput row_of_totals(const std::string& file, std::int64_t line) {
  return BadInput{fmt::format(
      "{}:{}: this is a row of totals, not of data. Remove it, or put '#' before it.", file, line)};
}

// Among labels, "total" may name a series of its own. It does if it has more than one row.
void Table::note_summary() {
  const std::string_view first = *std::ranges::find_if_not(cells_, &std::string_view::empty);
  if (rows_ == 0) starts_with_number_ = looks_numeric(first);
  if (!names_a_summary(first)) return;
  if (starts_with_number_) throw row_of_totals(file_, line_);
  const auto [entry, is_new] = summaries_.emplace(folded(first), line_);
  if (!is_new) entry->second.reset();
}

/// `gap` is the line of an empty row above the present one, or 0.
void Table::note_gap(std::int64_t gap) {
  if (first_gap_ == 0) first_gap_ = gap;
  has_adjacent_rows_ |=
      gap == 0 && (rows_ > 0 || (!names().empty() && lines_read_ == layout_.first_row + 1));
  if (!refuses_gaps_ || first_gap_ == 0 || !has_adjacent_rows_) return;
  throw BadInput(fmt::format(
      "{}:{}: this empty row could be missing values or mere spacing, and the rows are counted. "
      "Remove it if it is spacing. If not, fill it in, or for rate give a column of x.",
      file_, first_gap_));
}

/// Files that were joined may each bring a header in a comment.
void Table::refuse_reordering(std::string_view comment) const {
  const std::vector<std::string>& header = names().empty() ? layout_.commented_names : names();
  comment.remove_prefix(std::min(comment.find_first_not_of("# \t"), comment.size()));
  const auto same = [](std::string_view a, std::string_view b) { return folded(a) == folded(b); };
  Cells cells;
  for (const char mark : {',', layout_.separator, ' '}) {
    if (!split_cells(comment, mark, cells) || cells.size() != header.size()) continue;
    std::vector<std::string> later(cells.begin(), cells.end());
    if (std::ranges::equal(later, header, same) ||
        !std::ranges::is_permutation(later, header, same))
      continue;
    throw BadInput(fmt::format(
        "{}:{}: this comment names the columns in another order than the header. Give all the "
        "rows one order, or remove the comment if they have it.",
        file_, lines_read_));
  }
}

/// Tabs that only align the columns leave a value for each name, but not under it.
void Table::refuse_aligning_tabs() const {
  if (!has_doubled_tabs_) return;
  std::optional<std::size_t> stray;
  std::ptrdiff_t surplus = 0;
  for (std::size_t column = index_columns(); column < width(); ++column) {
    if (names()[column].empty() == cells_[column].empty()) continue;
    surplus += names()[column].empty() ? 1 : -1;
    if (!stray && names()[column].empty()) stray = column;
  }
  if (!stray || surplus != 0) return;
  throw bad_cell(*stray,
                 "has no name above it, while a name has no value. If tabs align the columns, "
                 "leave just one between each two. If not, name every column.");
}

/// What a row that cannot be read may be instead, as a sentence after a space; or nothing.
std::string_view Table::advice() const {
  if (json_ || std::ranges::all_of(cells_, &std::string_view::empty)) return "";
  const auto is_text = [](std::string_view cell) { return !cell.empty() && !looks_numeric(cell); };
  const bool all_text = std::ranges::none_of(cells_, looks_numeric);
  if (rows_ > 1) return all_text ? " If this row is a note, put '#' before it." : "";
  if (!names().empty() && cells_.size() == width() + 1 && !cells_.back().empty()) {
    return " If the rows start with an index, give it a name in the header.";
  }
  if (std::ranges::none_of(cells_, is_text)) return "";
  if (names().empty()) return " If this row is a title or holds names, put '#' before it.";
  return all_text ? " If this row holds units, put '#' before it." : "";
}

/// `filled` counts the cells up to the last value.
void Table::fit_to_width(std::size_t filled) {
  if (cells_.size() == short_width_) cells_.resize(std::max(short_width_, width()));
  if (filled <= width() && cells_.size() >= width()) return refuse_aligning_tabs();
  const bool extra = filled > width();
  throw BadInput(fmt::format("{}:{}: the row has {} cells, but {} has {}.{}{}", file_, line_,
                             extra ? filled : cells_.size(),
                             names().empty() ? "the first row" : "the header", width(),
                             extra && layout_.separator == ','
                                 ? " Two rows may have run together, or a cell may hold a comma."
                                 : "",
                             advice()));
}

bool Table::next() {
  if (json_) {
    line_ = json_->next([this] { return next_line(); }, cells_).value_or(0);
    return line_ > 0;
  }
  std::int64_t gap = 0;
  while (const std::optional<std::string_view> line = next_line()) {
    if (is_comment(*line)) {
      if (rows_ > 0) refuse_reordering(*line);
      gap = 0;
      continue;
    }
    line_ = static_cast<std::int64_t>(lines_read_);
    split_record(*line);
    std::size_t filled = cells_.size();
    while (filled > 0 && cells_[filled - 1].empty()) --filled;
    if (filled == 0) {
      if (width() == 1 && trimmed(*line) == kQuotedEmptyCell) return true;
      if (gap == 0 && cells_.size() >= width() && (rows_ > 0 || width() > 1)) gap = line_;
      continue;
    }
    note_gap(gap);
    note_summary();
    ++rows_;
    fit_to_width(filled);
    return true;
  }
  for (const auto& [label, line] : summaries_) {
    if (line && rows_ > 1) throw row_of_totals(file_, *line);
  }
  return false;
}

std::string Table::plain_number(std::size_t column) const {
  std::string cell(text(column));
  if (cell.empty()) throw bad_cell(column, "is empty, where a number is needed.");
  if (cell.starts_with("−")) cell.replace(0, std::string_view("−").size(), "-");
  if (cell.starts_with('+') && !cell.starts_with("+-")) cell.erase(0, 1);
  cell = without_thousands(std::move(cell));
  const auto marks = std::ranges::count(cell, ',') + std::ranges::count(cell, '.');
  const bool only_commas = layout_.decimal_comma && !layout_.decimal_point;
  if (marks > 1 && looks_numeric(cell)) {
    throw bad_cell(column, "has too many points or commas to be a number.");
  }
  if ((could_group_thousands(cell, ',') && !only_commas) ||
      (could_group_thousands(cell, '.') && points_may_group(layout_))) {
    throw bad_cell(column,
                   "is ambiguous: its mark could be a decimal one or group thousands. Leave out "
                   "the thousands separators, or write decimals with a point and a fourth digit.");
  }
  std::ranges::replace(cell, ',', '.');
  if (const std::size_t mark = cell.find_first_of("dD"); mark != cell.npos && looks_numeric(cell))
    cell[mark] = 'e';
  return cell;
}

double Table::number(std::size_t column) const {
  double value = 0;
  if (!points_may_group(layout_) && read_double(text(column), value) == std::errc()) return value;
  value = 0;
  const std::errc error = read_double(plain_number(column), value);
  if (error == std::errc()) return value;
  throw bad_cell(column, error == std::errc::result_out_of_range
                             ? "is outside the range of double precision."
                             : "is not a finite number.");
}

BadInput Table::bad_cell(std::size_t column, std::string_view complaint) const {
  const bool named = !names().empty() && !names()[column].empty();
  return BadInput{fmt::format(
      "{}:{}: {} in column {} {}{}", file_, line_,
      text(column).empty() ? "the cell" : fmt::format("'{}'", abridged(text(column), 60)),
      named ? fmt::format("'{}'", names()[column]) : std::to_string(column + 1), complaint,
      advice())};
}

}  // namespace lemmata
