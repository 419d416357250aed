#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/engine/proof.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/search/generators.hpp"

namespace lemmata::coopts {
namespace {

template <class T>
T power(const T& base, Index exponent) {
  return exp(T(exponent) * log(base));
}

/// A largest set of points more than ε apart is an ε-cover, so a bound on every such set bounds
/// N_ε. B is 1. The second step of J.8 is asserted for ε up to `largest_epsilon`.
Check separated_points(int largest_epsilon) {
  const auto generate = [](Choices& choices) -> Case {
    const int dimension = choices.integer(1, 3);
    return {{"epsilon", choices.magnitude(0.125, 8)},
            {"points", columns_in_ball(choices, dimension, choices.integer(1, 6))}};
  };
  const auto statement = [largest_epsilon]<class T>(Trial<T>& trial) {
    const T epsilon = trial.positive("epsilon");
    const Matrix<T> points = trial.columns_in_ball("points", 1);
    for (Index i = 0; i < points.cols(); ++i) {
      for (Index j = 0; j < i; ++j) {
        if (!surely_less(epsilon, frobenius_norm<T>(points.col(i) - points.col(j)))) return;
      }
    }
    const T by_volume = power<T>(1 + 2 / epsilon, points.rows());
    const T rounded_up = power<T>(3 / epsilon, points.rows());
    trial.at_most("J.8", T(points.cols()), by_volume, {by_volume, 64});
    if (surely_less(epsilon, T(largest_epsilon)))
      trial.at_most("J.8_rounded", T(points.cols()), rounded_up, {rounded_up, 64});
  };
  return search(
      {.name = "ball",
       .method = "Sets of points in the unit ball that are more than ε apart, for d up to 3.",
       .generate = generate,
       .statement = statement,
       .cases = budget(50'000)});
}

/// The step of J.9's proof, which gives a cover of the functions from one of each weight vector.
Check nearby_weights() {
  const auto generate = [](Choices& choices) -> Case {
    const int dimension = choices.integer(1, 3);
    const int draws = choices.integer(1, 3);
    return {{"phi", columns_in_ball(choices, dimension, choices.integer(1, 3))},
            {"w", any_matrix(choices, dimension, draws, 2)},
            {"change", any_matrix(choices, dimension, draws)}};
  };
  const auto statement = []<class T>(Trial<T>& trial) {
    const auto largest = [](const Matrix<T>& all) -> T {
      return all.redux([](const T& a, const T& b) -> T { return max(a, b); });
    };
    const auto value = [&](const Matrix<T>& w) -> T {
      return min(T(1), max(T(0), largest(trial.columns_in_ball("phi", 1).transpose() * w)));
    };
    const Matrix<T> w = trial.matrix("w");
    const Matrix<T> change = trial.matrix("change");
    const T distance =
        sqrt(largest(change.unaryExpr([](const T& x) -> T { return square(x); }).colwise().sum()));
    trial.at_most("value_change", abs(value(w + change) - value(w)), distance, {6, 16});
  };
  return search({.name = "functions",
                 .method = "A truncated maximum over actions and draws moves by no more than the "
                           "draw that moves most.",
                 .generate = generate,
                 .statement = statement,
                 .cases = budget(50'000)});
}

/// n features lie evenly on the unit circle. Any non-empty subset of them, as the N = n weight
/// vectors, gives a function that is 1 on the subset and at most cos(2π/n) off it. These 2ⁿ − 1
/// functions are more than 2ε apart, so each needs an element of an ε-cover to itself.
Check subsets_of_a_circle(bool exponent_counts_the_draws) {
  const auto statement = [exponent_counts_the_draws]<class T>(Trial<T>& trial) {
    const int n = trial.integer("N");
    const T epsilon = (1 - cos(2 * pi<T>() / n)) * 49 / 100;
    const T bound = (exponent_counts_the_draws ? 2 * n : 2) * log(3 / epsilon);
    trial.at_most("log_covering_number", log(T((1L << n) - 1)), bound, {bound, 16, 1 / epsilon});
  };
  return proof({.name = "circle",
                .method = "The functions made by subsets of N features on a circle, with d = 2, "
                          "need a cover of 2ᴺ − 1.",
                .statement = statement,
                .cases = {{{"N", 12.0}}, {{"N", 16.0}}, {{"N", 24.0}}, {{"N", 32.0}}},
                .axis = "N"});
}

}  // namespace

Claim covering() {
  return {
      .id = "coopts/covering",
      .title = "Covering numbers, in their valid forms",
      .source = "CoopTS, Lemmas J.8 and J.9",
      .basis = Basis::kReconstructed,
      .statement =
          "A ball of radius B has N_ε ≤ (1 + 2B/ε)^d, which is at most (3B/ε)^d if ε ≤ B (J.8). "
          "Truncated maxima of N linear functions with weights in that ball have N_ε ≤ (3B/ε)^(dN) "
          "(J.9).",
      .hypotheses = "The norm is Euclidean, ε > 0, and features have norm at most 1.",
      .checks = {separated_points(1), nearby_weights(), subsets_of_a_circle(true)},
      .control =
          {"J.9 with the exponent d, and J.8's (3B/ε)^d for any ε: both as we read the paper.",
           {subsets_of_a_circle(false), separated_points(8)}},
      .gates = {{.figure = "circle.log_covering_number", .relative = 1e-6}},
  };
}

}  // namespace lemmata::coopts
