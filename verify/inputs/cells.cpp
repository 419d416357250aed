#include "lemmata/inputs/cells.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace lemmata {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr std::size_t kNone = std::string_view::npos;

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The quote that closes the one at `open`.
std::size_t closing_quote(std::string_view line, std::size_t open) {
  std::size_t at = line.find('"', open + 1);
  while (at != kNone && line.substr(at).starts_with("\"\"")) at = line.find('"', at + 2);
  return at;
}

/// As "D-03".
bool is_fortran_exponent(std::string_view text) {
  return text.size() > 2 && (text[0] == 'D' || text[0] == 'd') &&
         (text[1] == '+' || text[1] == '-') && std::ranges::all_of(text.substr(2), is_digit);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : kNoBreakSpace.size());
  }
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_blank(text.back()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

std::string folded(std::string_view name) {
  std::string result;
  for (name = trimmed(name); !name.empty();) {
    const std::string_view rest = trimmed(name);
    if (rest.size() < name.size()) result += ' ';
    result += static_cast<char>(std::tolower(static_cast<unsigned char>(rest.front())));
    name = rest.substr(1);
  }
  return result;
}

std::string folded_key(std::string_view key) {
  std::string name = folded(key);
  std::ranges::replace_if(
      name, [](char c) { return c == '-' || c == ' '; }, '_');
  return name;
}

bool split_cells(std::string_view line, char separator, Cells& cells) {
  cells.clear();
  const bool spaced = separator == ' ';
  if (spaced) line = trimmed(line);
  for (std::size_t start = 0; start <= line.size();) {
    while (start < line.size() && (line[start] == ' ' || (spaced && line[start] == '\t'))) ++start;
    const bool quoted = start < line.size() && line[start] == '"';
    const std::size_t close = quoted ? closing_quote(line, start) : start;
    if (close == kNone) return false;
    const std::size_t end = std::min(
        line.size(), spaced ? line.find_first_of(" \t", close) : line.find(separator, close));
    std::string_view cell = trimmed({line.data() + start, end - start});
    if (quoted && cell.size() == close - start + 1) cell = trimmed(cell.substr(1, cell.size() - 2));
    cells.push_back(cell);
    start = end + 1;
  }
  return true;
}

bool looks_numeric(std::string_view cell) {
  if (cell.starts_with("−")) cell.remove_prefix(std::string_view("−").size());
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  if (cell.empty()) return false;
  if (is_digit(cell.front()) || cell.front() == '.') {
    const std::size_t other = cell.find_first_not_of("0123456789.,eE+-");
    return (other == kNone || is_fortran_exponent(cell.substr(other))) && cell.back() != ',' &&
           std::ranges::any_of(cell, is_digit);
  }
  constexpr auto kWords =
      std::to_array<std::string_view>({"nan", "inf", "infinity", "na", "n/a", "#n/a", "null"});
  return std::ranges::find(kWords, folded(cell)) != kWords.end();
}

bool could_group_thousands(std::string_view cell, char mark) {
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  const std::size_t at = cell.find(mark);
  return at >= 1 && at <= 3 && cell.size() == at + 4 && cell.front() != '0' &&
         std::ranges::all_of(cell.substr(at + 1), is_digit);
}

std::string without_thousands(std::string cell) {
  constexpr auto kMarks =
      std::to_array<std::string_view>({",", ".", " ", "'", "’", kNoBreakSpace, "\u2009", "\u202F"});
  const std::size_t start = cell.starts_with('-') ? 1 : 0;
  const std::size_t first = cell.find_first_not_of("0123456789", start);
  if (first == start || first > start + 3 || cell[start] == '0') return cell;
  for (const std::string_view mark : kMarks) {
    std::string plain = cell.substr(0, first);
    std::string_view rest = std::string_view(cell).substr(first);
    int groups = 0;
    for (; rest.starts_with(mark) && rest.size() >= mark.size() + 3 &&
           std::ranges::all_of(rest.substr(mark.size(), 3), is_digit);
         ++groups) {
      plain += rest.substr(mark.size(), 3);
      rest.remove_prefix(mark.size() + 3);
    }
    const bool has_decimals = rest.find_first_of(".,") == 0 && !rest.starts_with(mark);
    const bool is_evident = groups > 1 || (mark != "," && mark != ".");
    if (groups > 0 && (has_decimals || (rest.empty() && is_evident))) return plain.append(rest);
  }
  return cell;
}

bool names_a_summary(std::string_view cell) {
  constexpr std::size_t kLongest = 60;
  if (cell.empty() || cell.size() > kLongest || is_digit(cell.front())) return false;
  if (cell.ends_with(':')) cell.remove_suffix(1);
  const std::string label = folded(cell);
  constexpr auto kWords = std::to_array<std::string_view>(
      {"total", "totals", "subtotal", "sum", "mean", "average", "overall"});
  const auto is_listed = [&](std::string_view word) {
    return std::ranges::find(kWords, word) != kWords.end();
  };
  return is_listed(label.substr(0, label.find(' '))) ||
         is_listed(label.substr(label.rfind(' ') + 1));
}

bool is_comment(std::string_view line) {
  line = trimmed(line);
  if (line.starts_with("```")) return true;
  if (line.find_first_not_of("|-=:+ \t") == kNone) {
    return line.find("---") != kNone || line.find("===") != kNone ||
           (line.find("--") != kNone && line.find_first_of("|+") != kNone);
  }
  constexpr auto kErrors = std::to_array<std::string_view>(
      {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"});
  return line.starts_with('#') &&
         std::ranges::none_of(kErrors, [line](auto error) { return line.starts_with(error); });
}

}  // namespace lemmata
