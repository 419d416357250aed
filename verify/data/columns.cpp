#include "lemmata/data/columns.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/cells.hpp"
#include "lemmata/stats/mean_curve.hpp"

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

/// No name, or one that a program gave for want of any: pandas' "7", R's "V7" or JSON's "loss[7]".
bool is_mere_place(std::string_view name) {
  if (name.ends_with(']')) {
    name.remove_suffix(1);
    name.remove_prefix(name.rfind('[') + 1);
  } else if (name.starts_with('V') || name.starts_with('X')) {
    name.remove_prefix(1);
  }
  return name.find_first_not_of("0123456789") == std::string_view::npos;
}

/// The number in each column's name, as in "100" or "t=100". Columns that have no names, or that
/// count from 0, count from 1.
std::vector<double> x_in_names(const std::string& file, const Names& names,
                               const std::vector<std::size_t>& columns) {
  std::vector<double> places;
  std::vector<double> numbers;
  bool counts_from_zero = true;
  for (const std::size_t column : columns) {
    const std::string& name = names[column];
    const auto place = static_cast<double>(places.size());
    const std::size_t end = name.find_last_of("0123456789") + 1;
    const std::size_t start = name.substr(0, end).find_last_not_of("0123456789.") + 1;
    std::optional<double> number = name.empty() ? place : read_number(name);
    if (!number && name.substr(0, start).find("e-") == std::string::npos)
      number = read_number(name.substr(start, end - start));
    if (!number) {
      throw BadInput(fmt::format(
          "{}: with --runs-in rows, each column's name gives its x, but '{}' ends in no plain "
          "number. Name a column of labels with --run or --group, or choose the others with --y.",
          file, name));
    }
    counts_from_zero &= *number == place;
    numbers.push_back(*number);
    places.push_back(place + 1);
  }
  return counts_from_zero ? places : numbers;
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
  const bool has_header = std::ranges::count(names, "") < std::ssize(names);
  const auto is_free = [&](std::size_t i) {
    return i != x && i != run && i != group && !(has_header && names[i].empty());
  };
  if (const auto column = find_column(file, names, options.y)) {
    y = {*column};
  } else {
    y = columns_where(names, [&](std::size_t i) {
      return is_free(i) && matches(names[i], options.y) &&
             (!is_envelope(names[i]) || is_envelope(options.y));
    });
  }
  if (y.empty()) throw no_such_column(file, names, options.y);
  others = columns_where(names, [&](std::size_t i) {
    const bool ignored = !options.ignore.empty() && (matches(names[i], options.ignore) ||
                                                     options.ignore == std::to_string(i + 1));
    return is_free(i) && !std::ranges::binary_search(y, i) && !ignored;
  });

  if (options.runs_in_rows.value_or(false)) x_of_y = x_in_names(file, names, y);
  if (options.runs_in_rows || x || y.size() < kLeastPointsOfASlope) return;
  if (std::ranges::all_of(y, [&](std::size_t i) { return is_mere_place(names[i]); })) {
    throw BadInput(fmt::format(
        "{}: nothing shows whether the {} columns are runs or steps. Give --runs-in rows if each "
        "row is a run, as in an array of seeds × time, or --runs-in columns if each column is.",
        file, y.size()));
  }
}

}  // namespace lemmata::data
