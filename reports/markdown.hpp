#pragma once

#include <string>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// The text of summary.md: the outcome, what failed, the findings and the counts. It is short
/// enough for a comment on a pull request, however many claims there are.
std::string to_markdown(const Results& results);

}  // namespace lemmata
