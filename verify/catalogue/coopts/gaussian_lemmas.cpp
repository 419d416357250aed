#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/coopts/theory.hpp"
#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/proof.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::coopts {
namespace {

Mean at_several_levels(std::string name, std::string method,
                       std::function<double(double, Stream&)> fails) {
  return {.name = std::move(name),
          .method = std::move(method),
          .point_label = "δ",
          .value_label = "chance of failure",
          .points = {0.05, 0.1, 0.2, 0.4},
          .measure = std::move(fails),
          .predicted =
              [](double delta) {
                return Band{0, delta};
              },
          .runs = {10'000, 40'000, 200'000}};
}

/// J.5, with its bound times `share`.
Check squared_norm(double share) {
  return probability(at_several_levels("J.5", "X = (z₁, z₂/2), whose covariance has trace 5/4.",
                                       [share](double delta, Stream& stream) {
                                         const double first = stream.normal();
                                         return square(first) + square(stream.normal() / 2) >
                                                share * 1.25 / delta;
                                       }));
}

/// J.11 with this c. The norm ‖x‖_Λ/√a of a draw is that of a standard normal vector, whatever Λ
/// is.
Check largest_of_draws(double c) {
  return probability(at_several_levels(
      "J.11", "The longest of N = 8 draws, at d = 1, where the bound is tightest.",
      [c](double delta, Stream& stream) {
        constexpr int kDraws = 8;
        double longest = 0;
        for (int n = 0; n < kDraws; ++n) longest = max(longest, abs(stream.normal()));
        return longest > c * sqrt(log(kDraws / delta));
      }));
}

/// J.10, with `factor` on its last bound.
template <class Factor>
Check normal_tails(const Factor& factor) {
  const auto statement = [factor]<class T>(Trial<T>& trial) {
    const T z = trial.scalar("z");
    const T two_sided = erfc(z / sqrt(T(2)));
    const T bell = exp(-square(z) / 2);
    const Accuracy accuracy{bell, 16, 1 + square(z)};
    const double exactly = trial.inputs().at("z")(0);
    if (exactly >= 0 && exactly <= 1)
      trial.at_least("near_tail", two_sided / 2, bell / sqrt(8 * pi<T>()), accuracy);
    if (exactly < 1) return;
    const T t = bell / (z * sqrt(pi<T>()));
    trial.at_least("far_tail_lower", two_sided, t / 2, accuracy);
    trial.at_most("far_tail_upper", two_sided, factor(T(2)) * t, accuracy);
  };
  return search({.name = "J.10",
                 .method = "Points z from 0 to 12.",
                 .generate = [](Choices& choices) -> Case {
                   return {{"z", choices.real(0, choices.one_of({2, 12}))}};
                 },
                 .statement = statement,
                 .cases = budget(20'000)});
}

Check constants() {
  const auto statement = []<class T>(Trial<T>& trial) {
    const auto rounds_to = [&trial](const std::string& name, const T& value, int ten_thousandths) {
      trial.tiers_agree(name, value, {1, 16});
      trial.at_most(name + "_rounding", abs(value - T(ten_thousandths) / 10'000), T(1) / 20'000,
                    {1, 16});
    };
    rounds_to("c0", phe_miss_probability<T>(), 8413);
    rounds_to("c0_prime", lmc_miss_probability<T>(), 8790);
  };
  return proof({.name = "constants",
                .method = "c₀ and c₀′ to four places, on intervals.",
                .statement = statement});
}

}  // namespace

Claim gaussian_lemmas() {
  return {
      .id = "coopts/gaussian-lemmas",
      .title = "Gaussian tails",
      .source = "CoopTS, Lemmas J.5, J.10 and J.11",
      .basis = Basis::kReconstructed,
      .statement =
          "With probability 1 − δ, ‖X‖² ≤ tr Σ/δ (J.5), and N draws from N(0, aΛ⁻¹) have ‖x‖_Λ ≤ "
          "√(2da·log(dN/δ)) (J.11). P(Z > z) ≥ exp(−z²/2)/√(8π) on [0, 1], and for z ≥ 1, with "
          "t = exp(−z²/2)/(z√π), t/2 ≤ P(|Z| > z) ≤ √2·t (J.10, with the √2 that it needs). "
          "c₀ = Φ(1) ≈ 0.8413 and c₀′ = 1 − 1/(2√(2eπ)) ≈ 0.8790.",
      .hypotheses = "X ~ N(0, Σ), Z ~ N(0, 1), and Λ ≻ 0.",
      .checks = {squared_norm(1), largest_of_draws(sqrt(2.0)),
                 normal_tails([](const auto& two) { return sqrt(two); }), constants()},
      .control = {"J.10's last bound without the √2, as we read the paper; J.5 with a fifth of its "
                  "bound; and J.11 with 1 for √2.",
                  {normal_tails([](const auto& two) { return two / 2; }), squared_norm(0.2),
                   largest_of_draws(1)}},
      .gates = {{.figure = "constants.c0", .relative = 1e-6},
                {.figure = "constants.c0_prime", .relative = 1e-6},
                {.figure = "J.10.tightness", .absolute = 0.01}},
  };
}

}  // namespace lemmata::coopts
