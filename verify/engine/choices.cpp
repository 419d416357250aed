#include "lemmata/engine/choices.hpp"

#include <algorithm>
#include <cmath>

namespace lemmata {

double Choices::real(double low, double high) {
  return low + (high - low) * (static_cast<double>(next() >> 32) * 0x1p-32);
}

double Choices::magnitude(double low, double high) {
  int exponent = 0;
  const double mantissa = std::frexp(low * std::pow(high / low, real(0, 1)), &exponent);
  return std::max(low, std::ldexp(std::floor(mantissa * 0x1p24), exponent - 24));
}

double Choices::centred(double bound) {
  const bool negative = chance(0.5);
  const double size = real(0, bound);
  return negative && size > 0 ? -size : size;
}

double Choices::fraction(int closest) {
  const bool near_one = chance(0.5);
  const int halvings = chance(0.5) ? integer(0, closest) : 0;
  const double distance = std::ldexp(real(0.5, halvings == 0 ? 0x1p-6 : 0.25), -halvings);
  return near_one ? 1 - distance : distance;
}

}  // namespace lemmata
