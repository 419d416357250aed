#include "lemmata/data/benchmark_rows.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "lemmata/data/columns.hpp"
#include "lemmata/data/labels.hpp"
#include "lemmata/inputs/abridged.hpp"

namespace lemmata::data {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

std::size_t column_of(const Table& table, std::string_view name) {
  return std::ranges::find(table.names(), name, folded) - table.names().begin();
}

/// Also as "8k" or "2MiB". Google Benchmark's prefixes are powers of 1,024.
std::optional<double> read_size(std::string_view text) {
  if (const auto plain = read_number(text)) return plain;
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string unit = folded(text.substr(digits));
  std::optional<double> size = read_number(text.substr(0, digits));
  if (!size || unit == "b") return size;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    *size *= 1024;
    for (const char* rest : {"", "i", "b", "ib"}) {
      if (unit == prefix + rest) return size;
    }
  }
  return std::nullopt;
}

/// A part of a benchmark's name, as "16", "rows:16" or "real_time".
struct Part {
  std::string_view label;
  std::optional<double> value;

  explicit Part(std::string_view text)
      : label(text.substr(0, text.find(':') == kNone ? 0 : text.find(':'))),
        value(read_size(text.substr(text.find(':') + 1))) {}

  [[nodiscard]] bool is_argument() const {
    constexpr auto kSettings = std::to_array<std::string_view>(
        {"iterations", "min_time", "min_warmup_time", "repeats", "threads"});
    return value && std::ranges::find(kSettings, label) == kSettings.end();
  }
};

/// Splits "BM_Sort/16_mean" into the benchmark's name and the statistic, which is empty for a
/// measurement. A statistic may have any name, but follows a number or a kind of time.
std::pair<std::string_view, std::string_view> split_statistic(std::string_view name) {
  const std::size_t last = name.rfind('/') + 1;
  for (std::size_t mark = name.find('_', last); last > 0 && mark != kNone;
       mark = name.find('_', mark + 1)) {
    const std::string_view part = name.substr(last, mark - last);
    if (Part(part).value || part == "real_time" || part == "manual_time" || part == "process_time")
      return {name.substr(0, mark), name.substr(mark + 1)};
  }
  return {name, ""};
}

}  // namespace

bool BenchmarkRows::fits(const Table& table, const std::string& x) {
  const auto has = [&table](const char* name) {
    return column_of(table, name) < table.names().size();
  };
  return (folded(x) == "name" || folded(x).starts_with("name:")) && has("name") &&
         (has("real_time") || has("cpu_time"));
}

BenchmarkRows::BenchmarkRows(Table& table, const RateOptions& options)
    : table_(table), options_(options), name_column_(column_of(table, "name")) {
  if (const std::size_t colon = options.x.find(':'); colon != kNone)
    argument_ = folded(options.x.substr(colon + 1));
  // The row of a failed benchmark ends before the user's counters.
  table.allow_rows_of(column_of(table, "error_message") + 1);
  options_.x = "name";
  const Columns columns(table.file(), table.names(), options_);
  group_column_ = columns.group;
  run_column_ = columns.run;
  if (std::ranges::count(columns.others, column_of(table, "label")) > 0)
    label_column_ = column_of(table, "label");
  if (group_column_ == name_column_) group_column_.reset();
  options_.group = std::to_string(width());
}

std::vector<std::string> BenchmarkRows::names() const {
  std::vector<std::string> all = table_.names();
  all.emplace_back();
  return all;
}

std::string BenchmarkRows::cell(std::string_view name) const {
  const std::size_t column = column_of(table_, name);
  return column < table_.width() ? folded(table_.text(column)) : "";
}

std::string_view BenchmarkRows::text(std::size_t column) const {
  if (column == table_.width()) return family_;
  return failed_ ? "" : table_.text(column);
}

double BenchmarkRows::number(std::size_t column) const {
  if (column == name_column_) return size_;
  if (column == table_.width()) throw table_.bad_cell(name_column_, "has no further number.");
  const double value = table_.number(column);
  const std::string name = folded(table_.names()[column]);
  if (name != "real_time" && name != "cpu_time") return value;
  const std::string unit = cell("time_unit");
  if (unit.empty() || unit == "ns") return value;
  if (unit == "us") return value * 1e3;
  if (unit == "ms") return value * 1e6;
  if (unit == "s") return value * 1e9;
  throw table_.bad_cell(column_of(table_, "time_unit"), "is not ns, us, ms or s.");
}

bool BenchmarkRows::take_size(std::string_view name) {
  Cells parts;
  split_cells(name, '/', parts);
  std::size_t chosen = 0;
  int arguments = 0;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const Part part(parts[i]);
    if (part.is_argument()) {
      ++arguments;
      if (argument_.empty() || argument_ == std::to_string(arguments)) chosen = i;
    }
    if (part.value && !argument_.empty() && folded(part.label) == argument_) chosen = i;
  }
  if (argument_.empty() && arguments > 1) {
    throw table_.bad_cell(name_column_,
                          "has several arguments. Say which is x, as --x name:1 for the first.");
  }
  if (chosen == 0) return false;
  size_ = Part(parts[chosen]).value.value_or(0);
  parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(chosen));
  if (group_column_ && !table_.text(*group_column_).empty())
    parts.push_back(table_.text(*group_column_));
  family_ = fmt::to_string(fmt::join(parts, "/"));
  return true;
}

void BenchmarkRows::require_one_label() {
  if (!label_column_ || failed_) return;
  const std::string_view label = table_.text(*label_column_);
  const std::string key =
      fmt::format("{}\n{}\n{}", family_, size_, run_column_ ? table_.text(*run_column_) : "");
  const std::string& first = labels_.try_emplace(key, label).first->second;
  if (folded(first) == folded(label) || marks_a_repetition("label", label)) return;
  throw table_.bad_cell(
      name_column_,
      fmt::format("has the labels '{}' and '{}'. Give --group label if they tell methods apart, "
                  "or --ignore label to average the rows.",
                  abridged(first, 60), abridged(label, 60)));
}

bool BenchmarkRows::next() {
  while (table_.next()) {
    const auto [name, statistic] = split_statistic(table_.text(name_column_));
    if (name.ends_with("_BigO") || name.ends_with("_RMS")) continue;
    if (!statistic.empty() && (statistic != "mean" || measured_.contains(std::string(name))))
      continue;
    if (!take_size(name)) continue;
    if (statistic.empty()) measured_.emplace(name);
    failed_ = cell("error_occurred") == "true" || cell("skipped") == "true";
    require_one_label();
    return true;
  }
  if (!family_.empty()) return false;
  throw BadInput(fmt::format("{}: no benchmark's name has {}, as BM_Sort/1024 has a size.",
                             table_.file(),
                             argument_.empty() ? "an argument" : "the argument " + argument_));
}

}  // namespace lemmata::data
