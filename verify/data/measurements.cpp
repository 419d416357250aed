#include "lemmata/data/measurements.hpp"

#include <filesystem>
#include <map>
#include <set>

#include <fmt/format.h>

#include "lemmata/data/array_rows.hpp"
#include "lemmata/data/benchmark_rows.hpp"
#include "lemmata/data/columns.hpp"
#include "lemmata/data/label_history.hpp"
#include "lemmata/data/labels.hpp"
#include "lemmata/inputs/abridged.hpp"
#include "lemmata/inputs/file.hpp"
#include "lemmata/inputs/table.hpp"
#include "lemmata/stats/mean_curve.hpp"

namespace lemmata::data {
namespace {

constexpr std::size_t kMostGroups = 1000;
constexpr std::size_t kMostRuns = 20'000;
constexpr std::size_t kMostMeasurements = 20'000'000;
constexpr std::int64_t kRowsBetweenChecks = 4096;
constexpr std::string_view kUnlabelled = "(none)";

/// What all the files have given so far.
struct Collection {
  std::vector<MeasuredGroup> groups;
  std::size_t runs = 0;
  std::size_t measurements = 0;
};

template <class Rows>
bool is_empty(const Rows& rows, std::size_t column) {
  return rows.text(column).empty();
}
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
        all_(all),
        runs_in_rows_(options.runs_in_rows.value_or(false)) {}

  template <class Rows>
  void collect(Rows& rows, const Context& context) {
    std::string group;
    std::string run;
    Place* place = nullptr;
    bool measured = false;
    refuse_gaps_if_counted(rows);
    for (std::int64_t count = 0; rows.next(); ++count) {
      if (count % kRowsBetweenChecks == 0) context.throw_if_out_of_time();
      const bool has_y = std::ranges::any_of(
          columns_.y, [&rows](std::size_t column) { return !is_empty(rows, column); });
      // A log may have rows of another kind, as of its settings, that lack the labels too.
      if (!has_y && (lacks(rows, columns_.group) || lacks(rows, columns_.run))) continue;
      if (lacks(rows, columns_.run)) {
        throw BadInput(
            fmt::format("{}:{}: the cell in column '{}' is empty, so the row belongs nowhere.",
                        file_, rows.line(), names_[*columns_.run]));
      }
      const bool group_changed = read_label(rows, columns_.group, group);
      const bool run_changed = read_label(rows, columns_.run, run);
      if (runs_in_rows_ && !columns_.run) run = std::to_string(count + 1);
      if (run_changed || group_changed || runs_in_rows_ || place == nullptr)
        place = &place_of(group, run);
      add_row(rows, *place);
      measured |= has_y;
      if constexpr (std::is_same_v<Rows, Table>) {
        if (has_y && !runs_in_rows_) remember_labels(rows, *place);
      }
    }
    if (!measured)
      throw BadInput(fmt::format("{}: there is no row of data in column '{}'.", file_, options_.y));
    refuse_summaries();
    for (const auto& entry : places_) refuse_mixed_rows(entry.second);
  }

 private:
  /// The runs of one pair of labels: one for each column of y, or one in all if rows are runs.
  struct Place {
    std::size_t group;
    std::size_t first_run;
    std::int64_t rows = 0;
    std::map<std::size_t, std::string> labels;  ///< The other columns of the last row with a y.
    std::map<std::size_t, LabelHistory> histories;
  };

  /// Where x is the row's number, and no label shows that an empty row is of no run.
  template <class Rows>
  void refuse_gaps_if_counted(Rows& rows) const {
    if constexpr (std::is_same_v<Rows, Table>) {
      if (!columns_.x && !columns_.run && !columns_.group && !runs_in_rows_) rows.refuse_gaps();
    }
  }

  /// Whether the column is named after another that is neither x nor y, as `memory_unit` may be.
  [[nodiscard]] bool is_about_another(std::size_t column) const {
    const std::string name = folded_key(names_[column]);
    const std::size_t end = name.find_last_of("_.");
    const auto has_stem = [&](std::size_t other) {
      return other != column && folded_key(names_[other]).find(name.substr(0, end)) != name.npos;
    };
    bool found = false;
    for (std::size_t other = 0; other < names_.size(); ++other) found |= has_stem(other);
    return end != name.npos && found && std::ranges::none_of(columns_.y, has_stem) &&
           !(columns_.x && has_stem(*columns_.x));
  }

