// Projected ascent with an inexact gradient: Appendix O.

#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/two_agents.hpp"
#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/proof.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/search/generators.hpp"

namespace lemmata::cdcpg {
namespace {

/// J(θ) = gᵀθ + ½Σ h_i·θ_i² + a·cos(ωᵀθ) on the box [−1, 1]ⁿ, and errors for some steps from θ.
Case objective_and_errors(Choices& choices, int steps) {
  const int n = choices.integer(1, 3);
  const auto any_vector = [&](double bound) {
    return Vector<double>(any_matrix(choices, n, 1, bound));
  };
  const double size = choices.magnitude(0.0625, 16);
  return {{"eta_share", choices.one_of({1.0, choices.fraction(8)})},
          {"g", any_vector(size)},
          {"h", any_vector(1)},
          {"a", choices.centred(1)},
          {"omega", any_vector(4)},
          {"theta", Vector<double>(any_vector(1.5).cwiseMax(-1).cwiseMin(1))},
          {"errors", any_matrix(choices, n, steps, 4 * size)}};
}

template <class T>
class Ascent {
 public:
  explicit Ascent(const Trial<T>& trial)
      : theta(trial.vector("theta")),
        g_(trial.vector("g")),
        h_(trial.vector("h")),
        omega_(trial.vector("omega")),
        a_(trial.scalar("a")) {
    // Any larger constant is a Lipschitz constant too; the floor keeps η finite.
    T smoothness(0x1p-6);
    for (const T& curvature : h_) smoothness = max(smoothness, T(abs(curvature)));
    eta = trial.positive("eta_share") / (4 * (smoothness + abs(a_) * omega_.dot(omega_)));
  }

  [[nodiscard]] T value() const {
    return g_.dot(theta) + h_.dot(theta.cwiseProduct(theta)) / 2 + a_ * cos(omega_.dot(theta));
  }

  /// Π(θ + η(∇J + error))
  [[nodiscard]] Vector<T> next(const Vector<T>& error) const {
    const T wave = a_ * sin(omega_.dot(theta));
    Vector<T> moved = theta;
    for (Index i = 0; i < moved.size(); ++i) {
      const T slope = g_(i) + h_(i) * theta(i) - wave * omega_(i) + error(i);
      moved(i) = max(T(-1), min(T(1), T(theta(i) + eta * slope)));
    }
    return moved;
  }

  /// ‖G_η‖²
  [[nodiscard]] T stationarity() const {
    return square<T>(frobenius_norm<T>(next(Vector<T>::Zero(theta.size())) - theta) / eta);
  }

  /// For sums of J, η‖G_η‖² and η‖e‖² along the steps. A step magnifies an error in θ by at most
  /// 1 + ηL_J ≤ 5/4.
  [[nodiscard]] Accuracy accuracy(const Matrix<T>& errors) const {
    const T slope = 16 + frobenius_norm<T>(g_) + frobenius_norm(errors);
    return {slope * (1 + eta * slope), 64 * errors.cols(), pow(1.25, errors.cols())};
  }

  Vector<T> theta;
  T eta;

 private:
  Vector<T> g_;
  Vector<T> h_;
  Vector<T> omega_;
  T a_;
};

/// (100), with `eighths`/8 for the weight of the error.
Statement one_step(int eighths) {
  return [eighths]<class T>(Trial<T>& trial) {
    Ascent<T> ascent(trial);
    const Matrix<T> error = trial.matrix("errors");
    const T promised = 3 * ascent.eta / 16 * ascent.stationarity();
    const T before = ascent.value();
    ascent.theta = ascent.next(error);
    const T allowance = eighths * ascent.eta / 8 * square(frobenius_norm(error));
    trial.at_least("gain", ascent.value() - before + allowance, promised, ascent.accuracy(error));
  };
}

/// Theorem 5 on one path, times nηK, with `thirds`/3 for C₂ and C₃. The best value on the path
/// stands for J*, which is no less.
Statement many_steps(int thirds) {
  return [thirds]<class T>(Trial<T>& trial) {
    Ascent<T> ascent(trial);
    const Matrix<T> errors = trial.matrix("errors");
    const T first = ascent.value();
    T best = first;
    T total(0);
    for (Index k = 0; k < errors.cols(); ++k) {
      total += ascent.eta * ascent.stationarity();
      ascent.theta = ascent.next(errors.col(k));
      best = max(best, ascent.value());
    }
    const T bound =
        (16 * (best - first) + thirds * ascent.eta * square(frobenius_norm(errors))) / 3;
    trial.at_most("stationarity", total, bound, ascent.accuracy(errors));
  };
}

Case one_error(Choices& choices) { return objective_and_errors(choices, 1); }
Case many_errors(Choices& choices) { return objective_and_errors(choices, choices.integer(1, 12)); }

/// The first term of Theorem 5 alone, with `constant` for its 16/3.
Check algorithm_within(double constant) {
  const auto share_of_bound = [constant](double iterations, Stream& stream) {
    const auto run = two_agents::train<double>(static_cast<int>(iterations), 1024, stream);
    return run.stationarity / (constant * two_agents::descent_term(iterations));
  };
  return mean({.name = "algorithm",
               .method = std::string(two_agents::kDescription) +
                         " With 1,024 samples a batch, the bound's first term is enough.",
               .point_label = "K",
               .value_label = "mean of ‖G_η‖²/n over the first term",
               .points = {2, 4, 8, 16, 32},
               .measure = share_of_bound,
               .predicted =
                   [](double /*iterations*/) {
                     return Band{0, 1};
                   },
               .runs = {16, 100, 400}});
}

/// Appendix O's example, from x = 0.
template <class T>
struct NoiseWitness {
  T eta;

