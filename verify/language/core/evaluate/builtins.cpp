#include "lemmata/language/core/evaluate/builtins.hpp"

#include <fmt/format.h>

#include "lemmata/language/core/evaluate/distributions.hpp"
#include "lemmata/language/core/evaluate/elimination.hpp"
#include "lemmata/language/core/evaluate/order.hpp"

namespace lemmata::language {
namespace {

constexpr long kLargestBinomial = 100'000;

template <class S>
class Builtins {
  using V = Value<S>;
  using A = Scalars<S>;
  using M = Matrices<S>;

 public:
  explicit Builtins(const Expr& expr) : expr_(expr) {}

  [[nodiscard]] V apply(const std::vector<V>& args) const {
    const V& a = args[0];
    // clang-format off
    switch (expr_.builtin) {
      case Builtin::kBinomial: return binomial(M::scalar(expr_.args[0], a), M::integer(expr_.args[1], args[1]));
      case Builtin::kTranspose: return M::transpose(a);
      case Builtin::kIdentity: return identity<S>(side(M::dimension(expr_.args[0], a)));
      case Builtin::kDiag: return is_to_be_spread(a) ? diagonal_matrix(a) : diagonal(a);
      case Builtin::kTrace: return M::reduce(Op::kAdd, diagonal(a));
      case Builtin::kDot: return dot(a, args[1]);
      case Builtin::kNorm: return norm(args);
      case Builtin::kFro: return frobenius(a);
      case Builtin::kRows: return S(a.rows);
      case Builtin::kCols: return S(a.cols);
      case Builtin::kOnes: return ones(args);
      case Builtin::kTril: return triangle(a, 1);
      case Builtin::kTriu: return triangle(a, -1);
      case Builtin::kKron: return kronecker(a, args[1]);
      case Builtin::kEntropy: return entropy(a);
      case Builtin::kKl: return kl(a, args[1]);
      case Builtin::kSoftmax: return softmax(a);
      case Builtin::kLogSumExp: return log_sum_exp(a);
      case Builtin::kIsPsd: return order(args, false);
      case Builtin::kIsPd: return order(args, true);
      case Builtin::kDet: return number_of_square(a, [&] { return determinant(a); });
      case Builtin::kSpectralRadius: return number_of_square(a, [&] { return defined_with(a, A::spectral_radius(a)); });
      case Builtin::kInv: return matrix_of_square(a, [&] { return inverse(a); });
      case Builtin::kExpm: return matrix_of_square(a, [&] { return all_defined_with(a, A::exponential(a)); });
      case Builtin::kSqrtm: return of_symmetric(a, S(1) / S(2));
      case Builtin::kLogm: return of_symmetric(a, std::nullopt);
      case Builtin::kPowm: return of_symmetric(a, M::scalar(expr_.args[1], args[1]));
      case Builtin::kEig: return eigenvalue(a, M::position(expr_.args[1], args[1], a.rows));
      case Builtin::kLambdaMin: return eigenvalue(a, 0);
      case Builtin::kLambdaMax: return eigenvalue(a, a.rows - 1);
      case Builtin::kSigma: return singular_value(a, M::position(expr_.args[1], args[1], std::min(a.rows, a.cols)));
      case Builtin::kSigmaMin: return singular_value(a, 0);
      case Builtin::kSigmaMax: return singular_value(a, std::min(a.rows, a.cols) - 1);
      case Builtin::kNuclear: return nuclear(a);
    }
    // clang-format on
    throw Unevaluable("the function is not known");
  }

 private:
  [[nodiscard]] int side(int n) const {
    if (n <= kMostEntries / n) return n;
    throw TooManyEntries(
        expr_.where.error(fmt::format("a matrix may have at most {} entries.", kMostEntries)));
  }

  static S binomial(const S& n, long k) {
    if (k > kLargestBinomial) {
      const std::optional<long> top = A::integer(n);
      if (top && *top >= 0) k = std::min(k, *top - k);
    }
    if (k > kLargestBinomial)
      throw Unevaluable(
          fmt::format("a binomial is over the limit of {} factors", kLargestBinomial));
    S result = A::apply(Op::kAdd, A::apply(Op::kMul, S(0), n), S(k < 0 ? 0 : 1));
    for (int i = 0; i < k; ++i) result = A::apply(Op::kMul, result, n - S(i)) / S(i + 1);
    return result;
  }

  static bool is_to_be_spread(const V& a) {
    return a.is_scalar() ? a.axes != kMatrixAxes : a.is_line();
  }

  [[nodiscard]] V diagonal(const V& a) const {
    M::require_square(expr_, a);
    if (const S* undefined = first_undefined(a)) return {a.rows, 1, *undefined, kVectorAxes};
    V result(a.rows, 1, S(0), kVectorAxes);
    for (int i = 0; i < a.rows; ++i) result.entries[i] = a(i, i);
    return all_defined_with(a, std::move(result));
  }

  [[nodiscard]] V diagonal_matrix(const V& a) const {
    V result(side(a.size()), a.size(), S(0));
    for (int i = 0; i < a.size(); ++i) result(i, i) = a.entries[i];
    return result;
  }

  static bool have_same_entries(const V& a, const V& b) {
    return a.is_line() && b.is_line() ? a.size() == b.size() : a.rows == b.rows && a.cols == b.cols;
  }

  [[nodiscard]] S dot(V a, V b) const {
    if (!have_same_entries(a, b)) throw misfit(expr_, "dot", a.shape(), b.shape());
    a.cols = b.rows = a.size();
    a.rows = b.cols = 1;
    return M::multiply(a, b)(0, 0);
  }

