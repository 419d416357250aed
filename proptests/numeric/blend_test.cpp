#include "lemmata/numeric/blend.hpp"

#include "support/matrices.hpp"
#include "support/vector_targets.hpp"

namespace lemmata::test {
namespace {

TEST(Blend, MatchesTheFormulaAndLeavesOtherRowsAlone) {
  on_every_vector_target([] {
    Stream stream(1);
    for (const Index rows : {0, 1, 7, 8, 29}) {
      Matrix<double> values = uniform_matrix(30, 2, stream);
      const Matrix<double> y = uniform_matrix(rows, 2, stream);
      Matrix<double> expected = values;
      expected.topRows(rows) = clip(0.7 * values.topRows(rows) - 1.3 * clip(y, 0.5), 0.9);
      blend(values.topRows(rows), 0.7, values.topRows(rows), -1.3, y, 0.5, 0.9);
      EXPECT_TRUE(near(values, expected, 0));
    }
  });
}

}  // namespace
}  // namespace lemmata::test
