#include "lemmata/inputs/json_rows.hpp"

#include <filesystem>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "lemmata/inputs/abridged.hpp"
#include "lemmata/inputs/bad_input.hpp"

namespace lemmata {
namespace {

using Json = nlohmann::json;
using Row = JsonRows::Row;

constexpr std::size_t kHeadMebibytes = 2;
constexpr std::size_t kMostValueMebibytes = 16;
constexpr std::size_t kMostColumns = 1 << 18;
constexpr std::size_t kMostNameBytes = 500;

BadInput fault(const std::string& file, std::int64_t line, std::string_view cause) {
  return BadInput{fmt::format("{}:{}: {}", file, line, cause)};
}

/// The text of one value, gathered until its brackets close.
struct ValueText {
  std::string text;
  std::vector<std::int64_t> openings;  ///< The line of each opening bracket.
  std::int64_t depth = 0;

  /// Python and Google Benchmark write NaN and Infinity, which JSON lacks. They become strings, and
  /// so are refused only in a column that is read.
  void add(std::string_view line, std::int64_t number) {
    bool in_string = false;
    std::size_t copied = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
      const char c = line[i];
      if (c == '"') in_string = !in_string;
      if (in_string) {
        if (c == '\\') ++i;
      } else if (c == '{' || c == '[') {
        openings.push_back(number);
        ++depth;
      } else if (c == '}' || c == ']') {
        --depth;
      } else if (c == 'N' || c == 'I' || c == '-') {
        for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
          if (!line.substr(i).starts_with(word)) continue;
          text += fmt::format("{}\"{}\"", line.substr(copied, i - copied), word);
          copied = i + word.size();
          i = copied - 1;
          break;
        }
      }
    }
    text.append(line.substr(copied)).push_back('\n');
  }
};

/// Turns the parser's events for one value into rows.
class RowBuilder final : public Json::json_sax_t {
 public:
  RowBuilder(const std::string& file, const ValueText& value, std::int64_t line)
      : file_(file), value_(value), line_(line) {}

  std::vector<Row> rows() && {
    Json::sax_parse(value_.text, this);
    return std::move(rows_);
  }

