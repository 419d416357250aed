#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/feature_cases.hpp"
#include "lemmata/cdcpg/constants.hpp"
#include "lemmata/cdcpg/critic.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/search/generators.hpp"
#include "lemmata/engine/sweep.hpp"

namespace lemmata::cdcpg {
namespace {

/// M = E φ(φ − γφ′)ᵀ for features of norm at most L in m + 1 dimensions.
template <class T>
struct TdMatrix {
  Matrix<T> m;
  T gamma;
  T l_squared;
  double roundings_of_entries;

  [[nodiscard]] T size() const { return T(m.rows()); }
  [[nodiscard]] T norm_cap() const { return (1 + gamma) * l_squared; }
  [[nodiscard]] Accuracy accuracy() const {
    return {norm_cap(), roundings_of_entries + 8 * static_cast<double>(m.rows())};
  }
};

// Three families, each a generator and the matrix of its case.

Case any_law(Choices& choices) {
  const int size = choices.integer(1, 4);
  const int outcomes = choices.integer(1, 2 * size);
  const Matrix<double> phi = columns_in_ball(choices, size, outcomes);
  return {{"gamma", choices.fraction(8)},
          {"p", distribution(choices, outcomes)},
          {"phi", phi},
          {"phi_next",
           choices.chance(0.5) ? columns_in_ball(choices, size, outcomes) : Matrix<double>(-phi)}};
}

constexpr auto kOfAnyLaw = []<class T>(const Trial<T>& trial) -> TdMatrix<T> {
  const T gamma = trial.fraction("gamma");
  const Matrix<T> phi = trial.columns_in_ball("phi", 1);
  const Matrix<T> difference = phi - gamma * trial.columns_in_ball("phi_next", 1);
  return {phi * trial.distribution("p").asDiagonal() * difference.transpose(), gamma, T(1),
          static_cast<double>(phi.cols() + 4)};
};

Case random_features(Choices& choices, int m) {
  constexpr int kDimension = 3;
  const int samples = 2 * (m + 1);
  Stream stream = choices.stream();
  // The cube of half-width 0.57 lies inside the unit ball.
  const auto uniform = [&stream, samples](int rows, double bound) -> Matrix<double> {
    return Matrix<double>::NullaryExpr(rows, samples,
                                       [&] { return stream.uniform(-bound, bound); });
  };
  Case inputs{{"gamma", 0.95},
              {"r", uniform(1, 1)},
              {"r_next", uniform(1, 1)},
              {"f", uniform(kDimension, 0.57)},
              {"f_next", uniform(kDimension, 0.57)}};
  add_features(inputs,
               {.sigma = 0.05, .alpha = 0.01, .drift_bound = 1, .state_dimension = kDimension}, m,
               kDimension, choices.stream());
  return inputs;
}

constexpr auto kOfRandomFeatures = []<class T>(const Trial<T>& trial) -> TdMatrix<T> {
  const T gamma = trial.fraction("gamma");
  const RandomFeatures<T> features = read_features(trial);
  const Matrix<T> rewards = trial.columns_in_ball("r", 1);
  const Transitions<T> samples{
      features.inputs(rewards, read_drifts(trial, "f")),
      features.inputs(trial.columns_in_ball("r_next", 1), read_drifts(trial, "f_next")),
      rewards.transpose()};
  return {td_system(features.basis, samples, gamma).m, gamma, T(1 + 2),
          static_cast<double>(rewards.size()) + 2 * feature_roundings(features, 1)};
};

Case sign_flips(Choices& choices, int m) {
  Vector<double> mirror(m + 1);
  choices.stream().fill_normal({mirror.data(), static_cast<std::size_t>(m + 1)});
  return {{"gamma", 0.95}, {"L", 1.5}, {"v", mirror}};
}

/// φ is L times a uniformly drawn column of the reflection in v, and φ′ = −φ.
constexpr auto kOfSignFlips = []<class T>(const Trial<T>& trial) -> TdMatrix<T> {
  const T gamma = trial.fraction("gamma");
  const T l = trial.positive("L");
  const Vector<T> v = trial.vector("v");
  const Index n = v.size();
  const Matrix<T> phi =
      l * (Matrix<T>::Identity(n, n) - T(2 / v.squaredNorm()) * v * v.transpose());
  const Vector<T> zero = Vector<T>::Zero(n);
  const Transitions<T> samples{{phi, Matrix<T>(0, n), zero}, {-phi, Matrix<T>(0, n), zero}, zero};
  return {td_system<T>({}, samples, gamma).m, gamma, square(l), 8 * static_cast<double>(n + 4)};
};

template <class Bound>
Check over_any_law(const Bound& bound, PerEffort<int> cases = budget(100'000)) {
  return search({.name = "any_law",
                 .method = "Random laws on up to 8 pairs (φ, φ′) in the unit ball, for m up to 3.",
                 .generate = any_law,
                 .statement = [bound](auto& trial) { bound(trial, kOfAnyLaw(trial)); },
                 .cases = cases});
}

template <class Bound>
Check over_random_features(const Bound& bound) {
  return sweep({.name = "random_features",
                .method = "The critic's matrix from 2(m + 1) uniform samples, with the paper's "
                          "features at d = 3, σ = 0.05, α = 0.01, γ = 0.95.",
                .axis = "m",
                .sizes = geometric(1, 1024),
                .generate = random_features,
                .statement = [bound](auto& trial) { bound(trial, kOfRandomFeatures(trial)); },
                .cases = {1, 4, 16},
                .largest_reference_size = 32});
}

template <class Bound>
Check over_sign_flips(const Bound& bound, int most_features = 1024) {
  return sweep({.name = "sign_flips",
                .method =
                    "φ is drawn from an orthogonal basis of length L, and φ′ = −φ. This gives "
                    "the largest σ_min that there is.",
                .axis = "m",
                .sizes = geometric(1, most_features),
                .generate = sign_flips,
                .statement = [bound](auto& trial) { bound(trial, kOfSignFlips(trial)); },
                .cases = {1, 2, 8},
                .largest_reference_size = 32});
}

/// C_bin ≥ C_η(1 + 2γ)/(1 + γ)·L·U₁·growth(m + 1), at the largest μ that the matrix allows.
template <class Growth>
auto floor_grows_like(std::string name, const Growth& growth) {
  return [=]<class T>(Trial<T>& trial, const TdMatrix<T>& td) {
    Constants<T> k{.gamma = td.gamma};
    k.mu = sigma_min(td.m) * k.l_squared() / td.l_squared;
    if (!surely_less(T(0x1p-20), k.mu)) return;
    const T unit = k.kCEta * (1 + 2 * k.gamma) / (1 + k.gamma) * k.l() * k.u_1();
    trial.at_least(name, k.c_bin(), unit * growth(td.size()),
                   {k.c_bin(), td.accuracy().roundings + 8, 2 * k.l_squared() / k.mu});
  };
}

}  // namespace

Claim dimensional_obstruction() {
  const auto proposition_2 = []<class T>(Trial<T>& trial, const TdMatrix<T>& td) {
    const T least = sigma_min(td.m);
    const T typical = frobenius_norm(td.m) / sqrt(td.size());
    trial.at_most("sigma_min", least, td.norm_cap() / sqrt(td.size()), td.accuracy());
    trial.at_most("first_step", least, typical, td.accuracy());
    trial.at_most("second_step", typical, td.norm_cap() / sqrt(td.size()), td.accuracy());
  };
  const auto with_gamma_squared = []<class T>(Trial<T>& trial, const TdMatrix<T>& td) {
    const T bound = (1 + square(td.gamma)) * td.l_squared / sqrt(td.size());
    trial.at_most("sigma_min", sigma_min(td.m), bound, td.accuracy());
  };
  return {
      .id = "cdcpg/dimensional-obstruction",
      .title = "TD stability cannot be free of the dimension",
      .source = "CDCPG, Proposition 2",
      .basis = Basis::kPrinted,
      .statement =
          "For features of norm at most L in m + 1 dimensions, M = E φ(φ − γφ′)ᵀ has "
          "σ_min(M) ≤ ‖M‖_F/√(m + 1) ≤ (1 + γ)L²/√(m + 1).",
      .hypotheses = "‖φ‖ ≤ L and ‖φ′‖ ≤ L, under any joint law.",
      .checks = {over_random_features(proposition_2), over_sign_flips(proposition_2),
                 over_any_law(proposition_2)},
      .control = {"The bound with 1 + γ² for 1 + γ.", {over_any_law(with_gamma_squared)}},
      .gates = {{.figure = "sign_flips.sigma_min_at_1024", .relative = 1e-6},
                {.figure = "any_law.tightness", .absolute = 0.01}},
  };
}

Claim sharp_obstruction() {
  const auto bound = []<class T>(Trial<T>& trial, const TdMatrix<T>& td) {
    trial.at_most("sigma_min", sigma_min(td.m), td.norm_cap() / td.size(), td.accuracy());
  };
  const auto attained = []<class T>(Trial<T>& trial, const TdMatrix<T>& td) {
    trial.equal("sigma_min", sigma_min(td.m), td.norm_cap() / td.size(), td.accuracy());
  };
  const auto one_percent_less = []<class T>(Trial<T>& trial, const TdMatrix<T>& td) {
    trial.at_most("sigma_min", sigma_min(td.m), td.norm_cap() / td.size() * 99 / 100,
                  td.accuracy());
  };
  return {
      .id = "cdcpg/sharp-obstruction",
      .title = "The obstruction is 1/m, not 1/√m",
      .source = "Sharpens CDCPG, Proposition 2, by the nuclear norm",
      .basis = Basis::kDerived,
      .statement =
          "For features of norm at most L in m + 1 dimensions, σ_min(M) ≤ (1 + γ)L²/(m + 1), "
          "and orthogonal features that flip sign attain it. So Proposition 2 is loose by "
          "√(m + 1), and σ_min cannot fall as slowly as 1/√m.",
      .hypotheses = "‖φ‖ ≤ L and ‖φ′‖ ≤ L, under any joint law.",
      .checks = {over_random_features(bound), over_sign_flips(attained), over_any_law(bound)},
      .control = {"The bound lowered by 1%.", {over_any_law(one_percent_less)}},
      .gates = {{.figure = "sign_flips.sigma_min_at_1024", .relative = 1e-6}},
  };
}

Claim floor_growth() {
  const auto printed = floor_grows_like("printed", [](const auto& size) { return sqrt(size); });
  const auto linear = floor_grows_like("linear", [](const auto& size) { return size; });
  const auto faster = floor_grows_like("linear", [](const auto& size) { return size * 101 / 100; });
  const auto both = [=](auto& trial, const auto& td) {
    printed(trial, td);
    linear(trial, td);
  };
  return {
      .id = "cdcpg/floor-growth",
      .title = "More features raise the certified floor",
      .source = "CDCPG, Remark 3, (53)",
      .basis = Basis::kPrinted,
      .statement =
          "For any μ ≤ σ_min(M), C_bin ≥ C_η(1 + 2γ)/(1 + γ)·L·U₁·√(m + 1). By "
          "cdcpg/sharp-obstruction the same holds with m + 1 for its root.",
      .hypotheses = "‖φ‖ ≤ L in m + 1 dimensions, and 0 < μ ≤ σ_min(M).",
      .checks = {over_sign_flips(both, 256), over_any_law(both, budget(30'000))},
      .control = {"The bound with m + 1, raised by 1%.", {over_any_law(faster)}},
      .gates = {{.figure = "sign_flips.printed_at_256", .relative = 1e-6}},
  };
}

}  // namespace lemmata::cdcpg
