#pragma once

#include <string>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// The text of junit.xml, with a test case for each claim. A wrong verdict or a regression is a
/// failure; a fault, or a claim left inconclusive against its expectation, is an error.
std::string to_junit(const Results& results);

}  // namespace lemmata
