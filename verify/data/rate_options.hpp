#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lemmata/data/option.hpp"
#include "lemmata/reports/vocabulary.hpp"

namespace lemmata::data {

/// Does y follow x^P · |log x|^Q? docs/data.md describes each option.
struct RateOptions {
  std::string id = "rate";
  std::vector<std::string> files;
  std::string x;  ///< Empty for the row number.
  std::string y;
  std::string run;
  std::string group;
  std::string ignore;                ///< A glob of the columns whose text may differ at one x.
  std::optional<bool> runs_in_rows;  ///< Unset: in columns, if that is beyond doubt.
  std::optional<double> at_most;
  std::optional<double> at_least;
  std::optional<double> equals;
  double tolerance = 0.05;
  double log_power = 0;
  std::optional<double> from;
  std::optional<double> to;
  std::optional<bool> toward_zero;  ///< Unset: as the values of x suggest.
  bool cumulative = false;
  Expect expect = Expect::kHolds;

  /// They write to this object, which must outlive them.
  std::vector<Option> options();

  /// Throws BadInput if one is missing, or two conflict.
  void validate() const;
};

}  // namespace lemmata::data
