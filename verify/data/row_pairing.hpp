#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace lemmata::data {

/// A critic's two files are paired row by row. Where both have an index, it must bear that out: the
/// labels are equal, or numbers a constant apart, or each successor's is that of the next row.
class RowPairing {
 public:
  RowPairing(std::string features, std::string next)
      : features_(std::move(features)), next_(std::move(next)) {}

  /// Takes the labels of some more rows; none for a file without an index. Throws BadInput.
  void check(std::span<const std::string> now, std::span<const std::string> next);

 private:
  std::string features_;
  std::string next_;
  std::int64_t rows_ = 0;
  std::optional<double> offset_;  ///< In the first row.
  std::string successor_;         ///< In the last row.
  bool in_step_ = true;
  bool chained_ = true;
};

}  // namespace lemmata::data
