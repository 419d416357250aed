#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "lemmata/inputs/cells.hpp"
#include "lemmata/inputs/layout.hpp"

namespace lemmata {

/// A series of JSON values, as JSON Lines is, seen as the rows of a table.
///
/// A value is one row, unless it lists rows: an array of objects or of arrays, or an object with
/// Google Benchmark's "benchmarks". The columns are named by the keys, as "loss", "eval.loss" or
/// "phi[0]"; rows that are arrays have no names. Numbers keep their digits as written.
class JsonRows {
 public:
  /// Gives the file's lines in turn, from the first.
  using NextLine = std::function<std::optional<std::string_view>()>;

  struct Row {
    std::int64_t line = 0;
    bool is_array = false;
    std::vector<std::pair<std::string, std::string>> cells;  ///< Each name with its text.
  };

  /// Whether a file of this name that starts with these lines is meant as JSON.
  static bool is_json(const std::string& file, const std::vector<std::string>& lines);

  /// Reads ahead for the columns. A key that first comes later is refused if it passes `needed`, or
  /// if `needed` is empty. Throws BadInput, as next() does.
  JsonRows(std::string file, const NextLine& next_line, NameTest needed);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] std::size_t width() const { return columns_.size(); }

  /// Fills `cells` with views that last until the next call, empty for a null or an absent key.
  /// Returns the row's line, or nothing at the end.
  std::optional<std::int64_t> next(const NextLine& next_line, Cells& cells);

 private:
  bool read_value(const NextLine& next_line);

  std::string file_;
  NameTest needed_;
  std::int64_t lines_ = 0;
  std::size_t bytes_ = 0;
  std::deque<Row> waiting_;
  Row row_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::size_t> columns_;
};

}  // namespace lemmata
