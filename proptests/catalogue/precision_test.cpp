// No double has slipped into the reference tier if its error shrinks with every doubling of the
// bits.

#include "lemmata/cdcpg/critic.hpp"
#include "lemmata/cdcpg/finite_chain.hpp"
#include "lemmata/cdcpg/random_features.hpp"
#include "lemmata/coopts/hard_family.hpp"
#include "lemmata/coopts/learning.hpp"
#include "lemmata/numeric/real.hpp"
#include "support/matrices.hpp"

namespace lemmata::test {
namespace {

void expect_convergence(const std::function<Real()>& quantity) {
  const auto at = [&quantity](int bits) {
    const Precision precision(bits);
    return quantity();
  };
  const Precision precision(1024);
  const Real limit = at(1024);
  for (const int bits : {128, 256, 512}) {
    const Real value = at(bits);
    const Real error = abs(value / limit - 1);
    EXPECT_LT(error, std::ldexp(1.0, 20 - bits)) << bits << " bits";
    EXPECT_GT(error, std::ldexp(1.0, -40 - bits)) << "the result does not depend on the precision";
  }
}

TEST(ReferenceConverges, OnTheCriticWithRandomFeatures) {
  expect_convergence([] {
    Stream stream(1);
    const auto [frequencies, phases] = cdcpg::draw_basis(4, 2, 0.3, stream);
    const cdcpg::RandomFeatures<Real> features{{0.3, 0.1, 2, 2},
                                               {frequencies.cast<Real>(), phases.cast<Real>()}};
    const auto draw = [&](Index rows) -> Matrix<Real> {
      return uniform_matrix(rows, 30, stream).cast<Real>();
    };
    const cdcpg::Transitions<Real> samples{features.inputs(draw(1), draw(2)),
                                           features.inputs(draw(1), draw(2)), draw(1).transpose()};
    const auto critic =
        cdcpg::solve_critic<Real>(cdcpg::td_system<Real>(features.basis, samples, 0.9), 0, 0);
    return critic.sigma_min * critic.weights.norm();
  });
}

TEST(ReferenceConverges, OnAFiniteChain) {
  expect_convergence([] {
    const Matrix<Real> p = Matrix<double>{{0.25, 0.75}, {0.5, 0.5}}.cast<Real>();
    const Vector<Real> law = cdcpg::occupancy<Real>(p, Vector<Real>::Unit(2, 0), 0.9);
    return lambda_min(cdcpg::population<Real>(p, law, p, 0.9).h);
  });
}

TEST(ReferenceConverges, OnALearningRun) {
  expect_convergence([] {
    const auto instance = coopts::hard_instance(1 / pi<Real>(), {1, 2, 3});
    return coopts::learn(instance, {.method = coopts::Method::kLmc, .episodes = 9}, Stream(1))
        .group_regret;
  });
}

}  // namespace
}  // namespace lemmata::test