  bool null() override { return add(""); }
  bool boolean(bool value) override { return add(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add(fmt::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(fmt::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override { return add(text); }
  bool string(string_t& text) override { return add(trimmed(text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(false); }
  bool start_array(std::size_t /*size*/) override { return open(true); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& text) override {
    key_ = text;
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view cause = error.what();
    throw fault(
        file_, line_,
        fmt::format("the JSON value that starts on this line is malformed or cut short. In it: {}",
                    abridged(cause.substr(cause.find(' ') + 1), 300)));
  }

 private:
  struct Level {
    std::string name;
    bool is_array = false;
    bool lists_rows = false;
    bool in_row = true;
    std::size_t count = 0;
  };

  /// Of the next member of the innermost object or array.
  std::string next_name() {
    Level& level = levels_.back();
    std::string name = level.is_array       ? fmt::format("{}[{}]", level.name, level.count)
                       : level.name.empty() ? key_
                                            : fmt::format("{}.{}", level.name, key_);
    ++level.count;
    if (name.size() <= kMostNameBytes && levels_.size() <= kMostNameBytes) return name;
    throw fault(
        file_, rows_.back().line,
        fmt::format("a key, with those around it, is over the limit of {} bytes.", kMostNameBytes));
  }

  bool add(std::string_view text) {
    if (levels_.empty() || levels_.back().lists_rows)
      throw fault(file_, line_, "a row must be a JSON object or array.");
    if (!levels_.back().in_row) return true;
    rows_.back().cells.emplace_back(next_name(), text);
    if (rows_.back().cells.size() <= kMostColumns) return true;
    throw fault(file_, rows_.back().line,
                fmt::format("the row is over the limit of {} columns.", kMostColumns));
  }

  bool open(bool is_array) {
    const std::int64_t line = value_.openings.at(opened_++);
    if (levels_.size() == 1 && levels_[0].is_array && levels_[0].count == 0) {
      if (!levels_[0].lists_rows) rows_.clear();
      levels_[0].lists_rows = true;
    } else if (levels_.size() == 1 && is_array && key_ == "benchmarks") {
      rows_.clear();
      levels_[0].in_row = false;
      levels_.push_back({.is_array = true, .lists_rows = true});
      return true;
    }
    if (levels_.empty() || levels_.back().lists_rows) {
      rows_.push_back({.line = line, .is_array = is_array});
      levels_.push_back({.is_array = is_array});
    } else if (levels_.back().in_row) {
      levels_.push_back({.name = next_name(), .is_array = is_array});
    } else {
      levels_.push_back({.in_row = false});
    }
    return true;
  }

  bool close() {
    levels_.pop_back();
    return true;
  }

  const std::string& file_;
  const ValueText& value_;
  std::int64_t line_;
  std::vector<Row> rows_;
  std::vector<Level> levels_;
  std::string key_;
  std::size_t opened_ = 0;
};

bool is_filled(std::string_view line) { return !trimmed(line).empty() && !is_comment(line); }

}  // namespace

bool JsonRows::is_json(const std::string& file, const std::vector<std::string>& lines) {
  const auto first = std::ranges::find_if(lines, is_filled);
  if (first == lines.end()) return false;
  const auto opens = [](std::string_view line) { return trimmed(line).find_first_of("{[") == 0; };
  if (!opens(*first)) return false;
  const std::string extension = folded(std::filesystem::path(file).extension().string());
  if (extension == ".json" || extension == ".jsonl" || extension == ".ndjson") return true;
  // A table's title may be in brackets too, or its first cells.
  const char last = trimmed(*first).back();
  const auto second = std::find_if(first + 1, lines.end(), is_filled);
  return last == '{' || last == '[' ||
         ((last == '}' || last == ']' || last == ',') && (second == lines.end() || opens(*second)));
}

JsonRows::JsonRows(std::string file, const NextLine& next_line, NameTest needed)
    : file_(std::move(file)), needed_(std::move(needed)) {
  while (bytes_ < kHeadMebibytes << 20 && read_value(next_line)) {
  }
  for (const Row& row : waiting_) {
    for (const auto& [name, text] : row.cells) {
      if (columns_.try_emplace(name, columns_.size()).second && !waiting_.front().is_array)
        names_.push_back(name);
    }
    if (width() > kMostColumns)
      throw fault(file_, row.line, fmt::format("this is over the limit of {} keys.", kMostColumns));
  }
}

bool JsonRows::read_value(const NextLine& next_line) {
  ValueText value;
  std::int64_t first = 0;
  while (first == 0 || value.depth > 0) {
    const std::optional<std::string_view> line = next_line();
    if (!line) break;
    ++lines_;
    if (first == 0 && !is_filled(*line)) continue;
    if (first == 0) first = lines_;
    value.add(*line, lines_);
    if (value.text.size() <= kMostValueMebibytes << 20) continue;
    throw fault(file_, first,
                fmt::format("the JSON value that starts on this line is cut short, or over the "
                            "limit of {} MiB. JSON Lines may have any length.",
                            kMostValueMebibytes));
  }
  if (first == 0) return false;
  bytes_ += value.text.size();
  for (Row& row : RowBuilder(file_, value, first).rows()) {
    if (!row.cells.empty()) waiting_.push_back(std::move(row));
  }
  return true;
}

std::optional<std::int64_t> JsonRows::next(const NextLine& next_line, Cells& cells) {
  while (waiting_.empty()) {
    if (!read_value(next_line)) return std::nullopt;
  }
  row_ = std::move(waiting_.front());
  waiting_.pop_front();
  if (row_.is_array != names_.empty())
    throw fault(file_, row_.line, "some rows are objects, and others arrays.");
  cells.assign(width(), {});
  for (const auto& [name, text] : row_.cells) {
    if (const auto column = columns_.find(name); column != columns_.end()) {
      if (!cells[column->second].empty())
        throw fault(file_, row_.line, fmt::format("the row has the key '{}' twice.", name));
      cells[column->second] = text;
    } else if (row_.is_array || !needed_ || needed_(name)) {
      throw fault(file_, row_.line,
                  fmt::format("'{}' is in no row of the first {} MiB, which set the columns. Give "
                              "it in the first row, as null if it has no value.",
                              name, kHeadMebibytes));
    }
  }
  return row_.line;
}

}  // namespace lemmata
