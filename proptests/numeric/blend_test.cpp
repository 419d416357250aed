#include "lemmata/numeric/blend.hpp"

#include "support/matrices.hpp"
#include "support/vector_targets.hpp"

namespace lemmata::test {
namespace {

TEST(Blend, MatchesTheFormulaAndLeavesOtherRowsAlone) {
  on_every_vector_target([] {
    Stream stream(1);
    for (const Index rows : {0, 1, 7, 8, 29}) {
      for (Index terms = 0; terms < 9; ++terms) {
        Vector<double> values = uniform_matrix(30, 1, stream);
        const Matrix<double> others = uniform_matrix(rows, terms, stream);
        Vector<double> expected = values;
        expected.head(rows) *= 0.7;
        Blend<double> sum(values.head(rows));
        sum.add(0.7, values.head(rows));
        for (Index j = 0; j < terms; ++j) {
          const double factor = stream.uniform(-1, 1);
          const double limit = j % 2 == 0 ? 0.5 : kNoLimit;
          expected.head(rows) += factor * clip(others.col(j), limit);
          sum.add(factor, others.col(j), limit);
        }
        expected.head(rows) = clip(expected.head(rows), 0.9);
        sum.write(0.9);
        EXPECT_TRUE(near(values, expected, 0));
      }
    }
  });
}

TEST(Saturate, IsAScaledTanhAndLeavesOtherRowsAlone) {
  on_every_vector_target([] {
    Stream stream(1);
    for (const Index rows : {0, 1, 7, 8, 29}) {
      for (const double scale : {1e-9, 1.0, 30.0, 1e200}) {
        Matrix<double> values = scale * uniform_matrix(30, 2, stream);
        Matrix<double> expected = values;
        expected.topRows(rows) = 3 * (values.topRows(rows) / 3).array().tanh();
        auto top = values.topRows(rows);
        saturate(top, 3.0);
        EXPECT_TRUE(near(values, expected, 16 * kU * min(scale, 3.0)));
      }
    }
  });
}

}  // namespace
}  // namespace lemmata::test
