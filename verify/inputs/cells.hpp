#pragma once

// The cells of one line of a table, and what a cell looks like.

#include <string>
#include <string_view>
#include <vector>

namespace lemmata {

using Cells = std::vector<std::string_view>;

/// Without the spaces, tabs, line breaks and no-break spaces at its ends.
std::string_view trimmed(std::string_view text);

/// Trimmed and in lower case, with each stretch of spaces as one: how names are compared.
std::string folded(std::string_view name);

/// Folded, with '_' for each dash or space: how the keys of settings are compared.
std::string folded_key(std::string_view key);

/// Fills `cells` with trimmed views of `line`, less their enclosing quotes; a doubled quote inside
/// stays doubled. A space as `separator` stands for any stretch of spaces and tabs. False if the
/// line ends inside quotes.
bool split_cells(std::string_view line, char separator, Cells& cells);

/// Whether the cell is meant as a number: digits with signs, points, commas and an exponent, or a
/// word such as NaN. It need not be a valid one.
bool looks_numeric(std::string_view cell);

/// Whether `mark` could group thousands in the cell, as in 12,345 but not in 0,345 or 1,5.
bool could_group_thousands(std::string_view cell, char mark);

/// The number without the marks that group its thousands, if they can mean nothing else, as in
/// "1 024", "1,048,576" and "1.024,5". Any other cell comes back as it is.
std::string without_thousands(std::string cell);

/// Whether a row that starts with this cell may sum up other rows, as "Grand total" does.
bool names_a_summary(std::string_view cell);

/// Starts with '#', but is not a spreadsheet's error value such as #N/A; or is a fence or a table's
/// rule in Markdown.
bool is_comment(std::string_view line);

}  // namespace lemmata
