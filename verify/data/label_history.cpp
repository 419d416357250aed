#include "lemmata/data/label_history.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "lemmata/data/columns.hpp"
#include "lemmata/data/labels.hpp"
#include "lemmata/inputs/abridged.hpp"
#include "lemmata/inputs/cells.hpp"

namespace lemmata::data {
namespace {

/// Of time or memory, also as in "ms/op". The label is folded.
bool is_unit(std::string_view label) {
  constexpr auto kUnits = std::to_array<std::string_view>(
      {"ns",  "us", "µs", "μs",    "ms", "s",  "nsec", "usec", "msec", "sec",
       "min", "h",  "b",  "bytes", "kb", "mb", "gb",   "kib",  "mib",  "gib"});
  return std::ranges::count(kUnits, label.substr(0, label.find('/'))) > 0;
}

std::string both_labels(std::string_view first, std::string_view second) {
  return fmt::format("'{}' and '{}'", abridged(first, 60), abridged(second, 60));
}

/// How far b is from the line through a and c, on log–log axes.
double distance_from_chord(const Measurement& a, const Measurement& b, const Measurement& c) {
  const double share = std::log(b.x / a.x) / std::log(c.x / a.x);
  return std::abs(std::log(b.y / a.y) - share * std::log(c.y / a.y));
}

}  // namespace

void LabelHistory::note(std::int64_t line, std::string_view cell) {
  constexpr std::size_t kMostLabels = 32;
  if (labels_.size() > kMostLabels) return;
  const std::string text = is_label(cell) ? folded(cell) : "";
  const auto label = static_cast<std::size_t>(std::ranges::find(labels_, text) - labels_.begin());
  if (label == labels_.size()) labels_.push_back(text);
  if (changes_.empty() || label != changes_.back().label) changes_.push_back({line, label});
  if (labels_.size() > kMostLabels) changes_.clear();
}

std::optional<std::string> LabelHistory::two_units(std::string_view column) const {
  const bool is_named = matches(column, "unit") || matches(column, "units") ||
                        matches(column, "*[_. ]unit") || matches(column, "*[_. ]units");
  if (labels_.size() < 3 || !(is_named || std::all_of(labels_.begin() + 1, labels_.end(), is_unit)))
    return std::nullopt;
  return both_labels(labels_[1], labels_[2]);
}

std::optional<std::string> LabelHistory::two_series(std::string_view column,
                                                    std::vector<Measurement> points) const {
  constexpr int kLeastSwitches = 4;
  constexpr double kRougher = 4;
  constexpr double kLeastJump = 0.01;
  if (marks_a_repetition(column, labels_.back())) return std::nullopt;
  std::erase_if(points, [](const Measurement& p) { return p.x <= 0 || p.y <= 0; });
  std::ranges::stable_sort(points, {}, &Measurement::x);
  const auto twins = std::ranges::unique(points, {}, &Measurement::x);
  points.erase(twins.begin(), twins.end());
  const auto label_of = [&](std::size_t i) {
    return std::ranges::upper_bound(changes_, points[i].line, {}, &Change::line)[-1].label;
  };
  std::vector<std::vector<std::size_t>> series(labels_.size());
  for (std::size_t i = 0; i < points.size(); ++i) series[label_of(i)].push_back(i);

  // Each point next to another label is held against its neighbours, then against its own label's.
  int switches = 0;
  double merged = 0;
  double apart = 0;
  std::array<std::size_t, 2> pair{};
  for (const std::vector<std::size_t>& own : series) {
    for (std::size_t k = 1; k + 1 < own.size(); ++k) {
      const std::size_t i = own[k];
      if (own[k + 1] == own[k - 1] + 2) continue;
      ++switches;
      merged += distance_from_chord(points[i - 1], points[i], points[i + 1]);
      apart += distance_from_chord(points[own[k - 1]], points[i], points[own[k + 1]]);
      pair = {label_of(own[k - 1] + 1 == i ? i + 1 : i - 1), label_of(i)};
    }
  }
  const bool is_split = std::ranges::count(labels_, "train") > 0;
  if (switches < kLeastSwitches ||
      (!is_split && merged <= kRougher * apart + kLeastJump * switches)) {
    return std::nullopt;
  }
  return both_labels(labels_[pair[0]], labels_[pair[1]]);
}

}  // namespace lemmata::data
