#pragma once

#include <string>
#include <string_view>

namespace lemmata {

/// One of the two functions below.
using Markup = std::string (*)(std::string_view text);

std::string escape_html(std::string_view text);

/// Escaped, with `_` and `^` set as sub- and superscripts: σ_min, V^aux, m^(−½), E_{π*}. A name
/// such as `samples_needed` is left as it is.
std::string math_to_html(std::string_view text);

}  // namespace lemmata
