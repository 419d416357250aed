#pragma once

// The cells of one line of a table, and what a cell looks like.

#include <string>
#include <string_view>
#include <vector>

namespace lemmata {

using Cells = std::vector<std::string_view>;

/// Without the spaces, tabs and no-break spaces at its ends.
std::string_view trimmed(std::string_view text);

/// Trimmed and in lower case, with each stretch of spaces as one: how names are compared.
std::string folded(std::string_view name);

/// Fills `cells` with trimmed views of `line`, less their enclosing quotes; a doubled quote inside
/// stays doubled. A space as `separator` stands for any stretch of spaces and tabs. False if the
/// line ends inside quotes.
bool split_cells(std::string_view line, char separator, Cells& cells);

/// Whether the cell is meant as a number: digits with signs, points, commas and an exponent, or a
/// word such as NaN. It need not be a valid one.
bool looks_numeric(std::string_view cell);

/// Whether `mark` could group thousands in the cell, as in 12,345 but not in 0,345 or 1,5.
bool could_group_thousands(std::string_view cell, char mark);

/// Starts with '#', but is not a spreadsheet's error value such as #N/A.
bool is_comment(std::string_view line);

}  // namespace lemmata
