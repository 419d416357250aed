#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lemmata/data/measurements.hpp"

namespace lemmata::data {

/// How the text in one column changes down the rows of one run. A number counts as no text.
class LabelHistory {
 public:
  /// From the first row on, in order. A column with many labels is not followed further.
  void note(std::int64_t line, std::string_view cell);

  /// Two of the labels, if they differ and are units, by their text or by the column's name.
  [[nodiscard]] std::optional<std::string> two_units(std::string_view column) const;

  /// Two labels that alternate along x and mark different curves: one is "train", or y jumps
  /// between them far more than it does within each. A status that has no bearing on y is no such
  /// label.
  [[nodiscard]] std::optional<std::string> two_series(std::string_view column,
                                                      std::vector<Measurement> points) const;

  /// Whether either of those could find anything.
  [[nodiscard]] bool varies() const { return changes_.size() > 1; }

 private:
  struct Change {
    std::int64_t line;
    std::size_t label;
  };

  std::vector<std::string> labels_{""};
  std::vector<Change> changes_;
};

}  // namespace lemmata::data
