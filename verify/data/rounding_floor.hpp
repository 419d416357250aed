#pragma once

#include <optional>

#include "lemmata/data/prepared_runs.hpp"

namespace lemmata::data {

/// The earliest x, as the curves have it, at which a run that has fallen steadily to a tiny value
/// stalls or turns back. The rows from there on may show the arithmetic and not the method.
std::optional<double> rounding_floor(const PreparedRuns& runs);

}  // namespace lemmata::data
