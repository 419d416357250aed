#include "lemmata/certify/verified_spectra.hpp"

#include <optional>

#include <Eigen/Cholesky>

#include "lemmata/certify/linear_algebra.hpp"
#include "lemmata/numeric/fast_lu.hpp"
#include "lemmata/numeric/linear_algebra.hpp"
#include "lemmata/numeric/precision.hpp"
#include "lemmata/numeric/product.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata {
namespace {

/// Exceeds all that underflow can add to any norm below, at any size that fits in memory.
constexpr double kUnderflow = 0x1p-480;

constexpr double kGuessTolerance = 1e-8;

Interval plus_minus(const Interval& radius) { return hull(-radius, radius); }

/// Encloses the Frobenius norm, which is at least the 2-norm.
template <class Dense>
Interval norm_of(const Dense& a) {
  const Interval squares = Interval(a.squaredNorm()) / (1 + plus_minus(rounding_bound(a.size())));
  return max(sqrt(squares) + plus_minus(kUnderflow), Interval(0));
}

/// At least ‖C − AB‖₂, for square matrices.
Interval residual_bound(Matrix<double> c, const Matrix<double>& a, const Matrix<double>& b) {
  const Interval terms = norm_of(c) + norm_of(a) * norm_of(b);
  kernels::add_product(kernels::block_of(c), -1, kernels::block_of(a), kernels::block_of(b));
  return norm_of(c) + rounding_bound(c.rows() + 2) * terms + kUnderflow;
}

/// Encloses xᵀAx / xᵀx, for an x of length near 1.
Interval rayleigh_quotient(const Matrix<double>& a, const Vector<double>& x) {
  const Vector<double> image = a * x;
  return (x.dot(image) + plus_minus(kUnderflow)) / square(norm_of(x)) +
         plus_minus(rounding_bound(2 * a.rows()) * norm_of(a));
}

/// Encloses λ_min if A − shift·I has a Cholesky factor L in double precision. LLᵀ is semidefinite
/// whatever L is, so λ_min ≥ shift − ‖A − shift·I − LLᵀ‖. L also turns any vector toward the least
/// eigenvector, and every Rayleigh quotient is at least λ_min.
std::optional<Interval> lambda_min_above(const Matrix<double>& a, double shift) {
  Matrix<double> shifted = a;
  shifted.diagonal().array() -= shift;
  const Eigen::LLT<Matrix<double>> factors(shifted);
  if (factors.info() != Eigen::Success) return std::nullopt;

  const Interval shift_error = rounding_bound(1) * norm_of(shifted.diagonal());
  const Matrix<double> l = factors.matrixL();
  const Interval low = shift - shift_error - residual_bound(std::move(shifted), l, l.transpose());

  Vector<double> x(a.rows());
  Stream(0).fill_normal({x.data(), static_cast<std::size_t>(x.size())});
  for (int step = 0; step < 2; ++step) x = factors.solve(x).normalized();
  return hull(low, rayleigh_quotient(a, x));
}

/// Of a symmetric matrix that is not zero. A poor `guess` costs only time.
Interval lambda_min_near(const Matrix<double>& a, double guess) {
  constexpr double kWidening = 8;
  const double norm = a.norm();
  double margin = static_cast<double>(a.rows() + 4) * unit_roundoff<double>() * norm;
  if (const auto enclosure = lambda_min_above(a, guess - margin)) return *enclosure;
  guess = lambda_min(a);
  while (margin < kWidening * norm) {
    if (const auto enclosure = lambda_min_above(a, guess - margin)) return *enclosure;
    margin *= kWidening;
  }
  return Interval::indeterminate();
}

/// At least σ_min, as ‖Ax‖/‖x‖ is for every x.
Interval stretch(const Matrix<double>& a, const Vector<double>& x) {
  const Vector<double> image = a * x;
  return (norm_of(image) + kUnderflow) / norm_of(x) + rounding_bound(a.rows()) * norm_of(a);
}

/// With any X such that ‖I − XA‖ ≤ α < 1, A is invertible and ‖X‖/‖A⁻¹‖ is within α of 1. ‖X‖² is
/// the greatest eigenvalue of XᵀX, which loses nothing to the squaring as the least would.
Interval sigma_min_by_inverse(const Matrix<double>& a) {
  constexpr double kLargestInverse = 0x1p100;
  const Index n = a.rows();
  const FastLu lu(a);
  const Matrix<double> x = lu.solve(Matrix<double>::Identity(n, n));
  if (!(x.norm() < kLargestInverse)) {
    const Matrix<double> gram = product<double>(a.transpose(), a);
    return hull(Interval(0), stretch(a, approx_eigensystem(gram).vectors.col(0)));
  }
  const Interval alpha = residual_bound(Matrix<double>::Identity(n, n), x, a);
  if (less(alpha, 1) != Truth::kTrue) {
    Index longest = 0;
    x.colwise().squaredNorm().maxCoeff(&longest);
    return hull(Interval(0), stretch(a, x.col(longest).normalized()));
  }
  const Matrix<double> gram = product<double>(x.transpose(), x);
  const double guess = -1 / square(lu.approx_sigma_min(kGuessTolerance));
  const Interval squared_norm =
      -lambda_min_near(-Matrix<double>(gram.selfadjointView<Eigen::Lower>()), guess) +
      plus_minus(rounding_bound(n + 2) * square(norm_of(x)) + kUnderflow);
  return (1 + plus_minus(alpha)) / sqrt(squared_norm);
}

/// Applies `enclose` to the matrix scaled by a power of two, so that its largest entry is near 1
/// and nothing overflows. The scaling is exact but for underflow.
template <class Enclose>
Interval at_unit_scale(Matrix<double> a, const Enclose& enclose) {
  if (!a.allFinite()) return Interval::indeterminate();
  const double largest = a.cwiseAbs().maxCoeff();
  if (largest == 0) return 0;
  const int exponent = std::ilogb(largest);
  a *= std::ldexp(1.0, -(exponent / 2));  // In two halves, as 2^1074 is no double.
  a *= std::ldexp(1.0, exponent / 2 - exponent);
  return (enclose(a) + plus_minus(kUnderflow)) * std::ldexp(1.0, exponent);
}

Interval narrowed(Interval value, const Matrix<double>& a, double relative_width,
                  Interval (*precise)(const Matrix<Interval>&)) {
  constexpr int kLeastBits = 128;
  constexpr int kMostBits = 4096;
  for (int bits = kLeastBits; bits <= kMostBits && a.allFinite(); bits *= 2) {
    const Precision precision(bits);
    const Interval width = Interval(value.upper()) - Interval(value.lower());
    if (less_equal(width, abs(value) * relative_width) == Truth::kTrue) break;
    value = precise(a.cast<Interval>());
  }
  return value;
}

/// Whether λ_min of the symmetric `a` is certainly above `margin`. It costs one Cholesky
/// factorisation, which stops early if the answer is no.
bool is_above(const Matrix<double>& a, const Interval& margin) {
  const double rounding = static_cast<double>(a.rows() + 4) * unit_roundoff<double>();
  const double shift = 2 * (margin.upper_double() + rounding * (a.norm() + std::abs(a.trace())));
  if (!(shift < a.diagonal().minCoeff())) return false;
  const std::optional<Interval> least = lambda_min_above(a, shift);
  return least && less(margin, *least) == Truth::kTrue;
}

/// A + Aᵀ, which rounds to an exactly symmetric matrix.
Matrix<double> plus_transpose(const Matrix<double>& a) { return a + a.transpose(); }

/// A guess at a symmetric P with AᵀP + PA ≻ 0, and at a vector with xᵀPx < 0 if there is one.
struct LyapunovGuess {
  Matrix<double> p;
  Vector<double> x;
};

/// Newton's iteration for S = sign(A), with Roberts' companion sequence Q. With the projectors
/// Π± = (I ± S)/2, P = QS + SᵀQ has AᵀP + PA = 4(Π₊ᵀΠ₊ + Π₋ᵀΠ₋), and is negative on Π₋'s range.
std::optional<LyapunovGuess> guess_lyapunov(Matrix<double> s,
                                            const std::function<void()>& check_time) {
  constexpr int kMostSteps = 40;
  constexpr double kSettled = 1e-5;  // The next step would square it.
  constexpr double kLargest = 0x1p100;
  const Matrix<double> identity = Matrix<double>::Identity(s.rows(), s.rows());
  Matrix<double> q = identity;
  for (int step = 0; step < kMostSteps; ++step) {
    check_time();
    Matrix<double> inverse = FastLu(s).solve(identity);
    if (!(inverse.norm() < kLargest)) return std::nullopt;
    const double scale = std::sqrt(inverse.norm() / s.norm());
    q = (scale * q + product<double>(inverse.transpose(), product(q, inverse)) / scale) / 2;
    const double change = (inverse - s).norm();
    s = (scale * s + inverse / scale) / 2;
    if (change <= kSettled * s.norm()) break;
  }
  LyapunovGuess guess{plus_transpose(product(q, s))};
  if (!(guess.p.norm() < kLargest && s.norm() < kLargest)) return std::nullopt;
  const Matrix<double> negative = identity - s;
  Index longest = 0;
  negative.colwise().squaredNorm().maxCoeff(&longest);
  guess.x = negative.col(longest).normalized();
  return guess;
}

/// Ostrowski and Schneider: if BᵀP + PB ≻ 0 for a symmetric P, then B has as many eigenvalues on
/// each side of the imaginary axis as P has, and none on it. B is within `error` of `a`.
Truth stable_by_inertia(const Matrix<double>& a, const Interval& error,
                        const std::function<void()>& check_time) {
  const std::optional<LyapunovGuess> guess = guess_lyapunov(a, check_time);
  if (!guess) return Truth::kUnknown;
  const auto& [p, x] = *guess;
  const Interval margin =
      2 * norm_of(p) * (error + rounding_bound(a.rows() + 3) * norm_of(a)) + kUnderflow;
  if (!is_above(plus_transpose(product(p, a)), margin)) return Truth::kUnknown;
  if (is_above(p, 0)) return Truth::kTrue;
  return less(rayleigh_quotient(p, x), 0) == Truth::kTrue ? Truth::kFalse : Truth::kUnknown;
}

}  // namespace

