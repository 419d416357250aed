#pragma once

#include "lemmata/inputs/cells.hpp"

namespace lemmata {

/// A line of a table that spaces divide, and the views of its words.
struct SpacedLine {
  std::string_view text;
  Cells words;
};

/// The names that `header` gives to the columns of `row`, where a name may have several words.
///
/// The words are joined into names that end, or else start, exactly where the row's cells do; or
/// else into those that wider gaps divide. An index may be left without a name, and so is the
/// second of two columns that share one. Failing all that, each word is a name.
Cells spaced_names(const SpacedLine& header, const SpacedLine& row);

}  // namespace lemmata
