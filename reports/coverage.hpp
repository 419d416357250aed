#pragma once

#include <string>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// One line: how many cases met the hypotheses, how far they reached, and what is left.
std::string coverage_text(const Coverage& coverage);

}  // namespace lemmata
