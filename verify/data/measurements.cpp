#include "lemmata/data/measurements.hpp"

#include <filesystem>
#include <map>
#include <set>

#include <fmt/format.h>

#include "lemmata/data/columns.hpp"
#include "lemmata/inputs/npy.hpp"
#include "lemmata/inputs/table.hpp"
#include "lemmata/stats/window_slope.hpp"

namespace lemmata::data {
namespace {

constexpr std::size_t kMostGroups = 1000;
constexpr std::size_t kMostRuns = 20'000;
constexpr std::size_t kMostMeasurements = 20'000'000;
constexpr std::int64_t kRowsBetweenChecks = 4096;

/// What all the files have given so far.
struct Collection {
  std::vector<MeasuredGroup> groups;
  std::size_t runs = 0;
  std::size_t measurements = 0;
};

/// A .npy file seen as a Table with no header.
class ArrayRows {
 public:
  explicit ArrayRows(const std::string& file)
      : array_(file), block_(std::max(kEntriesAtATime, array_.cols())) {}

  [[nodiscard]] static std::vector<std::string> names() { return {}; }
  [[nodiscard]] std::size_t width() const { return array_.cols(); }
  [[nodiscard]] std::int64_t line() const { return line_; }
  [[nodiscard]] double number(std::size_t column) const { return block_[row_ * width() + column]; }
  [[nodiscard]] std::string text(std::size_t column) const {
    return fmt::to_string(number(column));
  }

  bool next() {
    ++line_;
    if (++row_ < rows_) return true;
    row_ = 0;
    rows_ = array_.read<double>(block_);
    return rows_ > 0;
  }

 private:
  static constexpr std::size_t kEntriesAtATime = 1 << 16;

  NpyFile array_;
  std::vector<double> block_;
  std::size_t rows_ = 0;
  std::size_t row_ = 0;
  std::int64_t line_ = 0;
};

bool is_empty(const Table& table, std::size_t column) { return table.text(column).empty(); }
bool is_empty(const ArrayRows& /*array*/, std::size_t /*column*/) { return false; }

/// Sorts one file's rows into the groups' runs.
class Collector {
 public:
  Collector(std::string file, std::vector<std::string> names, const RateOptions& options,
            Collection& all)
      : file_(std::move(file)),
        names_(std::move(names)),
        columns_(file_, names_, options),
        options_(options),
        all_(all) {}

  template <class Rows>
  void collect(Rows& rows, const Context& context) {
    std::string group;
    std::string run;
    Place* place = nullptr;
    bool measured = false;
    for (std::int64_t count = 0; rows.next(); ++count) {
      if (count % kRowsBetweenChecks == 0) context.throw_if_out_of_time();
      const bool group_changed = read_label(rows, columns_.group, group);
      if (read_label(rows, columns_.run, run) || group_changed || place == nullptr) {
        place = &place_of(group, run);
      }
      const auto row_number = static_cast<double>(++place->rows);
      MeasuredGroup& target = all_.groups[place->group];
      for (std::size_t k = 0; k < columns_.y.size(); ++k) {
        if (is_empty(rows, columns_.y[k])) {
          ++target.empty_cells;
          continue;
        }
        measured = true;
        require_within(++all_.measurements, kMostMeasurements, "measurements");
        target.runs[place->first_run + k].points.push_back(
            {columns_.x ? rows.number(*columns_.x) : row_number, rows.number(columns_.y[k]),
             rows.line()});
      }
    }
    if (!measured)
      throw BadInput(fmt::format("{}: there is no row of data in column '{}'.", file_, options_.y));
  }

 private:
  /// The runs of one pair of labels: one for each column of y.
  struct Place {
    std::size_t group;
    std::size_t first_run;
    std::int64_t rows = 0;
  };

  void require_within(std::size_t count, std::size_t limit, std::string_view things) const {
    if (count > limit)
      throw BadInput(fmt::format("{}: this is over the limit of {} {}.", file_, limit, things));
  }

  /// Whether the label differs from the last row's.
  template <class Rows>
  bool read_label(const Rows& rows, std::optional<std::size_t> column, std::string& label) const {
    if (!column) return false;
    if (is_empty(rows, *column)) {
      throw BadInput(
          fmt::format("{}:{}: the cell in column '{}' is empty, so the row belongs nowhere.", file_,
                      rows.line(), names_[*column]));
    }
    if (rows.text(*column) == label) return false;
    label = rows.text(*column);
    return true;
  }

  Place& place_of(const std::string& group, const std::string& run) {
    const std::pair key(folded(group), folded(run));
    if (const auto known = places_.find(key); known != places_.end()) return known->second;

    const auto index = static_cast<std::size_t>(
        std::ranges::find(all_.groups, key.first,
                          [](const MeasuredGroup& g) { return folded(g.name); }) -
        all_.groups.begin());
    require_within(index + 1, kMostGroups, "values of --group");
    require_within(all_.runs += columns_.y.size(), kMostRuns, "runs");
    if (index == all_.groups.size()) all_.groups.push_back({.name = group});
    std::vector<MeasuredRun>& runs = all_.groups[index].runs;
    const Place place{index, runs.size()};
    for (const std::size_t column : columns_.y) {
      std::vector<std::string> parts;
      if (options_.files.size() > 1) parts.push_back(std::filesystem::path(file_).filename());
      if (columns_.y.size() > 1) parts.push_back(names_[column]);
      if (columns_.run) parts.push_back(options_.run + " " + run);
      runs.push_back({.file = file_, .label = fmt::to_string(fmt::join(parts, ", "))});
    }
    return places_.emplace(key, place).first->second;
  }

  std::string file_;
  std::vector<std::string> names_;
  Columns columns_;
  const RateOptions& options_;
  Collection& all_;
  std::map<std::pair<std::string, std::string>, Place> places_;
};

bool could_give_a_slope(const MeasuredRun& run) {
  std::set<double> sizes;
  for (const Measurement& point : run.points) {
    sizes.insert(point.x);
    if (sizes.size() == kLeastPointsOfASlope) return true;
  }
  return false;
}

/// Subtotals repeat their label as a series does, but they are no curve.
void refuse_subtotals(const MeasuredGroup& group) {
  if (!names_a_summary(group.name) || std::ranges::any_of(group.runs, could_give_a_slope)) return;
  for (const MeasuredRun& run : group.runs) {
    if (!run.points.empty()) throw row_of_totals(run.file, run.points.front().line);
  }
}

}  // namespace

std::vector<MeasuredGroup> read_measurements(const RateOptions& options, const Context& context) {
  Collection all;
  // A glob such as '*' would take any title for the header, so the x column is asked for first.
  const auto is_wanted = [&options](std::string_view name) {
    return matches(name, options.x.empty() ? options.y : options.x);
  };
  for (const std::string& file : options.files) {
    const auto collect = [&](auto rows) {
      std::vector<std::string> names = rows.names();
      names.resize(rows.width());
      Collector(file, std::move(names), options, all).collect(rows, context);
    };
    if (NpyFile::is_npy(file)) {
      collect(ArrayRows(file));
    } else {
      collect(Table(file, is_wanted));
    }
  }
  for (const MeasuredGroup& group : all.groups) refuse_subtotals(group);
  return std::move(all.groups);
}

}  // namespace lemmata::data