  /// The rows of a run must be of one series, in one unit.
  void refuse_mixed_rows(const Place& place) const {
    for (const auto& [column, history] : place.histories) {
      if (!history.varies()) continue;
      const std::string name = names_[column].empty() ? std::to_string(column + 1) : names_[column];
      if (const auto units = history.two_units(name); units && !is_about_another(column)) {
        throw BadInput(fmt::format(
            "{}: column '{}' has the units {} in one run. Convert the values to one unit, or name "
            "that column with --ignore if it is the unit of neither x nor y.",
            file_, name, *units));
      }
      for (std::size_t k = 0; k < columns_.y.size(); ++k) {
        const MeasuredRun& run = all_.groups[place.group].runs[place.first_run + k];
        if (const auto labels = history.two_series(name, run.points)) {
          throw BadInput(fmt::format(
              "{}: {} in column '{}' alternate along x, and seem to mark different curves. Name "
              "that column with --group or --run, or with --ignore to read the rows as one run.",
              file_, *labels, name));
        }
      }
    }
  }

  /// A mean or a deviation of the runs is no run.
  void refuse_summaries() const {
    std::map<std::string, std::vector<std::string>> runs_by_group;
    for (const auto& [labels, place] : places_)
      runs_by_group[labels.first].push_back(labels.second);
    for (const auto& [group, runs] : runs_by_group) {
      if (const auto label = columns_.run ? summary_among(runs) : std::nullopt) {
        throw BadInput(fmt::format(
            "{}: '{}' in column '{}' looks like a summary of the other runs. Remove its rows, or "
            "label it like the others if it is a run.",
            file_, abridged(*label, 60), options_.run));
      }
    }
    std::vector<std::string> columns;
    columns.reserve(columns_.y.size());
    for (const std::size_t column : columns_.y) columns.push_back(names_[column]);
    if (const auto name = summary_among(columns)) {
      throw BadInput(fmt::format(
          "{}: column '{}' looks like a summary of the other columns of y. Leave it out of --y, or "
          "name it like the others.",
          file_, abridged(*name, 60)));
    }
  }

  template <class Rows>
  static bool lacks(const Rows& rows, std::optional<std::size_t> column) {
    return column && is_empty(rows, *column);
  }

  template <class Rows>
  void add_row(const Rows& rows, Place& place) {
    const auto row_number = static_cast<double>(++place.rows);
    MeasuredGroup& target = all_.groups[place.group];
    for (std::size_t k = 0; k < columns_.y.size(); ++k) {
      if (is_empty(rows, columns_.y[k])) {
        ++target.empty_cells;
        continue;
      }
      require_within(++all_.measurements, kMostMeasurements, "measurements");
      const double x = runs_in_rows_ ? columns_.x_of_y[k]
                       : columns_.x  ? rows.number(*columns_.x)
                                     : row_number;
      auto& points = target.runs[place.first_run + (runs_in_rows_ ? 0 : k)].points;
      if constexpr (std::is_same_v<Rows, Table>) {
        if (!points.empty() && points.back().x == x)
          require_same_labels(rows, place, points.back());
      }
      // Growing fourfold saves copies of a long run, and pages that stay unused cost nothing.
      if (points.size() == points.capacity()) points.reserve(4 * points.size());
      points.push_back({x, rows.number(columns_.y[k]), rows.line()});
    }
  }

  /// To save time, the columns that show no text in the first rows are not followed further.
  void remember_labels(const Table& table, Place& place) {
    constexpr std::int64_t kRowsThatShowText = 1000;
    if (++remembered_ <= kRowsThatShowText) {
      for (const std::size_t column : columns_.others) {
        if (is_label(table.text(column))) text_columns_.insert(column);
      }
    } else if (remembered_ == kRowsThatShowText + 1) {
      columns_.others.assign(text_columns_.begin(), text_columns_.end());
    }
    for (const std::size_t column : columns_.others) {
      const auto [last, is_first] = place.labels.try_emplace(column);
      if (!is_first && last->second == table.text(column)) continue;
      last->second = table.text(column);
      place.histories[column].note(table.line(), last->second);
    }
  }