Truth verified_positive_stable(Matrix<double> a, Interval error, bool by_inertia,
                               const std::function<void()>& check_time) {
  const double largest = a.cwiseAbs().maxCoeff();
  if (!a.allFinite() || largest == 0) return Truth::kUnknown;
  const int exponent = std::ilogb(largest);
  for (const int half : {exponent / 2, exponent - exponent / 2}) {
    a *= std::ldexp(1.0, -half);
    error = error * std::ldexp(1.0, -half);
  }
  error = error + kUnderflow;

  // The real part of each eigenvalue is a Rayleigh quotient of the symmetric part.
  if (is_above(plus_transpose(a), 2 * (error + rounding_bound(1) * norm_of(a))))
    return Truth::kTrue;
  Interval trace = 0;
  for (const double entry : a.diagonal()) trace = trace + entry + error;
  if (less(trace, 0) == Truth::kTrue) return Truth::kFalse;
  if (!by_inertia) return Truth::kUnknown;
  if (const Truth stable = stable_by_inertia(a, error, check_time); stable != Truth::kUnknown)
    return stable;

  // An eigenvalue on the axis, as of a singular matrix, hides the others. A shift moves it to the
  // right, and whatever is then on the left was there before.
  constexpr double kShift = 0x1p-20;
  a.diagonal().array() += kShift;
  error = error + rounding_bound(1) * norm_of(a.diagonal());
  return stable_by_inertia(a, error, check_time) == Truth::kFalse ? Truth::kFalse : Truth::kUnknown;
}

Interval rounding_bound(Index roundings) {
  const Interval sum = Interval(roundings) * unit_roundoff<double>();
  return sum / (1 - sum);
}

Interval verified_lambda_min(const Matrix<double>& a) {
  return at_unit_scale(a.selfadjointView<Eigen::Lower>(), [](const Matrix<double>& scaled) {
    // For a semidefinite matrix, which is the usual case, σ_min is λ_min.
    const double guess = FastLu(scaled).approx_sigma_min(kGuessTolerance);
    return lambda_min_near(scaled, std::isfinite(guess) ? guess : 0);
  });
}

Interval verified_sigma_min(const Matrix<double>& a) {
  return max(at_unit_scale(a, sigma_min_by_inverse), Interval(0));
}

Interval narrow_lambda_min(const Matrix<double>& a, double relative_width) {
  return narrowed(verified_lambda_min(a), a, relative_width, lambda_min<Interval>);
}

Interval narrow_sigma_min(const Matrix<double>& a, double relative_width) {
  return narrowed(verified_sigma_min(a), a, relative_width, sigma_min<Interval>);
}

}  // namespace lemmata
