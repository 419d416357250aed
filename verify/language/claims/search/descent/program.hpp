#pragma once

// A straight-line program on doubles, with its gradient by reverse differentiation. It only guides
// the search: nothing that it computes is trusted.

#include <vector>

#include "lemmata/language/core/evaluate/value.hpp"
#include "lemmata/language/core/tree.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata::language {

/// The place of one number in a program. Slot 0 holds the constant 0.
using Slot = int;
using Slots = Value<Slot>;

/// An operation on whole matrices.
struct Block {
  enum class Kind {
    kProduct,
    kInverse,
    kDeterminant,
    kEigenvalues,  ///< Ascending, of the symmetric part.
    kExponential,
    kOfSpectrum,  ///< V·diag(f)·Vᵀ, from the symmetric A, its eigenvalues, f and f′ at them.
    kBuiltin,     ///< Any other, as `expr` names it. Its derivatives are difference quotients.
  };

  Kind kind;
  std::vector<Slots> args;
  const Expr* expr = nullptr;
  Slots result;
  Matrix<double> eigenvectors;

  /// Writes the result among `values`.
  void forward(std::vector<double>& values);
  /// Adds to the adjoints of the arguments. Returns the size of the terms whose rounding reaches
  /// the output, beyond that of the arguments and the result.
  double backward(const std::vector<double>& values, std::vector<double>& adjoints) const;
  /// Of either pass, in operations on numbers.
  [[nodiscard]] std::int64_t cost() const;
};

Value<double> values_at(const Slots& slots, const std::vector<double>& values);
Matrix<double> as_matrix(const Value<double>& value);

/// Each operation is carried out as it is added, so every slot has a value from the start. A
/// program that grows too long throws Unevaluable.
class Program {
 public:
  struct Gradient {
    Vector<double> slope;  ///< By input.
    double error = 0;      ///< A first-order estimate of the rounding error in the value.
  };

  Slot input(double start);
  Slot constant(double value);
  /// For arithmetic, functions and kIf. A condition is a margin, positive if it is true.
  Slot apply(Op op, Slot a, Slot b = 0, Slot c = 0);
  /// The margin of low ≤ high, or low < high: asinh(high/s) − asinh(low/s), for a scale s that
  /// `calibrate` sets. It is the logarithm of the ratio where the sides have one sign, and linear
  /// where one of them passes through 0.
  Slot gap(Slot low, Slot high, bool strict);
  /// `shape` is any value with the shape of the result.
  Slots block(Block::Kind kind, std::vector<Slots> args, const Value<double>& shape,
              const Expr* expr = nullptr);
  /// Adds to `parts` smoother conditions that together say the same. max(a, b) ≤ min(c, d) becomes
  /// four, and a bound on a spectrum one for each eigenvalue.
  void split(Slot condition, std::vector<Slot>& parts);

  [[nodiscard]] double operator[](Slot slot) const { return values_[slot]; }
  [[nodiscard]] Value<double> operator[](const Slots& slots) const {
    return values_at(slots, values_);
  }
  [[nodiscard]] bool is_constant(Slot slot) const { return sources_[slot] == kConstant; }
  [[nodiscard]] Vector<double> inputs() const;

  void run(const Vector<double>& inputs);
  /// Fits the scale of each gap to the present values of its sides.
  void calibrate();
  /// Of the sum of these slots with these weights, at the latest run.
  Gradient gradient(const std::vector<std::pair<Slot, double>>& weights);

  /// Operations on numbers in all runs and gradients so far.
  std::int64_t work = 0;

 private:
  static constexpr int kConstant = -1;
  static constexpr int kInput = -2;

  /// A comparison is a gap, with its scale in c. A function has its derivative there. A block is a
  /// kEnclosed, with its number in a.
  struct Step {
    Op op;
    Slot result;
    Slot a;
    Slot b;
    Slot c;
  };

  Slot add(double value, int source);
  /// The numbers of which `slot` is the least (kMin) or the greatest (kMax).
  [[nodiscard]] std::vector<Slot> operands(Op op, Slot slot) const;
  Slot derivative(const Function& function, Slot argument, Slot value);
  [[nodiscard]] double value_of(const Step& step) const;
  void propagate(const Step& step, double adjoint);

  std::vector<double> values_{0};
  std::vector<int> sources_{kConstant};  ///< By slot, the step that computes it.
  std::vector<double> adjoints_;
  std::vector<Slot> inputs_;
  std::vector<Step> steps_;
  std::vector<Block> blocks_;
  std::int64_t cost_ = 0;
  bool is_in_derivative_ = false;
};

}  // namespace lemmata::language
