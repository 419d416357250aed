#include "lemmata/inputs/column_order.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>
#include <optional>

#include <fmt/format.h>

#include "lemmata/inputs/abridged.hpp"
#include "lemmata/inputs/bad_input.hpp"

namespace lemmata {
namespace {

using Header = std::vector<std::string>;
/// For each column, the place of its name in the other header, if it has one.
using Matches = std::vector<std::optional<std::size_t>>;

/// Without the start and the end that all the names share.
Header stems_of(Header names) {
  for (int side = 0; side < 2; ++side) {
    std::string shared = names.front();
    for (const std::string& name : names)
      shared.erase(std::ranges::mismatch(shared, name).in1, shared.end());
    for (std::string& name : names) std::ranges::reverse(name.erase(0, shared.size()));
  }
  return names;
}

/// Whether `part` stands in `name` as whole words.
bool has_words(std::string_view name, std::string_view part) {
  const auto is_break = [name](std::size_t at) {
    return at >= name.size() || std::isalnum(static_cast<unsigned char>(name[at])) == 0;
  };
  for (std::size_t at = name.find(part); at != name.npos; at = name.find(part, at + 1)) {
    if ((at == 0 || is_break(at - 1)) && is_break(at + part.size())) return true;
  }
  return false;
}

Matches equal_names(const Header& names, const Header& wanted) {
  std::map<std::string_view, std::size_t> places;
  for (std::size_t j = 0; j < wanted.size(); ++j) places.emplace(wanted[j], j);
  Matches matches(names.size());
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (const auto found = places.find(names[j]); found != places.end()) matches[j] = found->second;
  }
  return matches;
}

/// The longest of `wanted` that each name holds; of equals, the one at its own place.
Matches contained_names(const Header& names, const Header& wanted) {
  Matches matches(names.size());
  for (std::size_t j = 0; j < names.size(); ++j) {
    std::size_t longest = 0;
    for (std::size_t step = 0; step < wanted.size(); ++step) {
      const std::size_t k = (j + step) % wanted.size();
      if (wanted[k].size() <= longest || !has_words(names[j], wanted[k])) continue;
      longest = wanted[k].size();
      matches[j] = k;
    }
  }
  return matches;
}

/// Nothing unless the matches are one to one.
std::optional<std::vector<std::size_t>> inverted(const Matches& matches) {
  std::vector<std::size_t> order(matches.size(), matches.size());
  for (std::size_t j = 0; j < matches.size(); ++j) {
    if (!matches[j] || order[*matches[j]] < matches.size()) return std::nullopt;
    order[*matches[j]] = j;
  }
  return order;
}

}  // namespace

std::vector<std::size_t> column_order(const std::string& file, const Header& names,
                                      const Header& wanted) {
  if (auto order = inverted(equal_names(stems_of(names), stems_of(wanted)))) return *order;
  const Matches matches = contained_names(names, wanted);
  if (auto order = inverted(matches)) return *order;
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (matches[j].value_or(j) == j) continue;
    throw BadInput(fmt::format(
        "{}: the columns cannot be paired with the other file's. By its place '{}' goes with '{}', "
        "but by its name with '{}'. Give both files the same names.",
        file, abridged(names[j], 60), abridged(wanted[j], 60), abridged(wanted[*matches[j]], 60)));
  }
  std::vector<std::size_t> by_position(names.size());
  std::iota(by_position.begin(), by_position.end(), 0);
  return by_position;
}

}  // namespace lemmata
