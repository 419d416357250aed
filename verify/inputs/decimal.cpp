#include "lemmata/inputs/decimal.hpp"

#include <algorithm>
#include <charconv>

namespace lemmata {

std::optional<Rational> exact_decimal(std::string_view text) {
  using Integer = boost::multiprecision::mpz_int;
  constexpr long kMostExponent = 9999;
  const char* const end = text.data() + text.size();
  const std::size_t exponent_at = std::min(text.find_first_of("eE"), text.size());
  std::string digits(text.substr(0, exponent_at));
  double nearest = 0;
  if (digits.empty() || digits.find_first_not_of("-.0123456789") != std::string::npos ||
      std::from_chars(text.data(), end, nearest).ptr != end) {
    return std::nullopt;
  }
  long exponent = 0;
  if (exponent_at < text.size()) {
    exponent = std::strtol(std::string(text.substr(exponent_at + 1)).c_str(), nullptr, 10);
  }
  if (exponent > kMostExponent || exponent < -kMostExponent) return std::nullopt;
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<long>(digits.size() - point);
  }
  Integer mantissa;
  mpz_set_str(mantissa.backend().data(), digits.c_str(), 10);  // Boost reads 010 as octal.
  const Integer power = pow(Integer(10), static_cast<unsigned>(std::abs(exponent)));
  return exponent < 0 ? Rational(mantissa, power) : Rational(Integer(mantissa * power));
}

}  // namespace lemmata
