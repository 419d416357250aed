#pragma once

#include <stdexcept>

namespace lemmata {

/// The arithmetic of this build or this thread cannot certify anything.
struct BrokenArithmetic : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Tries what the certified tier assumes: rounding to nearest, gradual underflow, operations done
/// as written, and intervals that round outward. It throws BrokenArithmetic, naming the first that
/// fails, and takes a few microseconds.
void require_sound_arithmetic();

}  // namespace lemmata
