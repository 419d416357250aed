#include "lemmata/data/columns.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/cells.hpp"

namespace lemmata::data {
namespace {

using Names = std::vector<std::string>;

template <class Test>
std::vector<std::size_t> columns_where(const Names& names, const Test& test) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (test(i)) found.push_back(i);
  }
  return found;
}

/// By the exact name, else the folded name, else the number.
std::optional<std::size_t> find_column(const std::string& file, const Names& names,
                                       const std::string& wanted) {
  auto found = columns_where(names, [&](std::size_t i) { return names[i] == wanted; });
  if (found.empty()) {
    found = columns_where(names, [&](std::size_t i) { return folded(names[i]) == folded(wanted); });
  }
  if (found.empty()) {
    found = columns_where(names, [&](std::size_t i) { return std::to_string(i + 1) == wanted; });
  }
  if (found.size() > 1) {
    throw BadInput(fmt::format("{}: columns {} and {} are both named '{}'. Give the number of one.",
                               file, found[0] + 1, found[1] + 1, wanted));
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
}

BadInput no_such_column(const std::string& file, Names names, const std::string& wanted) {
  const std::size_t count = names.size();
  std::erase(names, "");
  if (!names.empty()) return BadInput{file + ": " + unknown("column", wanted, names).what()};
  return BadInput{fmt::format("{}: no header names a column '{}'. Give its number, from 1 to {}.",
                              file, wanted, count)};
}

/// Weights & Biases exports each run's column with these two beside it.
bool is_envelope(const std::string& name) {
  return folded(name).ends_with("__min") || folded(name).ends_with("__max");
}

}  // namespace

bool matches(std::string_view name, const std::string& pattern) {
  return folded(name) == folded(pattern) ||
         fnmatch(folded(pattern).c_str(), folded(name).c_str(), 0) == 0;
}

Columns::Columns(const std::string& file, const Names& names, const RateOptions& options) {
  const auto optional_column = [&](const std::string& wanted) -> std::optional<std::size_t> {
    if (wanted.empty()) return std::nullopt;
    if (const auto column = find_column(file, names, wanted)) return column;
    throw no_such_column(file, names, wanted);
  };
  x = optional_column(options.x);
  run = optional_column(options.run);
  group = optional_column(options.group);
  if (const auto column = find_column(file, names, options.y)) {
    y = {*column};
    return;
  }
  const bool has_header = !names.back().empty();
  y = columns_where(names, [&](std::size_t i) {
    return i != x && i != run && i != group && !(has_header && names[i].empty()) &&
           matches(names[i], options.y) && (!is_envelope(names[i]) || is_envelope(options.y));
  });
  if (y.empty()) throw no_such_column(file, names, options.y);
}

}  // namespace lemmata::data
