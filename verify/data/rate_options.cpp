#include "lemmata/data/rate_options.hpp"

#include <cmath>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "lemmata/inputs/bad_input.hpp"

namespace lemmata::data {
namespace {

/// A number or a fraction, as "-1/2".
double parse_exponent(std::string_view what, std::string_view text) {
  constexpr double kLargest = 1000;
  const std::size_t bar = text.find('/');
  double value = parse_number(what, text.substr(0, bar));
  if (bar != std::string_view::npos) value /= parse_number(what, text.substr(bar + 1));
  if (std::abs(value) <= kLargest) return value;
  throw BadInput(
      fmt::format("{0} must lie between -{1} and {1}, not '{2}'.", what, kLargest, text));
}

}  // namespace

std::vector<Option> RateOptions::options() {
  using Text = const std::string&;
  return {
      {"x", "COL", "The column of x (the row number)", [this](Text text) { x = text; }},
      {"y", "COL", "The column of y; a glob makes a run of each match",
       [this](Text text) { y = text; }},
      {"run", "COL", "The column that tells runs apart", [this](Text text) { run = text; }},
      {"group", "COL", "Make a claim for each value of this column",
       [this](Text text) { group = text; }},
      {"runs-in", "AXIS", "rows or columns: each is a run of an array; --y is then all columns",
       [this](Text text) {
         const std::string axis = folded(text);
         if (axis != "rows" && axis != "columns") {
           throw unknown("--runs-in value", text, {"rows", "columns"});
         }
         runs_in_rows = axis == "rows";
         if (y.empty()) y += '*';
       }},
      {"ignore", "COL", "Average rows with one x even if their text differs here; may be a glob",
       [this](Text text) { ignore = text; }},
      {"at-most", "P", "Claim that the exponent is at most P",
       [this](Text text) { at_most = parse_exponent("--at-most", text); }},
      {"at-least", "P", "Claim that it is at least P",
       [this](Text text) { at_least = parse_exponent("--at-least", text); }},
      {"equals", "P", "Claim that it is P, as 0.5 or -2/3",
       [this](Text text) { equals = parse_exponent("--equals", text); }},
      {"tolerance", "T", "How far the exponent may miss P (0.05)",
       [this](Text text) { tolerance = parse_exponent("--tolerance", text); }},
      {"log-power", "Q", "Divide y by |log x|^Q first (0)",
       [this](Text text) { log_power = parse_exponent("--log-power", text); }},
      {"from", "X", "Leave out smaller x",
       [this](Text text) { from = parse_number("--from", text); }},
      {"to", "X", "Leave out larger x", [this](Text text) { to = parse_number("--to", text); }},
      {"toward", "LIMIT", "zero or infinity (the side of 1 where most x lie)",
       [this](Text text) {
         const std::string limit = folded(text);
         if (limit != "zero" && limit != "infinity") {
           throw unknown("--toward value", text, {"zero", "infinity"});
         }
         toward_zero = limit == "zero";
       }},
      {"cumulative", "", "Sum y over x first", [this](Text /*none*/) { cumulative = true; },
       Option::Kind::kFlag},
      {"expect", "VERDICT", "The verdict that passes (holds)",
       [this](Text text) { expect = parse_word<Expect>("--expect value", text); }},
  };
}

void RateOptions::validate() const {
  if (files.empty()) throw BadInput("a rate needs 'data': one or more files.");
  if (y.empty()) throw BadInput("a rate needs --y, the column of the measurement.");
  if (runs_in_rows.value_or(false) && !x.empty())
    throw BadInput(
        "--x does not go with --runs-in rows, where the columns' names or places give x.");
  if (equals.has_value() == (at_most || at_least)) {
    throw BadInput("a rate needs either --equals P, or --at-most P, --at-least P or both.");
  }
  if (at_most && at_least && *at_least > *at_most) throw BadInput("--at-least is above --at-most.");
  if (tolerance < 0) throw BadInput("--tolerance must not be negative.");
  if (from && to && *from >= *to) throw BadInput("--from must be less than --to.");
  std::set<std::filesystem::path> seen;
  for (const std::string& file : files) {
    std::error_code left_to_the_reader;
    const std::filesystem::path path = std::filesystem::canonical(file, left_to_the_reader);
    if (!path.empty() && !seen.insert(path).second) {
      throw BadInput(fmt::format("'{}' is given twice, and would count as two runs.", file));
    }
  }
}

}  // namespace lemmata::data
