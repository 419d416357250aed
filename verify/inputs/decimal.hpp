#pragma once

#include <optional>
#include <string_view>

#include "lemmata/certify/rational.hpp"

namespace lemmata {

/// The exact value of text such as "-1.5e3". Empty for any other text, and if the exponent has more
/// than four digits.
std::optional<Rational> exact_decimal(std::string_view text);

}  // namespace lemmata
