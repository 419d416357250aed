#pragma once

namespace lemmata {

/// Which row of a ModelBatch holds what. A size is the sum of the absolute values of coefficients,
/// rounded to nearest.
struct ModelLayout {
  int variables;

  static constexpr int kLinearSize = 0;
  static constexpr int kQuadraticSize = 1;
  static constexpr int kConstant = 2;
  static constexpr int linear(int i) { return 3 + i; }
  /// The coefficient of t_i·t_j, for j ≤ i.
  [[nodiscard]] constexpr int quadratic(int i, int j) const {
    return linear(variables) + i * (i + 1) / 2 + j;
  }
  /// The size of the derivative in t_i of the quadratic terms.
  [[nodiscard]] constexpr int quadratic_slope(int i) const { return quadratic(variables, 0) + i; }
  [[nodiscard]] constexpr int remainder_slope(int i) const {
    return quadratic_slope(variables) + i;
  }
  [[nodiscard]] constexpr int remainder() const { return remainder_slope(variables); }
  [[nodiscard]] constexpr int rows() const { return remainder() + 1; }
};

}  // namespace lemmata
