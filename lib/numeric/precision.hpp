#pragma once

namespace lemmata {

inline constexpr int kDefaultBits = 256;

/// The precision of this thread's new Real and Interval values, in bits.
int working_bits();

/// Sets this thread's working precision until the end of the scope. A Real gets at least `bits`
/// and at most four more, since Boost counts in decimal digits. Threads do not inherit the
/// precision: parallel_for hands it on.
class Precision {
 public:
  explicit Precision(int bits);
  ~Precision();
  Precision(const Precision&) = delete;
  Precision& operator=(const Precision&) = delete;

 private:
  int previous_;
};

}  // namespace lemmata
