#include "lemmata/language/claims/search/descent/smooth_problem.hpp"

#include "lemmata/language/claims/search/descent/compiler.hpp"
#include "lemmata/language/claims/search/hypotheses.hpp"
#include "lemmata/numeric/linear_algebra.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::language {
namespace {

using Domain = Variable::Domain;

/// In logarithms, an entry that is 0 starts at this share of its range.
constexpr double kNearlyZero = 1e-4;

double largest_distance(const Value<double>& value, double from) {
  double size = 0;
  for (const double x : value.entries) size = std::max(size, std::abs(x - from));
  return std::isnormal(size) ? size : 1;
}

/// Gram–Schmidt twice over, after a small change that gives the matrix full rank.
Value<double> orthonormalised(Value<double> a) {
  Matrix<double> q = as_matrix(a) / largest_distance(a, 0);
  Stream stream(1);
  for (double& entry : q.reshaped()) entry += 1e-3 * stream.normal();
  for (Index j = 0; j < q.cols(); ++j) {
    for (Index k = 0; k < 2 * j; ++k) q.col(j) -= q.col(k % j).dot(q.col(j)) * q.col(k % j);
    q.col(j).normalize();
  }
  for (int i = 0; i < a.size(); ++i) a.entries[i] = q(i / a.cols, i % a.cols);
  return a;
}

class Builder {
 public:
  Builder(const Problem& problem, Coordinates coordinates, SmoothProblem& result)
      : compiler(problem, result.program),
        coordinates_(coordinates),
        result_(result),
        program_(result.program) {}

  Slots chart(const Variable& variable, const Value<double>& start) {
    if (variable.is_integer()) return compiler.constants(start);
    if (coordinates_ == Coordinates::kEntries) return entries(variable, start);
    if (variable.orthogonal) return rotated(start);
    if (variable.domain >= Domain::kStochastic) return distributions(variable, start);
    if (variable.domain >= Domain::kPsd) return gram(start);
    if (variable.low.at && variable.high.at) return between(variable, start);
    return variable.low.at || variable.high.at ? beyond(variable, start) : free(variable, start);
  }

  void add_equality(const Expr& equality) {
    const Slots a = compiler.compile(equality.args[0]);
    const Slots b = compiler.compile(equality.args[1]);
    if (a.size() != b.size()) throw Unevaluable("the sides differ in shape");
    for (int i = 0; i < a.size(); ++i)
      result_.equalities.push_back(program_.apply(Op::kSub, a.entries[i], b.entries[i]));
  }

  Compiler compiler;

 private:
  [[nodiscard]] bool in_logarithms() const { return coordinates_ == Coordinates::kLogarithms; }
  Slot times(double factor, Slot x) { return times(program_.constant(factor), x); }
  Slot times(Slot a, Slot b) { return program_.apply(Op::kMul, a, b); }

  /// `entry` of each number that is free: a symmetric matrix has one for each pair.
  template <class Entry>
  static Slots each_entry(const Variable& variable, const Value<double>& start,
                          const Entry& entry) {
    Slots slots(start.rows, start.cols, 0, start.axes);
    for (int i = 0; i < start.rows; ++i) {
      for (int j = 0; j < start.cols; ++j)
        slots(i, j) = variable.is_symmetric() && j < i ? slots(j, i) : entry(start(i, j));
    }
    return slots;
  }

  Slot positive(double start) {
    if (in_logarithms())
      return program_.apply(fn::kExp, program_.input(std::log(start > 0 ? start : kNearlyZero)));
    const Slot root = program_.input(std::sqrt(std::max(start, 0.0)));
    return times(root, root);
  }

  /// `slots` times `scale`, with the norm held or given a coordinate of its own.
  Slots scaled(const Slots& slots, double scale) {
    Slot factor = program_.constant(scale);
    if (in_logarithms() && !slots.is_scalar()) factor = times(factor, positive(1));
    if (coordinates_ == Coordinates::kFixedNorms && !slots.is_scalar()) {
      const Slot square = compiler.reduce(Op::kAdd, slots.map([&](Slot x) { return times(x, x); }));
      factor = program_.apply(Op::kDiv, times(std::sqrt(std::max(program_[square], 1.0)), factor),
                              program_.apply(fn::kSqrt, square));
    }
    return slots.map([&](Slot x) { return times(factor, x); });
  }

  Slots free(const Variable& variable, const Value<double>& start) {
    const double scale = largest_distance(start, 0) / (in_logarithms() ? 4 : 1);
    const auto entry = [&](double x) {
      return in_logarithms() ? program_.apply(fn::kSinh, program_.input(std::asinh(x / scale)))
                             : program_.input(x / scale);
    };
    return scaled(each_entry(variable, start, entry), scale);
  }

  Slots beyond(const Variable& variable, const Value<double>& start) {
    const Slot end = compiler.scalar(variable.low.at ? *variable.low.at : *variable.high.at);
    const double scale = (variable.low.at ? 1 : -1) * largest_distance(start, program_[end]);
    const auto entry = [&](double x) { return positive((x - program_[end]) / scale); };
    return scaled(each_entry(variable, start, entry), scale).map([&](Slot x) {
      return program_.apply(Op::kAdd, end, x);
    });
  }

