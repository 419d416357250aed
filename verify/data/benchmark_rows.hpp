#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "lemmata/data/rate_options.hpp"
#include "lemmata/inputs/table.hpp"

namespace lemmata::data {

/// Google Benchmark's CSV or JSON, seen as a table of measurements.
///
/// In the column `name`, "BM_Sort/1024/threads:2" has the number 1024. A further column holds its
/// family, "BM_Sort/threads:2". Times are in nanoseconds. Aggregates are passed over, except a mean
/// whose repetitions are not in the file, and so are the benchmarks without a size. A benchmark
/// that failed has empty cells.
class BenchmarkRows {
 public:
  /// Whether the table is Google Benchmark's, and `x` is `name` or one argument in it, as `name:2`.
  static bool fits(const Table& table, const std::string& x);

  BenchmarkRows(Table& table, const RateOptions& options);

  /// The options, with `x` and `group` as columns of these rows.
  [[nodiscard]] const RateOptions& options() const { return options_; }

  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] std::size_t width() const { return table_.width() + 1; }
  [[nodiscard]] std::int64_t line() const { return table_.line(); }
  [[nodiscard]] double number(std::size_t column) const;
  [[nodiscard]] std::string_view text(std::size_t column) const;

  /// Throws BadInput if a name has several arguments and `x` does not say which, or if rows
  /// that would be averaged differ in their `label`.
  bool next();

 private:
  /// Folded; empty if there is no such column.
  [[nodiscard]] std::string cell(std::string_view name) const;
  bool take_size(std::string_view name);
  void require_one_label();

  Table& table_;
  RateOptions options_;
  std::size_t name_column_;
  std::optional<std::size_t> group_column_;
  std::string argument_;            ///< Its name or its number from 1; empty for the only one.
  std::set<std::string> measured_;  ///< The names that have had a row of their own.
  std::optional<std::size_t> run_column_;
  std::optional<std::size_t> label_column_;    ///< Unless an option names it.
  std::map<std::string, std::string> labels_;  ///< Of each family, size and run.
  std::string family_;
  double size_ = 0;
  bool failed_ = false;
};

}  // namespace lemmata::data
