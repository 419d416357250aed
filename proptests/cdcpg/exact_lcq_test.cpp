#include "lemmata/cdcpg/exact_lcq.hpp"

#include "lemmata/cdcpg/certified_riccati.hpp"
#include "support/matrices.hpp"
#include "support/property.hpp"

namespace lemmata::test {
namespace {

using namespace cdcpg;

template <class T>
Regulator<T> scalar_regulator(double a, double b, double q, double r) {
  const auto matrix = [](double x) { return Matrix<T>::Constant(1, 1, T(x)); };
  return {matrix(a), matrix(b), matrix(q), matrix(r), T(1)};
}

Graph any_graph(Choices& choices) {
  const int agents = choices.integer(1, 6);
  std::vector<Graph::Edge> edges;
  for (int i = 0; i < agents; ++i) {
    for (int j = 0; j < i; ++j) {
      if (choices.chance(0.5)) edges.emplace_back(i, j);
    }
  }
  return {agents, edges};
}

/// The same doubles in any arithmetic.
template <class T>
Lcq<T> any_coefficients(Stream stream) {
  return {.rho = stream.uniform(-2, 2),
          .beta = stream.uniform(0.05, 2) * (2 * stream.below(2) - 1),
          .coupling = stream.uniform(-0.5, 0.5),
          .noise_std = stream.uniform(0, 1),
          .state_cost = stream.uniform(0.01, 2),
          .neighbor_cost = stream.uniform(0, 2),
          .action_cost = stream.uniform(0.01, 2),
          .initial_std = stream.uniform(0, 1),
          .policy_std = stream.uniform(0.1, 1),
          .gamma = stream.uniform(0.5, 0.999)};
}

TEST(Riccati, TakesTheStabilisingRootWhereTheCostSeesNothing) {
  EXPECT_NEAR(solve_riccati(scalar_regulator<double>(2, 1, 0, 1))(0), 3, 8 * kU);
  EXPECT_LT(abs(solve_riccati(scalar_regulator<Real>(2, 1, 0, 1))(0) - 3), 1e-70);
  EXPECT_NEAR(solve_riccati(scalar_regulator<double>(0.5, 1, 0, 1))(0), 0, 1e-30);
}

TEST(Riccati, AllowsFreeActions) {
  EXPECT_NEAR(solve_riccati(scalar_regulator<double>(2, 1, 1, 0))(0), 1, 8 * kU);
}

TEST(Riccati, RefusesWhatHasNoStabilisingSolution) {
  for (const auto& [a, b, q, r] :
       {std::array{2.0, 0.0, 1.0, 1.0}, {1, 0, 1, 1}, {1, 1, 0, 1}, {0.5, 0, 1, 0}}) {
    EXPECT_THROW(solve_riccati(scalar_regulator<double>(a, b, q, r)), std::domain_error) << a;
    EXPECT_THROW(solve_riccati(scalar_regulator<Real>(a, b, q, r)), std::domain_error) << a;
  }
}

TEST(Riccati, BothTiersLieInTheCertifiedEnclosure) {
  for_all(20, [](Choices& choices) {
    const Graph graph = any_graph(choices);
    const Stream stream = choices.stream();
    const LcqSystem<double> fast(graph, any_coefficients<double>(stream));
    const LcqSystem<Real> reference(graph, any_coefficients<Real>(stream));
    const LcqSystem<Interval> certified(graph, any_coefficients<Interval>(stream));
    const Interval truth = certified.return_at_cost(solve_riccati(certified.regulator));
    const Real slow = reference.return_at_cost(solve_riccati(reference.regulator));
    EXPECT_TRUE(truth.lower() <= slow && slow <= truth.upper());
    EXPECT_LT(truth.upper() - truth.lower(), 1e-30 * abs(slow));
    EXPECT_NEAR(fast.return_at_cost(solve_riccati(fast.regulator)) / to_double(slow), 1, 1e-12);
  });
}

TEST(Riccati, IsNotCertifiedWithoutAStateCost) {
  EXPECT_TRUE(solve_riccati(scalar_regulator<Interval>(2, 1, 0, 1))(0).is_indeterminate());
}

TEST(ExactLcq, GradientMatchesDifferencesOfTheReturn) {
  for_all(5, [](Choices& choices) {
    Stream stream = choices.stream();
    const LcqSystem<Real> system(any_graph(choices), any_coefficients<Real>(stream));
    const Index n = system.graph.agents();
    const Matrix<Real> gain =
        (0.1 * uniform_matrix(n, n, stream).cast<Real>() - system.regulator.a) / system.lcq.beta;
    const Matrix<Real> direction = uniform_matrix(n, n, stream).cast<Real>();
    const Real h = 1e-30;
    const Real difference = (exact_return<Real>(system, gain + h * direction).value() -
                             exact_return<Real>(system, gain - h * direction).value()) /
                            (2 * h);
    const Real slope = exact_gradient(system, gain).cwiseProduct(direction).sum() / n;
    EXPECT_LT(abs(slope / difference - 1), 1e-35);
  });
}

TEST(ExactLcq, BestDiagonalGainsAreStationaryAndNoBetterThanRiccati) {
  for_all(100, [](Choices& choices) {
    const LcqSystem<double> system(any_graph(choices), any_coefficients<double>(choices.stream()));
    const std::optional<Vector<double>> gains = best_diagonal_gains(system);
    if (!gains) return;
    const double best = exact_return<double>(system, gains->asDiagonal()).value();
    EXPECT_LE(best, system.return_at_cost(solve_riccati(system.regulator)) * (1 - 1e-12));
    for (Index i = 0; i < gains->size(); ++i) {
      for (const double step : {-1e-6, 1e-6}) {
        const Vector<double> moved = *gains + step * Vector<double>::Unit(gains->size(), i);
        EXPECT_LE(exact_return<double>(system, moved.asDiagonal()).value_or(best),
                  best * (1 - 1e-12));
      }
    }
  });
}

TEST(ExactLcq, FindsDiagonalGainsWhereCancellingTheDiagonalIsUnstable) {
  // The triangle's coupling has the modes 1.2, −0.6 and −0.6, which a shift brings to ±0.9.
  EXPECT_TRUE(best_diagonal_gains({Graph::ring(3), {.coupling = 0.6}}).has_value());
  // No shift does better, so the edge is at coupling = 1/(1.5·√γ) = 0.68399.
  EXPECT_TRUE(best_diagonal_gains({Graph::ring(3), {.coupling = 0.683}}).has_value());
  EXPECT_FALSE(best_diagonal_gains({Graph::ring(3), {.coupling = 0.685}}).has_value());
}

TEST(ExactLcq, GivesThePapersBenchmark) {
  const LcqSystem<double> system(Graph::path(9), {});
  const Matrix<double> p = solve_riccati(system.regulator);
  EXPECT_NEAR(system.return_at_cost(p), -2.7132303959065, 1e-12);
  EXPECT_NEAR(system.regulator.greedy_gain(p).diagonal().mean(), -0.3497783857814, 1e-12);
  EXPECT_NEAR(*exact_return<double>(system, best_diagonal_gains(system)->asDiagonal()),
              -2.7953610014908, 1e-12);
  EXPECT_FALSE(exact_return<double>(system, system.identity()).has_value());
}

}  // namespace
}  // namespace lemmata::test
