#include "lemmata/inputs/table.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

namespace lemmata {
namespace {

constexpr std::size_t kHeadLines = 1000;
constexpr std::size_t kHeadBytes = 1 << 17;
constexpr std::size_t kLeastHeadLines = 16;
constexpr int kMostLinesInACell = 100;

std::errc read_double(std::string_view text, double& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return end == text.data() + text.size() && std::isfinite(value) ? error
                                                                  : std::errc::invalid_argument;
}

}  // namespace

Table::Table(const std::filesystem::path& path, const NameTest& wanted)
    : file_(path.string()), lines_(path) {
  std::size_t bytes = 0;
  for (std::size_t count = 0;
       count < kLeastHeadLines || (count < kHeadLines && bytes < kHeadBytes);) {
    const std::optional<std::string_view> line = lines_.next();
    if (!line) break;
    head_.emplace_back(*line);
    if (line->empty() || is_comment(*line)) continue;
    bytes += line->size();
    ++count;
  }
  layout_ = find_layout(file_, head_, wanted);
  lines_read_ = layout_.first_row;
  if (layout_.width == 0) throw BadInput(fmt::format("{}: the file is empty of data.", file_));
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

void Table::refuse_totals() {
  const std::string_view first = cells_.front();
  if (!starts_with_number_) starts_with_number_ = looks_numeric(first);
  if (*starts_with_number_ && (first.starts_with('T') || first.starts_with('t')) &&
      folded(first).starts_with("total")) {
    throw BadInput(
        fmt::format("{}:{}: this is a row of totals, not of data. Remove it, or put '#' before it.",
                    file_, line_));
  }
}

bool Table::next() {
  while (const std::optional<std::string_view> line = next_line()) {
    if (is_comment(*line)) continue;
    line_ = static_cast<std::int64_t>(lines_read_);
    split_record(*line);
    std::size_t filled = cells_.size();
    while (filled > 0 && cells_[filled - 1].empty()) --filled;
    if (filled == 0) continue;
    refuse_totals();
    if (filled <= width() && cells_.size() >= width()) return true;
    const bool extra = filled > width();
    throw BadInput(fmt::format("{}:{}: the row has {} cells, but {} has {}.{}", file_, line_,
                               extra ? filled : cells_.size(),
                               names().empty() ? "the first row" : "the header", width(),
                               extra && layout_.separator == ','
                                   ? " Two rows may have run together, or a cell may hold a comma."
                                   : ""));
  }
  return false;
}

std::string Table::plain_number(std::size_t column) const {
  std::string cell(text(column));
  if (cell.empty()) throw bad_cell(column, "is empty, where a number is needed.");
  if (cell.starts_with("−")) cell.replace(0, std::string_view("−").size(), "-");
  if (cell.starts_with('+') && !cell.starts_with("+-")) cell.erase(0, 1);
  const auto marks = std::ranges::count(cell, ',') + std::ranges::count(cell, '.');
  const bool only_commas = layout_.decimal_comma && !layout_.decimal_point;
  if (marks > 1 && looks_numeric(cell)) {
    throw bad_cell(column, "is not a plain number. Save it without thousands separators.");
  }
  if ((could_group_thousands(cell, ',') && !only_commas) ||
      (could_group_thousands(cell, '.') && layout_.decimal_comma)) {
    throw bad_cell(column,
                   "is ambiguous: its mark could be a decimal one or group thousands. Save the "
                   "file with decimal points and no thousands separators.");
  }
  std::ranges::replace(cell, ',', '.');
  return cell;
}

double Table::number(std::size_t column) const {
  double value = 0;
  if (!layout_.decimal_comma && read_double(text(column), value) == std::errc()) return value;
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
      "{}:{}: {} in column {} {}", file_, line_,
      text(column).empty() ? "the cell" : fmt::format("'{:.60}'", text(column)),
      named ? fmt::format("'{}'", names()[column]) : std::to_string(column + 1), complaint)};
}

}  // namespace lemmata
