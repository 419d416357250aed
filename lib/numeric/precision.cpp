#include "lemmata/numeric/precision.hpp"

#include "lemmata/numeric/real.hpp"

namespace lemmata {
namespace {

thread_local int bits_of_thread = kDefaultBits;

unsigned decimal_digits(int bits) {
  return static_cast<unsigned>(std::ceil(bits * std::log10(2.0)));
}

void set_working_bits(int bits) {
  bits_of_thread = bits;
  Real::thread_default_precision(decimal_digits(bits));
}

// Boost starts every thread from this process-wide value, which is otherwise 20 digits.
[[maybe_unused]] const bool kDefaultIsSet =
    (Real::default_precision(decimal_digits(kDefaultBits)), true);

}  // namespace

int working_bits() { return bits_of_thread; }

Precision::Precision(int bits) : previous_(bits_of_thread) { set_working_bits(bits); }

Precision::~Precision() { set_working_bits(previous_); }

}  // namespace lemmata
