#include "lemmata/numeric/parallel.hpp"

#include <stdexcept>
#include <thread>

#include <gtest/gtest.h>

#include "lemmata/numeric/real.hpp"

namespace lemmata::test {
namespace {

long bits_of_a_new_real() { return mpfr_get_prec(Real(1).backend().data()); }

TEST(Parallel, WorkersInheritThePrecision) {
  {
    const Precision precision(600);
    for (const long bits : parallel_map(2000, [](std::size_t) { return bits_of_a_new_real(); })) {
      EXPECT_GE(bits, 600);
      EXPECT_LE(bits, 604);
    }
  }
  EXPECT_EQ(working_bits(), kDefaultBits);
}

TEST(Parallel, ANewThreadStartsAtTheDefaultPrecision) {
  long bits = 0;
  std::thread([&bits] { bits = bits_of_a_new_real(); }).join();
  EXPECT_GE(bits, kDefaultBits);
}

TEST(Parallel, TheLowestIndexToThrowIsReported) {
  try {
    parallel_for(1000, [](std::size_t i) {
      if (i >= 499) throw std::runtime_error(std::to_string(i));
    });
    FAIL() << "nothing was thrown";
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "499");
  }
}

}  // namespace
}  // namespace lemmata::test
