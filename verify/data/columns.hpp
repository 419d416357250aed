#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lemmata/data/rate_options.hpp"

namespace lemmata::data {

/// Where a file holds what the options name. A column is named by its header, in any case and
/// spacing, or by its number from 1.
struct Columns {
  std::optional<std::size_t> x;
  std::optional<std::size_t> run;
  std::optional<std::size_t> group;
  std::vector<std::size_t> y;
  std::vector<std::size_t> others;  ///< All the rest, but for an index and those of `--ignore`.
  std::vector<double> x_of_y;       ///< If each row is a run, the x of each column of y.

  /// `names` has one entry for each column, empty if it has no name. Throws BadInput, also if
  /// the runs could be either the rows or the columns.
  Columns(const std::string& file, const std::vector<std::string>& names,
          const RateOptions& options);
};

/// Whether `name` is `pattern`, or matches it as a glob.
bool matches(std::string_view name, const std::string& pattern);

}  // namespace lemmata::data
