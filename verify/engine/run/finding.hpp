#pragma once

#include <string>
#include <vector>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// The sentence with each `{NAME}` replaced by that figure, to three digits and as in print. For
/// more digits write `{NAME:6}`. Braces around anything else stay as they are.
std::string with_figures(std::string_view sentence, const std::vector<Figure>& figures);

}  // namespace lemmata
