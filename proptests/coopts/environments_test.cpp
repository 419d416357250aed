#include "lemmata/coopts/environments.hpp"

#include "lemmata/coopts/theory.hpp"
#include "lemmata/numeric/linear_algebra.hpp"
#include "support/matrices.hpp"
#include "support/property.hpp"

namespace lemmata::test {
namespace {

using namespace coopts;

/// The reward and then the probabilities, for each pair (column) of one step.
Matrix<double> table_of(const Mdp<double>& mdp, int step) {
  Matrix<double> table = Matrix<double>::Zero(1 + mdp.states, mdp.pairs());
  for (int pair = 0; pair < mdp.pairs(); ++pair) {
    const Move<double>& move = mdp.moves[step * mdp.pairs() + pair];
    table(0, pair) = move.reward;
    for (const auto& next : move.successors) table(1 + next.state, pair) += next.probability;
  }
  return table;
}

TEST(Chain, PaysTenAtBestAndLittleForGoingLeft) {
  for (const int length : {2, 10, 25}) {
    const Mdp<double> mdp = chain<double>(length).mdp;
    ExactValues<double> values(mdp);
    EXPECT_EQ(values.optimal(), 10);
    EXPECT_NEAR(values.of(Policy::Zero(length, mdp.horizon)), 0.001 * (length + 7), 1e-15);
  }
}

TEST(RandomLinearMdp, IsAnMdpThatIsLinearInItsFeatures) {
  for_all(30, [](Choices& choices) {
    Stream stream = choices.stream();
    const MdpShape shape{.states = choices.integer(4, 6),
                         .actions = 4,
                         .horizon = 2,
                         .dimension = choices.integer(1, 4)};
    const LinearMdp<double> instance = random_linear_mdp<double>(shape, stream);
    const Matrix<double> table = table_of(instance.mdp, 1);
    EXPECT_LE(instance.features.colwise().norm().maxCoeff(), 1 + 4 * kU);
    EXPECT_GE(table.minCoeff(), 0);
    EXPECT_LE(table.maxCoeff(), 1 + 8 * kU);
    EXPECT_TRUE(near(table.bottomRows(shape.states).colwise().sum(),
                     Matrix<double>::Ones(1, table.cols()), 32 * kU));
    Matrix<double> stacked(shape.dimension + table.rows(), table.cols());
    stacked << instance.features, table;
    EXPECT_LT(singular_values(stacked)(shape.dimension), 100 * kU);
  });
}

TEST(Misspecify, GivesEachAgentItsOwnMdpWithinZeta) {
  LinearMdp<double> instance = chain<double>(4);
  misspecify(instance, 0.25, 2, Stream(1));
  for (const Mdp<double>& own : instance.of_agents) {
    const Matrix<double> change = table_of(own, 3) - table_of(instance.mdp, 3);
    EXPECT_LE(change.row(0).cwiseAbs().maxCoeff(), 0.25);
    EXPECT_EQ(change.bottomRows(4).cwiseAbs().colwise().sum().maxCoeff() / 2, 0.25);
    EXPECT_TRUE(change.bottomRows(4).colwise().sum().isZero(0));
  }
  EXPECT_NE(table_of(instance.played_by(0), 3), table_of(instance.played_by(1), 3));
}

TEST(Theory, ParametersMeetTheirImplicitConditions) {
  for_all(50, [](Choices& choices) {
    const auto size = [&choices](double most) { return std::floor(choices.magnitude(1, most)); };
    const Theory<double> t{size(100),
                           size(100),
                           size(1000),
                           size(1e9),
                           choices.magnitude(1e-9, 0.5),
                           choices.one_of({0.0, 0.1})};
    const Theory<double> phe = t.within_phe_proof();
    const auto [sigma, draws] = phe_parameters(phe, t.delta, t.optimism_slack());
    EXPECT_GT(sigma, phe.least_sigma(sigma, draws));
    EXPECT_LT(sigma, 1.000001 * phe.least_sigma(sigma, draws));
    EXPECT_EQ(draws,
              std::max(1.0, ceil(t.least_samples(t.optimism_slack() / phe.phe_alpha(sigma, draws),
                                                 phe_miss_probability<double>()))));
    const Theory<double> lmc = t.within_lmc_proof();
    const auto [beta, chains] = lmc_parameters(lmc, t.delta, t.optimism_slack());
    EXPECT_GT(1 / sqrt(beta), lmc.least_temperature_root(beta, chains));
  });
}

}  // namespace
}  // namespace lemmata::test
