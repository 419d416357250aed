#pragma once

#include <string>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// The text of results.json. Numbers round-trip; one that is not finite is written as null.
std::string to_json(const Results& results);

}  // namespace lemmata