  Slots between(const Variable& variable, const Value<double>& start) {
    const Slot low = compiler.scalar(*variable.low.at);
    const Slot width = program_.apply(Op::kSub, compiler.scalar(*variable.high.at), low);
    return each_entry(variable, start, [&](double x) {
      const double u = std::clamp((x - program_[low]) / std::max(program_[width], kTie), 0.0, 1.0);
      Slot share = 0;
      if (in_logarithms()) {
        const Slot odds = positive(u / std::max(1 - u, kNearlyZero));
        share =
            program_.apply(Op::kDiv, odds, program_.apply(Op::kAdd, odds, program_.constant(1)));
      } else {
        const Slot root = program_.apply(fn::kSin, program_.input(std::asin(std::sqrt(u))));
        share = times(root, root);
      }
      return program_.apply(Op::kAdd, low, times(width, share));
    });
  }

  Slots row_sums(const Slots& rows) {
    return compiler.product(rows, Slots(rows.cols, 1, program_.constant(1)));
  }

  Slots distributions(const Variable& variable, const Value<double>& start) {
    const double scale = largest_distance(start, 0);
    Slots weights = start.map([&](double p) { return positive(p / scale); });
    const Slots sums = row_sums(variable.is_vector() ? Compiler::transpose(weights) : weights);
    for (int i = 0; i < weights.size(); ++i) {
      weights.entries[i] = program_.apply(Op::kDiv, weights.entries[i],
                                          sums.entries[i / (weights.size() / sums.size())]);
    }
    return weights;
  }

  /// Q₀(2(I + S)⁻¹ − I) for a skew S, by Cayley's map, where Q₀ is an orthogonal matrix near
  /// `start`.
  Slots rotated(const Value<double>& start) {
    const int n = start.rows;
    Slots shifted(n, n, program_.constant(1));
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < i; ++j) {
        shifted(i, j) = times(1 / std::sqrt(n), program_.input(0));
        shifted(j, i) = program_.apply(Op::kNeg, shifted(i, j));
      }
    }
    Slots turn = program_.block(Block::Kind::kInverse, {shifted}, start).map([&](Slot x) {
      return times(2.0, x);
    });
    for (int i = 0; i < n; ++i) turn(i, i) = program_.apply(Op::kSub, turn(i, i), shifted(i, i));
    return compiler.product(compiler.constants(orthonormalised(start)), turn);
  }

  /// In logarithms each row of the factor has a scale of its own.
  Slots gram(const Value<double>& start) {
    const int n = start.rows;
    const double scale = largest_distance(start, 0);
    Matrix<double> a = as_matrix(start) / scale;
    a.diagonal() = a.diagonal().array() * (1 + 1e-9) + 1e-30;
    const Matrix<double> root = cholesky(a);
    Slots factor(n, n, 0);
    for (int i = 0; i < n; ++i) {
      const double length = in_logarithms() ? std::sqrt(a(i, i)) : 1;
      const Slot row = in_logarithms() ? positive(length) : program_.constant(1);
      for (int j = 0; j < n; ++j)
        factor(i, j) =
            times(row, program_.input(std::isfinite(root(i, j)) ? root(i, j) / length : 0));
    }
    return scaled(compiler.product(factor, Compiler::transpose(factor)), scale);
  }

  Slots entries(const Variable& variable, const Value<double>& start) {
    Slots slots = each_entry(variable, start, [&](double x) { return program_.input(x); });
    std::vector<Slot>& walls = result_.inequalities;
    for (const Slot x : slots.entries) {
      if (variable.low.at)
        walls.push_back(program_.apply(Op::kSub, x, compiler.scalar(*variable.low.at)));
      if (variable.high.at)
        walls.push_back(program_.apply(Op::kSub, compiler.scalar(*variable.high.at), x));
    }
    if (variable.domain >= Domain::kStochastic) {
      walls.insert(walls.end(), slots.entries.begin(), slots.entries.end());
      const Slots sums = row_sums(variable.is_vector() ? Compiler::transpose(slots) : slots);
      for (const Slot sum : sums.entries)
        result_.equalities.push_back(program_.apply(Op::kSub, sum, program_.constant(1)));
    } else if (variable.domain >= Domain::kPsd) {
      walls.push_back(compiler.eigenvalues(slots)(0, 0));
    }
    return slots;
  }

  Coordinates coordinates_;
  SmoothProblem& result_;
  Program& program_;
};

}  // namespace

SmoothProblem::SmoothProblem(const Problem& problem, const Assignment<double>& start,
                             Coordinates coordinates) {
  const TermPool pool;
  Builder builder(problem, coordinates, *this);
  for (int i = 0; i < problem.size(); ++i) {
    variables.push_back(builder.chart(problem.variables[i], start[i]));
    builder.compiler.bind(i, variables.back());
  }
  // The equalities come first, so that their gradients pass through little else.
  const Hypotheses hypotheses(problem);
  // The first of them are those of the orthogonal domains, which Cayley's map meets.
  const auto implied = coordinates == Coordinates::kEntries ? 0 : orthogonal_count(problem);
  for (auto i = implied; i < std::ssize(hypotheses.equalities); ++i)
    builder.add_equality(*hypotheses.equalities[i]);
  for (const Expr* other : hypotheses.others)
    program.split(builder.compiler.scalar(*other), inequalities);
  margin = builder.compiler.scalar(problem.subject);
}

Assignment<double> SmoothProblem::point() const {
  Assignment<double> values;
  for (const Slots& slots : variables) values.push_back(program[slots]);
  return values;
}

}  // namespace lemmata::language
