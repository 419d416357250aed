#include <lemmata/lemmata.hpp>

#include "numerics.hpp"

using namespace lemmata;

Claim softplus_is_accurate() {
  const Agreement within_two_ulps{
      .method = "Points of (−1000, 1000), on every scale.",
      .generate = [](Choices& choices) -> Case {
        return {{"x", choices.centred(choices.magnitude(1e-3, 1e3))}};
      },
      .routine = [](auto& trial) { return numerics::softplus(trial.scalar("x")); },
      .formula = [](auto& trial) { return log(1 + exp(trial.scalar("x"))); },
      .ulps = 2};
  return {.id = "numerics/softplus",
          .title = "Softplus is accurate",
          .statement = "softplus(x) is within 2 ulps of log(1 + exp(x))",
          .checks = {agreement(within_two_ulps)}};
}

Claim monte_carlo_converges() {
  const auto error = [](int samples, int /*variant*/, Stream& stream) {
    return abs(numerics::monte_carlo(samples, [&] { return stream.uniform(); }) - 1.0 / 3);
  };
  const Rate::Design design{levels(geometric(16, 1024), 2000), /*tolerance=*/0.05};
  return {.id = "numerics/monte-carlo",
          .title = "The Monte Carlo rate",
          .statement = "The mean error falls like 1/√n",
          .checks = {rate({.method = "2,000 runs at each size.",
                           .size_label = "samples",
                           .value_label = "error",
                           .measure = error,
                           .exponent = -0.5,
                           .design = {design, design, design}})}};
}

Claim triangle_inequality() {
  const auto two_matrices = [](Choices& choices) -> Case {
    const int n = choices.integer(1, 4);
    return {{"A", any_matrix(choices, n, n)}, {"B", any_matrix(choices, n, n)}};
  };
  const auto within = [](double factor) -> Statement {
    return [factor]<class T>(Trial<T>& trial) {
      const Matrix<T> a = trial.matrix("A");
      const Matrix<T> b = trial.matrix("B");
      const T sum = sigma_max(a) + sigma_max(b);
      trial.at_most("norm", sigma_max<T>(a + b), factor * sum, {sum, 16 * a.rows()});
    };
  };
  return {.id = "norms/triangle",
          .title = "The triangle inequality",
          .source = "Any textbook",
          .statement = "‖A + B‖ ≤ ‖A‖ + ‖B‖",
          .checks = {search({.method = "Random matrices up to 4 × 4.",
                             .generate = two_matrices,
                             .statement = within(1)})},
          .control = {"The bound lowered by 1%.",
                      {search({.generate = two_matrices, .statement = within(0.99)})}}};
}

std::vector<Claim> lemmata::catalogue() {
  return {softplus_is_accurate(), monte_carlo_converges(), triangle_inequality()};
}
