#include "lemmata/inputs/decimal.hpp"

#include <algorithm>
#include <charconv>

namespace lemmata {
namespace {

using Integer = boost::multiprecision::mpz_int;

/// digits · 10^exponent
struct Parts {
  std::string digits;
  long exponent = 0;
};

std::optional<Parts> parts_of(std::string_view text) {
  const std::size_t exponent_at = std::min(text.find_first_of("eE"), text.size());
  Parts parts{std::string(text.substr(0, exponent_at))};
  double nearest = 0;
  if (parts.digits.empty() || parts.digits.find_first_not_of("-.0123456789") != std::string::npos ||
      std::from_chars(text.begin(), text.end(), nearest).ptr != text.end()) {
    return std::nullopt;
  }
  if (exponent_at < text.size()) {
    parts.exponent = std::strtol(std::string(text.substr(exponent_at + 1)).c_str(), nullptr, 10);
  }
  if (parts.exponent > kLargestPowerOfTen || parts.exponent < -kLargestPowerOfTen)
    return std::nullopt;
  if (const std::size_t point = parts.digits.find('.'); point != std::string::npos) {
    parts.digits.erase(point, 1);
    parts.exponent -= static_cast<long>(parts.digits.size() - point);
  }
  return parts;
}

Rational value_of(const Parts& parts) {
  Integer mantissa;
  mpz_set_str(mantissa.backend().data(), parts.digits.c_str(), 10);  // Boost reads 010 as octal.
  const Integer power = pow(Integer(10), static_cast<unsigned>(std::abs(parts.exponent)));
  return parts.exponent < 0 ? Rational(mantissa, power) : Rational(Integer(mantissa * power));
}

}  // namespace

std::optional<Rational> exact_decimal(std::string_view text) {
  const std::optional<Parts> parts = parts_of(text);
  return parts ? std::optional(value_of(*parts)) : std::nullopt;
}

Rational last_place_of(std::string_view text) {
  return value_of({"1", parts_of(text).value().exponent});
}

}  // namespace lemmata
