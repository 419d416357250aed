#include "lemmata/engine/search/choices.hpp"

#include <algorithm>
#include <cmath>

namespace lemmata {

// The word's high half picks one of 2^32 equal steps, and its low half a place within that step.
// Shrinking clears the low bits first, which leaves a short number.
double Choices::real(double low, double high) {
  // An odd multiplier spreads 32 bits over 64, so that a value near 0 has a whole mantissa too.
  constexpr std::uint64_t kSpread = 0x9e3779b97f4a7c15;
  const std::uint64_t word = next();
  const double coarse = static_cast<double>(word >> 32) * 0x1p-32;
  const double fine = static_cast<double>((word & 0xffffffff) * kSpread) * 0x1p-96;
  const double x = std::lerp(low, high, coarse) + (fine * high - fine * low);
  const double last = std::nextafter(high, low);
  return std::clamp(x, std::min(low, last), std::max(low, last));
}

double Choices::magnitude(double low, double high) {
  const double share = real(0, 1);
  double x = low * std::pow(high / low, share);
  // The power of a shrunk share is not short until it is rounded.
  if (const double steps = share * 0x1p32; steps == std::floor(steps)) {
    int exponent = 0;
    const double mantissa = std::frexp(x, &exponent);
    x = std::ldexp(std::floor(mantissa * 0x1p24), exponent - 24);
  }
  return std::max(low, std::min(x, std::nextafter(high, low)));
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
