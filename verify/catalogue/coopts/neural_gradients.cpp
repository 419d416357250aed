#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/neural/objective.hpp"

namespace lemmata::coopts {
namespace {

using neural::Loss;

struct Variant {
  std::string_view name;
  neural::ObjectiveTerms terms;
  int heads = 1;
  bool weighted = false;
};

constexpr auto kVariants = std::to_array<Variant>({
    {"squared", {}},
    {"huber", {.loss = Loss::kHuber}},
    {"prioritized", {}, 1, true},
    {"bootstrapped", {.loss = Loss::kHuber}, 3},
    {"noisy_net", {.noisy = true}},
    {"phe", {.ridge = 0.25, .ridge_noise = 0.125}},
});

Case small_network(Choices& choices) {
  Vector<double> widths(choices.integer(2, 5));
  for (double& width : widths) width = choices.integer(1, 4);
  return {{"loss", 1.0 * choices.integer(0, std::ssize(kVariants) - 1)},
          {"widths", widths},
          {"batch", 1.0 * choices.integer(1, 3)},
          {"seed", 1.0 * choices.integer(0, 1 << 30)}};
}

/// The parameters, a direction and a minibatch, drawn from the case's seed.
struct Drawn {
  explicit Drawn(const Case& inputs)
      : variant(kVariants.at(static_cast<std::size_t>(inputs.at("loss")(0)))),
        layout(layout_of(inputs.at("widths").reshaped().cast<int>(), variant.heads)),
        stream(static_cast<std::uint64_t>(inputs.at("seed")(0))) {
    const auto samples = static_cast<Index>(inputs.at("batch")(0));
    const auto uniform = [this](Index rows, Index cols, double low, double high) -> Matrix<double> {
      return Matrix<double>::NullaryExpr(rows, cols, [&] { return stream.uniform(low, high); });
    };
    parameters = layout.initial_weights(stream);
    if (variant.terms.noisy)
      parameters = neural::NoisyWeights<double>::with_scales(layout, parameters, 0.125);
    direction = uniform(parameters.size(), 1, -1, 1);
    batch = {uniform(layout.fan_in(0), samples, -1, 1), neural::Picks(variant.heads, samples),
             uniform(variant.heads, samples, -2, 2),
             uniform(samples, 1, variant.weighted ? 0 : 1, 1)};
    for (int& pick : batch.picks.reshaped())
      pick = stream.below(static_cast<int>(layout.outputs()));
  }

  static neural::Layout layout_of(const Vector<int>& widths, int heads) {
    return {widths(0), {widths.begin() + 1, widths.end() - 1}, heads * widths(widths.size() - 1)};
  }

  /// The loss a step along the direction, and its derivative there by backpropagation. The noise
  /// is the same in every call.
  template <class T>
  [[nodiscard]] std::pair<T, T> at(const T& step) const {
    neural::Objective<T> objective(layout, variant.terms, variant.heads, batch.states.cols());
    Noise noise(stream);
    const T value = objective.evaluate(
        parameters.cast<T>() + step * direction.cast<T>(),
        {batch.states.cast<T>(), batch.picks, batch.targets.cast<T>(), batch.importance.cast<T>()},
        noise);
    return {value, objective.gradient().dot(direction.cast<T>())};
  }

  /// With a step of 2^(−bits/3), truncation and cancellation each cost about 2^(−2·bits/3).
  template <class T>
  [[nodiscard]] T central_difference(int bits) const {
    const Precision precision(bits);
    T step(1);
    for (int halvings = 0; halvings < bits / 3; halvings += 16) step /= T(1 << 16);
    return (at<T>(step).first - at<T>(-step).first) / (2 * step);
  }

  /// A weight is at most 2/√fan-in, noise included. So no unit, and no unit's derivative along the
  /// direction, exceeds the product below, and the loss is quadratic in them.
  [[nodiscard]] Accuracy accuracy() const {
    double size = 1;
    for (int l = 0; l < layout.layers(); ++l) {
      const auto fan_in = static_cast<double>(layout.fan_in(l));
      size *= 2 * (fan_in + 1) / sqrt(fan_in);
    }
    return {square(size + 2), 16 * parameters.size()};
  }

  Variant variant;
  neural::Layout layout;
  Stream stream;
  Vector<double> parameters;
  Vector<double> direction;
  neural::Regressions<double> batch;
};

Check against_differences(double factor) {
  const auto statement = [factor]<class T>(Trial<T>& trial) {
    const Drawn drawn(trial.inputs());
    T difference;
    if constexpr (Fast<T>) {
      difference = to_double(drawn.central_difference<Real>(kDefaultBits));
    } else {
      difference = drawn.central_difference<T>(2 * max(kDefaultBits, working_bits()));
    }
    trial.equal(drawn.variant.name, T(factor) * drawn.at(T(0)).second, difference,
                drawn.accuracy());
  };
  return search({.method =
                     "Random networks of up to three hidden layers, along a random direction in "
                     "all their parameters. Doubles are compared with 256-bit central "
                     "differences, and the reference tier with ones of twice its precision.",
                 .generate = small_network,
                 .statement = statement,
                 .cases = budget(5000),
                 .reference_cases = budget(400)});
}

}  // namespace

Claim neural_gradients() {
  return {.id = "coopts/neural-gradients",
          .title = "Backpropagation gives the gradient of every loss",
          .source = "CoopTS, section 5 and Appendix K",
          .statement =
              "The gradient that the neural agents descend is the derivative of their loss: "
              "squared, Huber's, weighted by importance, over several heads, through "
              "NoisyNet's weights, and with PHE's perturbed ridge term.",
          .hypotheses =
              "The targets and the noise are held fixed, and no unit is at the kink of its "
              "ReLU.",
          .checks = {against_differences(1)},
          .control = {"So is the gradient times 1.000001.", {against_differences(1.000001)}}};
}

}  // namespace lemmata::coopts