  [[nodiscard]] T step(int noise) const { return max(T(0), min(T(1), T(eta * (noise - 1)))); }
  static T value(const T& x) { return -x - square(x) / 2; }
  /// 6·(E J(x⁺) − J(0)), which is exact in binary where the mean itself is not.
  [[nodiscard]] T six_times_gain() const { return 2 * value(step(2)) + 4 * value(step(-1)); }
};

Check at_halving_steps(Statement statement) {
  std::vector<Case> cases;
  for (int k = 0; k <= 10; ++k) cases.push_back({{"eta", std::ldexp(1.0, -k)}});
  return proof({.method = "At η = 1, ½, …, 2⁻¹⁰, without rounding. For η ≤ 1 the projection acts "
                          "alike, so each side is a quadratic in η, and three values settle it.",
                .statement = std::move(statement),
                .cases = cases,
                .axis = "eta"});
}

}  // namespace

Claim ascent_step() {
  return {
      .id = "cdcpg/ascent-step",
      .title = "One projected step gains, up to the gradient's error",
      .source = "CDCPG, (100)",
      .basis = Basis::kPrinted,
      .statement =
          "For η ≤ 1/(4L_J) and any error e in the gradient, J(θ⁺) ≥ J(θ) + "
          "(3η/16)‖G_η‖² − (7η/8)‖e‖².",
      .hypotheses = "J is L_J-smooth, and the step is projected onto a convex set.",
      .checks = {search({.method = "A quadratic plus a wave, on a box in up to three dimensions.",
                         .generate = one_error,
                         .statement = one_step(7)})},
      .control = {"The same with ¼ for ⅞.",
                  {search({.generate = one_error, .statement = one_step(2)})}},
      .gates = {{.figure = "tightness", .relative = 0.05}},
  };
}

Claim noise_witness() {
  const auto printed = []<class T>(Trial<T>& trial) {
    const NoiseWitness<T> example{trial.positive("eta")};
    trial.equal("gradient_mapping", example.step(0), T(0), {1, 4});
    trial.equal("six_times_loss", -example.six_times_gain(), 2 * example.eta + square(example.eta),
                {example.eta, 16});
  };
  const auto classical = []<class T>(Trial<T>& trial) {
    const NoiseWitness<T> example{trial.positive("eta")};
    const int variance = 2;
    trial.at_most("loss", -example.six_times_gain() / 6, 100 * square(example.eta) * variance,
                  {200 * example.eta, 16});
  };
  return {
      .id = "cdcpg/noise-witness",
      .title = "Under projection, noise costs order η",
      .source = "CDCPG, Appendix O",
      .basis = Basis::kPrinted,
      .statement =
          "On [0, 1] with J = −x − x²/2, at x = 0, with noise +2 with probability ⅓ and "
          "otherwise −1, and η ≤ 1: G_η = 0, and E J(x⁺) − J(0) = −η/3 − η²/6.",
      .hypotheses = "The noise has mean zero, and the step is projected onto [0, 1].",
      .checks = {at_halving_steps(printed)},
      .control = {"The unconstrained accounting, with room to spare: the loss is at most "
                  "100·η²·L_J times the noise's variance.",
                  {at_halving_steps(classical)}},
      .gates = {{.figure = "six_times_loss", .relative = 1e-6}},
  };
}

Claim convergence() {
  return {
      .id = "cdcpg/convergence",
      .title = "The mean gradient mapping falls to the gradient's error",
      .source = "CDCPG, Theorem 5 and Corollary 1",
      .basis = Basis::kPrinted,
      .statement =
          "For η ≤ 1/(4L_J), the mean of E‖G_η‖²/n over K iterations is at most "
          "(16/3)(J* − J₀)/(nηK) + (14/3)(σ_g²/M_g + ε_b²).",
      .hypotheses =
          "J is L_J-smooth and at most J* on a compact convex set. For each agent, the gradient's "
          "error has variance at most σ_g²/M_g and mean square bias at most ε_b².",
      .checks = {search({.name = "any_path",
                         .method = "The bound on every path, with the path's own mean square error "
                                   "for σ_g²/M_g + ε_b²: up to 12 steps with arbitrary errors, on "
                                   "a quadratic plus a wave in a box.",
                         .generate = many_errors,
                         .statement = many_steps(14),
                         .cases = budget(50'000)}),
                 algorithm_within(16.0 / 3)},
      .control = {"The bound on every path with ⅔ for 14/3; and the algorithm's with ½ for 16/3.",
                  {search({.generate = many_errors, .statement = many_steps(2)}),
                   algorithm_within(0.5)}},
      .gates = {{.figure = "algorithm.at_2", .relative = 0.1},
                {.figure = "algorithm.at_8", .relative = 0.1}},
  };
}

}  // namespace lemmata::cdcpg
