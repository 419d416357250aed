#include "lemmata/inputs/spaced_names.hpp"

#include <algorithm>
#include <cstdlib>

namespace lemmata {
namespace {

/// Where a word stands in its line, in characters.
struct Extent {
  std::ptrdiff_t left;
  std::ptrdiff_t right;
};

using Extents = std::vector<Extent>;

Extents extents_of(const SpacedLine& line) {
  const char* reached = line.text.data();
  std::ptrdiff_t position = 0;
  const auto advance = [&](const char* to) {
    position += std::count_if(reached, to, [](char byte) { return (byte & 0xC0) != 0x80; });
    reached = to;
    return position;
  };
  Extents extents;
  for (const std::string_view word : line.words)
    extents.push_back({advance(word.data()), advance(word.data() + word.size())});
  return extents;
}

std::string_view from_to(std::string_view first, std::string_view last) {
  return {first.begin(), last.end()};
}

/// Joins each word k to the one before, unless `starts_name(k)`.
template <class Test>
SpacedLine joined(const SpacedLine& header, const Test& starts_name) {
  SpacedLine names{header.text, {header.words.front()}};
  for (std::size_t k = 1; k < header.words.size(); ++k) {
    if (starts_name(k)) {
      names.words.push_back(header.words[k]);
    } else {
      names.words.back() = from_to(names.words.back(), header.words[k]);
    }
  }
  return names;
}

bool has_edge(const Extents& cells, std::ptrdiff_t Extent::*edge, const Extent& word) {
  return std::ranges::binary_search(cells, word.*edge, {}, edge);
}

/// Whether the names share that edge with the cells, one for one, but for an unnamed index.
bool line_up(const Extents& names, const Extents& cells, std::ptrdiff_t Extent::*edge) {
  const bool after_index = names.size() + 1 == cells.size() && names[0].left > cells[0].right;
  return names.size() > 1 &&
         std::ranges::equal(names.begin(), names.end(), cells.begin() + (after_index ? 1 : 0),
                            cells.end(), {}, edge, edge);
}

/// Whether words k and k + 1 lie inside their two columns, without each standing over its own.
bool spans_two_columns(const Extents& words, const Extents& cells, std::size_t k) {
  const auto stands_over = [&](std::size_t i) {
    return words[i].left == cells[i].left || words[i].right == cells[i].right ||
           std::abs(words[i].left + words[i].right - cells[i].left - cells[i].right) <= 1;
  };
  return words[k].left > cells[k].left && words[k + 1].right < cells[k + 1].right &&
         !(stands_over(k) && stands_over(k + 1));
}

}  // namespace

Cells spaced_names(const SpacedLine& header, const SpacedLine& row) {
  if (row.words.size() < 2 || header.text.find('"') != std::string_view::npos) return header.words;
  const Extents words = extents_of(header);
  const Extents cells = extents_of(row);
  const auto after_gap = [&](std::size_t k) {
    return k == words.size() || words[k].left - (k == 0 ? 0 : words[k - 1].right) > 1 ||
           (k > 0 && *(header.words[k].data() - 1) == '\t');
  };

  for (const auto edge : {&Extent::right, &Extent::left}) {
    SpacedLine names = joined(header, [&](std::size_t k) {
      return after_gap(k) || has_edge(cells, edge, words[edge == &Extent::right ? k - 1 : k]);
    });
    if (!line_up(extents_of(names), cells, edge)) continue;
    if (names.words.size() < cells.size()) names.words.emplace(names.words.begin());
    return names.words;
  }
  if (Cells names = joined(header, after_gap).words; names.size() == cells.size()) return names;

  // deal.II centres one name over an error and its rate, so two words may only seem to name both.
  Cells names = header.words;
  for (std::size_t k = 0; names.size() == cells.size() && k + 1 < names.size(); ++k) {
    const bool is_pair = after_gap(k) && !after_gap(k + 1) && after_gap(k + 2);
    if (!is_pair || !spans_two_columns(words, cells, k)) continue;
    names[k] = from_to(names[k], names[k + 1]);
    names[k + 1] = {};
  }
  return names;
}

}  // namespace lemmata