  /// Rows with one x will be averaged, which is right only for repetitions of one experiment.
  void require_same_labels(const Table& table, const Place& place, const Measurement& twin) {
    std::erase_if(columns_.others, [&](std::size_t column) {
      const auto known = place.labels.find(column);
      if (known == place.labels.end()) return false;
      const std::string_view before = known->second;
      const std::string_view now = table.text(column);
      if (now == before || !(is_label(now) || is_label(before)) || folded(now) == folded(before))
        return false;
      if (marks_a_repetition(names_[column], is_label(now) ? now : before)) return true;
      throw BadInput(fmt::format(
          "{}:{}: this row and line {} both have x = {}, but differ in column '{}': '{}' and '{}'. "
          "Name that column with --group if it tells methods apart, with --run if it tells runs "
          "apart, or with --ignore to average the rows.",
          file_, table.line(), twin.line, twin.x,
          names_[column].empty() ? std::to_string(column + 1) : names_[column], abridged(now, 60),
          abridged(before, 60)));
    });
  }

  void require_within(std::size_t count, std::size_t limit, std::string_view things) const {
    if (count > limit)
      throw BadInput(fmt::format("{}: this is over the limit of {} {}.", file_, limit, things));
  }

  /// Whether the label differs from the last row's.
  template <class Rows>
  static bool read_label(const Rows& rows, std::optional<std::size_t> column, std::string& label) {
    if (!column) return false;
    std::string_view now = rows.text(*column);
    if (now.empty()) now = kUnlabelled;
    if (now == label) return false;
    label = now;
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
    const std::size_t count = runs_in_rows_ ? 1 : columns_.y.size();
    require_within(all_.runs += count, kMostRuns, "runs");
    if (index == all_.groups.size()) all_.groups.push_back({.name = group});
    std::vector<MeasuredRun>& runs = all_.groups[index].runs;
    const Place place{index, runs.size()};
    for (std::size_t k = 0; k < count; ++k) {
      std::vector<std::string> parts;
      if (options_.files.size() > 1) parts.push_back(std::filesystem::path(file_).filename());
      if (count > 1) parts.push_back(names_[columns_.y[k]]);
      if (!run.empty()) parts.push_back((columns_.run ? options_.run : "row") + " " + run);
      runs.push_back({.file = file_, .label = fmt::to_string(fmt::join(parts, ", "))});
    }
    return places_.emplace(key, place).first->second;
  }

  std::string file_;
  std::vector<std::string> names_;
  Columns columns_;
  const RateOptions& options_;
  Collection& all_;
  bool runs_in_rows_;
  std::int64_t remembered_ = 0;
  std::set<std::size_t> text_columns_;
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

void read_file_of_measurements(const std::string& file, const RateOptions& options,
                               const Context& context, Collection& all) {
  const auto collect = [&](auto&& rows, const RateOptions& columns) {
    std::vector<std::string> names = rows.names();
    names.resize(rows.width());
    Collector(input_name(file), std::move(names), columns, all).collect(rows, context);
  };
  if (NpyFile::is_npy(file)) return collect(ArrayRows(file), options);

  // A glob such as '*' would take any title for the header, so the x column is asked for first.
  const auto is_wanted = [&options](std::string_view name) {
    return matches(name, options.x.empty() ? options.y : options.x) ||
           (name == "name" && options.x.starts_with("name:"));
  };
  Table table(file, is_wanted, [y = options.y](std::string_view name) { return matches(name, y); });
  if (!BenchmarkRows::fits(table, options.x)) return collect(table, options);

  BenchmarkRows rows(table, options);
  collect(rows, rows.options());
  // Interleaved repetitions leave the sizes in any order.
  for (MeasuredGroup& group : all.groups) {
    for (MeasuredRun& run : group.runs) {
      if (run.file == table.file()) std::ranges::stable_sort(run.points, {}, &Measurement::x);
    }
  }
}

}  // namespace

std::vector<MeasuredGroup> read_measurements(const RateOptions& options, const Context& context) {
  Collection all;
  for (const std::string& file : options.files)
    read_file_of_measurements(file, options, context, all);
  join_groups_that_spell_x(all.groups);
  for (const MeasuredGroup& group : all.groups) refuse_subtotals(group);
  return std::move(all.groups);
}

}  // namespace lemmata::data
