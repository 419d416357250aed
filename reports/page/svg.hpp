#pragma once

#include <string>

#include "lemmata/reports/page/math.hpp"
#include "lemmata/reports/plot.hpp"

namespace lemmata {

/// The plot as an HTML figure with inline SVG, coloured by style.css. Labels are escaped, and
/// points that an axis cannot show are left out.
std::string to_figure(const Plot& plot, Markup markup);

}  // namespace lemmata
