#include "lemmata/language/tactics/combination.hpp"

namespace lemmata::language {
namespace {

/// A Taylor model with its quadratic terms put in the remainder.
struct AffineForm {
  int variables = 0;
  double constant = 0;
  TaylorModel::Vector linear{};
  double remainder = 0;

  explicit AffineForm(const TaylorModel& f)
      : variables(f.variables), constant(f.constant), linear(f.linear), remainder(f.remainder) {
    // They are seldom all at their largest together.
    for (int i = 0; i < variables; ++i) {
      for (int j = 0; j < variables; ++j) remainder += std::abs(f.quadratic[i][j]) / 2;
    }
  }

  /// Of this plus weight·g.
  [[nodiscard]] double top_with(double weight, const AffineForm& g) const {
    double top = constant + weight * g.constant + remainder + std::abs(weight) * g.remainder;
    for (int i = 0; i < variables; ++i) top += std::abs(linear[i] + weight * g.linear[i]);
    return top;
  }

  void add(double weight, const AffineForm& g) {
    constant += weight * g.constant;
    remainder += std::abs(weight) * g.remainder;
    for (int i = 0; i < variables; ++i) linear[i] += weight * g.linear[i];
  }

  [[nodiscard]] double level() const { return constant / (top_with(0, *this) - constant); }
};

/// The top of sum + weight·g is convex in the weight, with a corner wherever a slope cancels.
double best_weight(const AffineForm& sum, const AffineForm& g, bool may_be_negative) {
  double best = 0;
  double lowest = sum.top_with(0, g);
  for (int i = 0; i < sum.variables; ++i) {
    const double weight = -sum.linear[i] / g.linear[i];
    if (!std::isfinite(weight) || (weight <= 0 && !may_be_negative)) continue;
    const double top = sum.top_with(weight, g);
    if (top < lowest) std::tie(best, lowest) = std::pair(weight, top);
  }
  return best;
}

}  // namespace

Combination best_combination(const GoalModels& constraints, const std::vector<int>& open) {
  const auto is_equation = [&](int k) { return constraints.facts()[k].sign == Sign::kZero; };
  std::vector<std::pair<int, AffineForm>> forms;
  for (const int k : open) {
    const TaylorModel& model = constraints.model_of(k);
    if (model.remainder < kInfinity) forms.emplace_back(k, model);
  }
  Combination best{std::vector<double>(constraints.facts().size())};
  std::vector<double> weights(best.weights.size());
  for (const auto& [first, form] : forms) {
    std::ranges::fill(weights, 0);
    weights[first] = is_equation(first) && form.constant > 0 ? -1 : 1;
    AffineForm sum = form;
    if (weights[first] < 0) {
      sum.add(-2, form);
      sum.remainder = form.remainder;
    }
    for (const auto& [k, other] : forms) {
      if (k != first) sum.add(weights[k] = best_weight(sum, other, is_equation(k)), other);
    }
    if (sum.level() < best.level) best = {weights, sum.level()};
  }
  return best;
}

}  // namespace lemmata::language
