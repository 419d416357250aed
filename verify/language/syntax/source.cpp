#include "lemmata/language/syntax/source.hpp"

#include <fmt/format.h>

namespace lemmata::language {
namespace {

std::size_t characters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

BadInput Excerpt::error(std::string_view message) const {
  const std::string_view all = source->text;
  const std::size_t start = all.substr(0, begin).rfind('\n') + 1;
  std::string line(all.substr(start, all.find('\n', begin) - start));
  std::ranges::replace(line, '\t', ' ');
  const std::size_t before = characters(all.substr(start, begin - start));
  const std::size_t marked = characters(std::string_view(line).substr(begin - start, end - begin));
  const std::size_t column = before + (start == 0 ? source->column : 1);
  const auto row = source->line + std::ranges::count(all.substr(0, start), '\n');
  const std::string place = source->line == 0
                                ? fmt::format("{}, column {}", source->origin, column)
                                : fmt::format("{}:{}:{}", source->origin, row, column);
  return BadInput{fmt::format("{}: {}\n  {}\n  {}{}", place, message, line,
                              std::string(before, ' '),
                              std::string(std::max<std::size_t>(marked, 1), '^'))};
}

}  // namespace lemmata::language
