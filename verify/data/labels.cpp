#include "lemmata/data/labels.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include <fnmatch.h>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/cells.hpp"

namespace lemmata::data {
namespace {

bool matches_any(const std::string& text, std::initializer_list<const char*> globs) {
  return std::ranges::any_of(
      globs, [&text](const char* glob) { return fnmatch(glob, text.c_str(), 0) == 0; });
}

/// The first or last word of the label that names a statistic; or nothing.
std::string statistic_in(std::string_view label) {
  constexpr auto kStatistics = std::to_array<std::string_view>(
      {"all",    "average", "avg", "ci",    "max", "mean",    "median",
       "min",    "overall", "sd",  "se",    "sem", "std",     "stddev",
       "stderr", "stdev",   "sum", "total", "var", "variance"});
  constexpr std::string_view kBreaks = "_./:()";
  std::string key = folded_key(label);
  key.erase(key.find_last_not_of(kBreaks) + 1);
  for (const std::string& word :
       {key.substr(key.find_last_of(kBreaks) + 1), key.substr(0, key.find_first_of(kBreaks))}) {
    if (std::ranges::count(kStatistics, word) > 0) return word;
  }
  return "";
}

/// The one x of all the group's measurements, if they have but one.
std::optional<double> only_x(const MeasuredGroup& group) {
  std::optional<double> x;
  for (const MeasuredRun& run : group.runs) {
    for (const Measurement& point : run.points) {
      if (x.value_or(point.x) != point.x) return std::nullopt;
      x = point.x;
    }
  }
  return x;
}

/// With "{x}" for each number that equals x.
std::string with_placeholder(std::string_view label, double x) {
  std::string result;
  while (!label.empty()) {
    std::size_t length = 1;
    std::optional<double> value;
    if (std::isdigit(static_cast<unsigned char>(label.front())) != 0) {
      length = std::from_chars(label.begin(), label.end(), value.emplace()).ptr - label.begin();
      if (label[length - 1] == '.') --length;
    }
    result += value == x ? "{x}" : label.substr(0, length);
    label.remove_prefix(length);
  }
  return result;
}

void absorb(MeasuredGroup& whole, MeasuredGroup part) {
  whole.empty_cells += part.empty_cells;
  for (MeasuredRun& run : part.runs) {
    const auto same = std::ranges::find_if(whole.runs, [&run](const MeasuredRun& other) {
      return other.file == run.file && other.label == run.label;
    });
    if (same == whole.runs.end()) {
      whole.runs.push_back(std::move(run));
    } else {
      same->points.insert(same->points.end(), run.points.begin(), run.points.end());
    }
  }
}

}  // namespace

bool is_label(std::string_view cell) {
  if (!looks_numeric(cell)) return !cell.empty();
  if (read_number(cell)) return false;
  // Of several points in a number, each has three digits after it; a sign follows only an exponent.
  return matches_any(std::string(cell),
                     {"*.[0-9].*", "*.[0-9][0-9].*", "*.*.[0-9]", "*.*.[0-9][0-9]", "*[0-9][-+]*"});
}

bool marks_a_repetition(std::string_view column, std::string_view text) {
  const std::string name = folded_key(column);
  const std::string cell = folded_key(text);
  const std::string stem = cell.substr(0, cell.find_last_not_of("0123456789_#") + 1);
  // A column's name is not enough: `time` may be explicit or implicit, and `id` quick or bubble.
  const bool is_serial =
      matches_any(name, {"seed", "*[_.]seed", "rep", "repeat", "repetition", "replicate", "trial",
                         "id", "run_id", "job_id", "trial_id", "uuid", "date", "*timestamp"}) &&
      matches_any(cell, {"*[0-9]*"});
  const bool is_time =
      matches_any(name, {"time", "*_time", "elapsed", "duration"}) && matches_any(cell, {"[0-9]*"});
  return is_serial || is_time || matches_any(stem, {"run", "seed", "rep", "trial"}) ||
         matches_any(cell,
                     {"[12][0-9][0-9][0-9][_.][01][0-9][_.][0-3][0-9]*",
                      "[0-3][0-9][_.][0-3][0-9][_.][12][0-9][0-9][0-9]*", "[0-9]*/[0-9]*/[0-9]*",
                      "[0-9]*:[0-5][0-9]*", "*[0-9]:[0-5][0-9]:[0-5][0-9]*",
                      "????????_????_????_????_????????????"});
}

std::optional<std::string> summary_among(const std::vector<std::string>& labels) {
  if (labels.empty()) return std::nullopt;
  const std::string first = statistic_in(labels.front());
  for (const std::string& label : labels) {
    const std::string statistic = statistic_in(label);
    if (statistic != first) return statistic.empty() ? labels.front() : label;
  }
  // A hash may be all digits by chance.
  const auto is_word = [](const std::string& label) {
    return !looks_numeric(label) && label.find_first_not_of("0123456789abcdef") != label.npos;
  };
  const auto word = std::ranges::find_if(labels, is_word);
  const std::ptrdiff_t numbers = std::ranges::count_if(labels, looks_numeric);
  if (word == labels.end() || numbers < 2 || 2 * numbers < std::ssize(labels)) return std::nullopt;
  return *word;
}

void join_groups_that_spell_x(std::vector<MeasuredGroup>& groups) {
  std::vector<std::string> names;
  for (const MeasuredGroup& group : groups) {
    const std::optional<double> x = only_x(group);
    if (!x) return;
    names.push_back(with_placeholder(group.name, *x));
    if (names.back() == group.name || names.back() == "{x}") return;
  }
  std::vector<MeasuredGroup> joined;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    auto whole = std::ranges::find(joined, names[i], &MeasuredGroup::name);
    if (whole == joined.end()) whole = joined.insert(whole, {.name = names[i]});
    absorb(*whole, std::move(groups[i]));
  }
  groups = std::move(joined);
}

}  // namespace lemmata::data
