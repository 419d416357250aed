#include "lemmata/language/core/source.hpp"

#include <fmt/format.h>

namespace lemmata::language {
namespace {

std::size_t characters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// A long line is shown only this many bytes to either side of where the excerpt starts.
constexpr std::size_t kReach = 100;

/// The start of the character that has the byte `at`.
std::size_t character_start(std::string_view text, std::size_t at) {
  while (at > 0 && at < text.size() && (text[at] & 0xC0) == 0x80) --at;
  return at;
}

}  // namespace

BadInput Excerpt::error(std::string_view message) const {
  const std::string_view all = source->text;
  const std::size_t start = all.substr(0, begin).rfind('\n') + 1;
  const std::size_t stop = std::min(all.find('\n', begin), all.size());
  const bool is_long = stop - start > 2 * kReach;
  const std::size_t from =
      is_long && begin > start + kReach ? character_start(all, begin - kReach) : start;
  const std::size_t to = is_long ? character_start(all, std::min(stop, begin + kReach)) : stop;
  const std::string_view opening = from > start ? "… " : "";
  std::string line =
      fmt::format("{}{}{}", opening, all.substr(from, to - from), to < stop ? " …" : "");
  std::ranges::replace(line, '\t', ' ');
  const std::size_t before = characters(opening) + characters(all.substr(from, begin - from));
  const std::size_t marked = characters(all.substr(begin, std::min(end, to) - begin));
  const std::size_t column =
      characters(all.substr(start, begin - start)) + (start == 0 ? source->column : 1);
  const auto row = source->line + std::ranges::count(all.substr(0, start), '\n');
  const std::string place = source->line == 0
                                ? fmt::format("{}, column {}", source->origin, column)
                                : fmt::format("{}:{}:{}", source->origin, row, column);
  return BadInput{fmt::format("{}: {}\n  {}\n  {}{}", place, message, line,
                              std::string(before, ' '),
                              std::string(std::max<std::size_t>(marked, 1), '^'))};
}

}  // namespace lemmata::language