  [[nodiscard]] S frobenius(const V& a) const {
    return a.is_scalar() ? A::apply(fn::kAbs, a(0, 0)) : A::apply(fn::kSqrt, dot(a, a));
  }

  [[nodiscard]] S norm(const std::vector<V>& args) const {
    const bool infinite = args.size() == 2 && expr_.args[1].kind == Expr::Kind::kInfinity;
    const long order = args.size() == 1 || infinite ? 2 : M::integer(expr_.args[1], args[1]);
    if (order != 1 && order != 2) throw expr_.args[1].where.error("the norms are 1, 2 and inf.");
    const V& a = args[0];
    if (order == 2 && !infinite)
      return a.is_line() ? frobenius(a) : singular_value(a, std::min(a.rows, a.cols) - 1);
    V sizes = a.map([](const S& x) { return A::apply(fn::kAbs, x); });
    if (!sizes.axes.down) sizes = M::transpose(sizes);
    if (!infinite) sizes = M::transpose(sizes);
    return M::reduce(Op::kMax, M::multiply(sizes, V(sizes.cols, 1, S(1))));
  }

  static V filled(std::int64_t rows, std::int64_t cols, const S& entry, Axes axes) {
    if (rows * cols <= kMostEntries && std::max(rows, cols) <= kMostEntries)
      return {static_cast<int>(rows), static_cast<int>(cols), entry, axes};
    throw Unevaluable(fmt::format("a matrix is over the limit of {} entries", kMostEntries));
  }

  [[nodiscard]] V ones(const std::vector<V>& args) const {
    const int rows = M::dimension(expr_.args[0], args[0]);
    if (args.size() == 1) return filled(rows, 1, S(1), kVectorAxes);
    return filled(rows, M::dimension(expr_.args[1], args[1]), S(1), kMatrixAxes);
  }

  /// The diagonal, and what is below it for the `side` 1 or above it for −1.
  static V triangle(V a, int side) {
    for (int i = 0; i < a.size(); ++i) {
      if (side * (i % a.cols - i / a.cols) > 0) a.entries[i] = S(0);
    }
    return a;
  }

  static V kronecker(const V& a, const V& b) {
    V result = filled(std::int64_t{a.rows} * b.rows, std::int64_t{a.cols} * b.cols, S(0),
                      {a.axes.down || b.axes.down, a.axes.across || b.axes.across});
    for (int i = 0; i < result.rows; ++i) {
      for (int j = 0; j < result.cols; ++j)
        result(i, j) = a(i / b.rows, j / b.cols) * b(i % b.rows, j % b.cols);
    }
    return result;
  }

  [[nodiscard]] S kl(const V& p, const V& q) const {
    if (!have_same_entries(p, q) || (p.axes == kNumberAxes) != (q.axes == kNumberAxes))
      throw misfit(expr_, "kl", p.shape(), q.shape());
    return divergence(p, q);
  }

  template <class Compute>
  [[nodiscard]] S number_of_square(const V& a, const Compute& compute) const {
    M::require_square(expr_, a);
    const S* undefined = first_undefined(a);
    return undefined ? *undefined : compute();
  }

  template <class Compute>
  [[nodiscard]] V matrix_of_square(const V& a, const Compute& compute) const {
    M::require_square(expr_, a);
    const S* undefined = first_undefined(a);
    V result = undefined ? V(a.rows, a.cols, *undefined) : compute();
    result.axes = a.axes;
    return result;
  }

  [[nodiscard]] BadInput not_symmetric() const {
    return expr_.where.error(
        "this needs a symmetric matrix. Did you mean (A + A')/2, or a singular value?");
  }

  [[nodiscard]] S eigenvalue(const V& a, int k) const {
    return number_of_square(a, [&] {
      const std::optional<std::vector<S>> values = A::eigenvalues(a);
      if (!values) throw not_symmetric();
      return defined_with(a, (*values)[k]);
    });
  }

  [[nodiscard]] V of_symmetric(const V& a, const std::optional<S>& exponent) const {
    return matrix_of_square(a, [&]() -> V {
      if (exponent && A::is_undefined(*exponent)) return {a.rows, a.cols, *exponent};
      if (!A::eigenvalues(a)) throw not_symmetric();
      const V result = A::of_symmetric(a, exponent);
      const S* undefined = first_undefined(result);
      return undefined ? V(a.rows, a.cols, *undefined) : all_defined_with(result, result);
    });
  }

  static S singular_value(const V& a, int k) {
    const S* undefined = first_undefined(a);
    return undefined ? *undefined : defined_with(a, A::singular_values(a)[k]);
  }

  static S nuclear(const V& a) {
    if (const S* undefined = first_undefined(a)) return *undefined;
    S sum = S(0);
    for (const S& value : A::singular_values(a)) sum = sum + value;
    return defined_with(a, sum);
  }

  [[nodiscard]] S order(const std::vector<V>& args, bool strictly) const {
    const V difference = args.size() == 1 ? args[0] : M::binary(expr_, Op::kSub, args[1], args[0]);
    S scale = S(0);
    if constexpr (!std::same_as<S, Term>) {
      for (const V& side : args) scale = scale + frobenius(side);
    }
    return number_of_square(difference, [&] { return is_positive(difference, strictly, scale); });
  }

  const Expr& expr_;
};

}  // namespace

template <class S>
Value<S> apply_builtin(const Expr& expr, const std::vector<Value<S>>& args) {
  return Builtins<S>(expr).apply(args);
}

template Value<double> apply_builtin(const Expr&, const std::vector<Value<double>>&);
template Value<Span> apply_builtin(const Expr&, const std::vector<Value<Span>>&);
template Value<Term> apply_builtin(const Expr&, const std::vector<Value<Term>>&);

}  // namespace lemmata::language
