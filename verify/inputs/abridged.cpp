#include "lemmata/inputs/abridged.hpp"

#include <algorithm>

namespace lemmata {

std::string abridged(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  const auto continues = [text](std::size_t at) { return (text[at] & 0xC0) == 0x80; };
  std::size_t head = most / 2;
  std::size_t tail = text.size() - most / 2;
  while (head > 0 && continues(head)) --head;
  while (tail < text.size() && continues(tail)) ++tail;
  return std::string(text.substr(0, head)).append(" … ").append(text.substr(tail));
}

std::string abridged_message(std::string_view message) {
  constexpr std::size_t kMostInALine = 700;
  constexpr std::size_t kMostInAll = 2000;
  std::string lines;
  for (std::size_t start = 0; start < message.size();) {
    const std::size_t end = std::min(message.find('\n', start), message.size() - 1) + 1;
    lines += abridged(message.substr(start, end - start), kMostInALine);
    start = end;
  }
  return abridged(lines, kMostInAll);
}

}  // namespace lemmata
