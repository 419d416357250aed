#include "lemmata/inputs/separator.hpp"

#include <algorithm>

#include "lemmata/inputs/cells.hpp"

namespace lemmata {
namespace {

/// The numbers on the lines that `separator` divides, then whether there are any: more is likelier.
std::pair<std::ptrdiff_t, bool> merit_of(char separator, const std::vector<std::string>& lines) {
  std::pair<std::ptrdiff_t, bool> merit;
  Cells cells;
  for (const std::string& line : lines) {
    if (is_comment(line) || !split_cells(line, separator, cells) || cells.size() < 2) continue;
    merit.first += std::ranges::count_if(cells, looks_numeric);
    merit.second = true;
  }
  return merit;
}

/// Whether `separator` alone divides a line of names into as many cells as the row of data.
bool fits_a_header(char separator, std::string_view row, const std::vector<std::string>& lines) {
  Cells cells;
  if (!split_cells(row, separator, cells) || cells.size() < 2 ||
      std::ranges::none_of(cells, looks_numeric)) {
    return false;
  }
  const std::size_t width = cells.size();
  std::string rivals = ",;|";
  std::erase(rivals, separator);
  return std::ranges::any_of(lines, [&](const std::string& line) {
    return !trimmed(line).empty() && line.find_first_of(rivals) == std::string::npos &&
           split_cells(line, separator, cells) && cells.size() == width &&
           std::ranges::none_of(cells, looks_numeric);
  });
}

/// The last with a digit, which passes over most notes under a table; failing that, the last.
std::string_view last_row_of(const std::vector<std::string>& lines) {
  const auto has_digit = [](std::string_view line) {
    return line.find_first_of("0123456789") != std::string_view::npos;
  };
  std::string_view last;
  for (const std::string& line : lines) {
    if (is_comment(line) || trimmed(line).empty()) continue;
    if (has_digit(line) || !has_digit(last)) last = line;
  }
  return last;
}

/// As "0,5 1,25", where commas would leave "5 1" as a cell.
bool has_decimal_commas_between_spaces(std::string_view row) {
  const auto has_comma = [](std::string_view cell) { return cell.find(',') != cell.npos; };
  Cells cells;
  return split_cells(row, ' ', cells) && std::ranges::all_of(cells, looks_numeric) &&
         std::ranges::count_if(cells, has_comma) > 1 && row.find('\t') == row.npos;
}

}  // namespace

// Spaces and commas also stand inside cells, as in "run 1" and "[64,64]", so a header that fits
// another separator outweighs them. The comma, which may be a decimal mark, loses ties.
char find_separator(const std::vector<std::string>& lines) {
  std::string_view last_line = last_row_of(lines);
  for (const char separator : {'\t', ';', '|'}) {
    if (fits_a_header(separator, last_line, lines)) return separator;
  }
  last_line = trimmed(last_line);
  if (has_decimal_commas_between_spaces(last_line)) return ' ';
  char best = ',';
  std::pair<std::ptrdiff_t, bool> most;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    if (separator == ' ' && (last_line.find_first_of(",;|") != std::string_view::npos ||
                             last_line.find_first_of(" \t") == std::string_view::npos)) {
      break;
    }
    if (const auto merit = merit_of(separator, lines); merit > most) {
      best = separator;
      most = merit;
    }
  }
  return best;
}

}  // namespace lemmata
