#include "lemmata/engine/run/finding.hpp"

#include <gtest/gtest.h>

namespace lemmata::test {
namespace {

TEST(Finding, HasItsFiguresAsInPrint) {
  const std::vector<Figure> figures{
      {"a.ratio", 26586200.0}, {"ceiling", -2.784551}, {"count", 1720.63}, {"gap", "under 3e-15"}};
  EXPECT_EQ(with_figures("{a.ratio} and {count} times; {ceiling:6}; {gap}.", figures),
            "2.66·10^7 and 1720 times; −2.78455; under 3e-15.");
  EXPECT_EQ(with_figures("max{0, 1} is not {count}{", figures), "max{0, 1} is not 1720{");
  EXPECT_EQ(with_figures("} {count:-4} {ceiling:999}", figures), "} 2000 −2.78455");
}

}  // namespace
}  // namespace lemmata::test
