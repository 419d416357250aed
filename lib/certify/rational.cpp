#include "lemmata/certify/rational.hpp"

#include <algorithm>

namespace lemmata {

std::string exact_text(const Rational& x) {
  using Integer = boost::multiprecision::mpz_int;
  std::string fraction = x.str();
  Integer rest = denominator(x);
  if (rest == 1) return fraction;

  const auto remove = [&rest](int prime) {
    return mpz_remove(rest.backend().data(), rest.backend().data(),
                      Integer(prime).backend().data());
  };
  const auto places = static_cast<unsigned>(std::max(remove(2), remove(5)));
  if (rest != 1) return fraction;

  const Integer scaled = abs(numerator(x)) * pow(Integer(10), places) / denominator(x);
  std::string digits = scaled.str();
  if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
  digits.insert(digits.size() - places, 1, '.');
  if (x < 0) digits.insert(0, 1, '-');
  // Two more characters are worth the easier reading: 0.25 rather than 1/4.
  return digits.size() <= fraction.size() + 2 ? digits : fraction;
}

}  // namespace lemmata
