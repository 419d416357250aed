#pragma once

#include <optional>
#include <string_view>

#include "lemmata/certify/rational.hpp"

namespace lemmata {

inline constexpr int kLargestPowerOfTen = 9999;

/// The exact value of text such as "-1.5e3". Empty for any other text, and if the exponent is past
/// ±kLargestPowerOfTen.
std::optional<Rational> exact_decimal(std::string_view text);

/// What a unit of the last digit is worth, in text that exact_decimal reads.
Rational last_place_of(std::string_view text);

}  // namespace lemmata
