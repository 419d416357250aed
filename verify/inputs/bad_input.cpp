#include "lemmata/inputs/bad_input.hpp"

#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "lemmata/inputs/abridged.hpp"

namespace lemmata {
namespace {

constexpr std::size_t kLongestName = 120;

/// Insertions, deletions, substitutions and swaps of neighbours, between the starts of two texts.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  a = a.substr(0, kLongestName);
  b = b.substr(0, kLongestName);
  const auto same = [](unsigned char x, unsigned char y) {
    return std::tolower(x) == std::tolower(y);
  };
  std::vector<std::size_t> two_up(b.size() + 1);
  std::vector<std::size_t> up(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_up.swap(up);
    up.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({up[j] + 1, row[j - 1] + 1, up[j - 1] + (same(a[i - 1], b[j - 1]) ? 0 : 1)});
      if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], two_up[j - 2] + 1);
      }
    }
  }
  return row.back();
}

template <class Number>
std::optional<Number> read_whole(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

std::string nearest_spelling(std::string_view text, const std::vector<std::string>& candidates) {
  // Part of a name, as "excitation", is nearer to that name than any count of edits says.
  return *std::ranges::min_element(candidates, {}, [text](const std::string& candidate) {
    const std::string part = text.size() >= 3 ? std::string(text) : fmt::format(" {} ", text);
    const bool contains = fmt::format(" {} ", candidate).find(part) != std::string::npos;
    return std::pair(!contains, edit_distance(text, candidate));
  });
}

BadInput unknown(std::string_view kind, std::string_view text,
                 const std::vector<std::string>& valid) {
  constexpr std::size_t kMostListed = 8;
  const auto brief = [](std::string_view name) { return abridged(name, kLongestName); };
  std::string message = fmt::format("unknown {} '{}'.", kind, brief(text));
  if (!valid.empty())
    message += fmt::format(" Did you mean '{}'?", brief(nearest_spelling(text, valid)));
  if (valid.size() > 1 && valid.size() <= kMostListed) {
    message += fmt::format(" The choices are {}.",
                           abridged(fmt::to_string(fmt::join(valid, ", ")), 2 * kLongestName));
  }
  return BadInput{message};
}

std::uint64_t parse_unsigned(std::string_view what, std::string_view text, std::uint64_t low,
                             std::uint64_t high) {
  const auto value = read_whole<std::uint64_t>(text);
  if (value && *value >= low && *value <= high) return *value;
  throw BadInput(
      fmt::format("{} must be a whole number from {} to {}, not '{}'.", what, low, high, text));
}

std::optional<double> read_number(std::string_view text) {
  const auto value = read_whole<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

double parse_number(std::string_view what, std::string_view text) {
  if (const std::optional<double> value = read_number(text)) return *value;
  throw BadInput(fmt::format("{} must be a number, not '{}'.", what, text));
}

}  // namespace lemmata
