#pragma once

#include <string>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// The report as one page that loads nothing else. All text from `results` is escaped.
std::string to_html(const Results& results);

}  // namespace lemmata
