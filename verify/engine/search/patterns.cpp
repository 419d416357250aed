#include "lemmata/engine/search/patterns.hpp"

#include <bit>
#include <cmath>
#include <numbers>

namespace lemmata {
namespace {

constexpr double kPi = std::numbers::pi;

/// The simplest come first.
enum class VectorKind {
  kConstant,
  kUnit,
  kStep,
  kEveryOther,
  kSpike,
  kTinyButOne,
  kOneTiny,
  kGraded,
  kRamp,
  kPowerLaw,
  kGeometric,
  kSine,
  kCosine,
  kSigns,
  kRandom,
};

enum class MatrixKind {
  kIdentity,
  kConstant,
  kDiagonal,
  kOneEntry,
  kOneColumn,
  kRankOne,
  kCycle,
  kReversal,
  kJordan,
  kTriangle,
  kUnitTriangle,
  kSkewSigns,
  kSecondDifference,
  kHadamard,
  kHilbert,
  kSkewHilbert,
  kReflection,
  kCosines,
  kToeplitz,
  kSigns,
  kRandom,
};

template <class Kind>
Kind any_kind(Choices& choices) {
  return static_cast<Kind>(choices.integer(0, static_cast<int>(Kind::kRandom)));
}

double one_if(bool condition) { return condition ? 1 : 0; }
double minus_if(bool condition) { return condition ? -1 : 1; }

/// Paley's matrix where n − 1 is a prime of the form 4k + 3, and else a corner of Sylvester's.
Matrix<double> hadamard(int n) {
  const int q = n - 1;
  bool is_paley = q % 4 == 3 && !std::has_single_bit(static_cast<unsigned>(n));
  for (int d = 3; d * d <= q; d += 2) is_paley &= q % d != 0;
  std::vector<bool> is_square(n);
  for (std::int64_t k = 0; is_paley && k < q; ++k) is_square[k * k % q] = true;
  return Matrix<double>::NullaryExpr(n, n, [&](Index i, Index j) {
    if (!is_paley) return minus_if(std::popcount(static_cast<unsigned>(i & j)) % 2 == 1);
    return i == 0 || j == 0 ? 1 : minus_if(is_square[(i - j + q) % q]);
  });
}

}  // namespace

Vector<double> patterned_vector(Choices& choices, Index size, double tiny) {
  const auto kind = any_kind<VectorKind>(choices);
  const double usual = choices.one_of({0.5, 0.5, 1.0, 1.0, 0.25, 2.0});
  const double any = choices.real(0, 2);
  const double shape = choices.chance(0.3) ? any : usual;
  const bool reversed = choices.chance(0.25);
  const bool alternating = choices.chance(0.15);
  const bool negated = choices.chance(0.2);
  Stream stream = choices.stream();
  const auto n = static_cast<double>(size);
  const auto entry = [&](double i) {
    // clang-format off
    switch (kind) {
      case VectorKind::kConstant: return 1.0;
      case VectorKind::kUnit: return one_if(i == 0);
      case VectorKind::kStep: return one_if(i <= shape * (n - 1) / 2);
      case VectorKind::kEveryOther: return one_if(std::fmod(i, 2) == 0);
      case VectorKind::kSpike: return i == 0 ? 1 : std::pow(n, -shape);
      case VectorKind::kTinyButOne: return i == 0 ? 1 : tiny;
      case VectorKind::kOneTiny: return i == 0 ? tiny : 1;
      case VectorKind::kGraded: return std::exp2(std::round(std::log2(tiny) * i / max(n - 1, 1.0)));
      case VectorKind::kRamp: return std::pow((i + 1) / n, shape);
      case VectorKind::kPowerLaw: return std::pow(i + 1, -shape);
      case VectorKind::kGeometric: return std::exp2(-min(shape * i, 200.0));
      case VectorKind::kSine: return std::sin(kPi * shape * (i + 1) / (n + 1));
      case VectorKind::kCosine: return std::cos(kPi * shape * (i + 0.5) / n);
      case VectorKind::kSigns: return minus_if(stream.below(2) == 0);
      case VectorKind::kRandom: break;
    }
    // clang-format on
    return stream.uniform(-1, 1);
  };
  Vector<double> v(size);
  for (Index i = 0; i < size; ++i) {
    v(reversed ? size - 1 - i : i) =
        minus_if(negated != (alternating && i % 2 == 1)) * entry(static_cast<double>(i));
  }
  return v;
}

Matrix<double> patterned_matrix(Choices& choices, Index rows, Index cols, double tiny) {
  const auto kind = any_kind<MatrixKind>(choices);
  const bool transposed = choices.chance(0.4);
  const bool negated = choices.chance(0.2);
  const double diagonal = choices.one_of({0.0, 1.0, 0.5, tiny});
  const Index size = max(rows, cols);
  const Vector<double> u = patterned_vector(choices, size, tiny);
  const Vector<double> v = patterned_vector(choices, size, tiny);
  Stream stream = choices.stream();
  // A long and thin matrix takes copies of a smaller one.
  const Index side = min<Index>(size, 256);
  const Matrix<double> signs = hadamard(kind == MatrixKind::kHadamard ? static_cast<int>(side) : 1);
  const auto n = static_cast<double>(size);
  const auto entry = [&](Index i, Index j) {
    const auto x = static_cast<double>(i);
    const auto y = static_cast<double>(j);
    const double own = one_if(i == j) * diagonal;
    // clang-format off
    switch (kind) {
      case MatrixKind::kIdentity: return one_if(i == j);
      case MatrixKind::kConstant: return 1.0;
      case MatrixKind::kDiagonal: return one_if(i == j) * u(i);
      case MatrixKind::kOneEntry: return one_if(i == 0 && j == min<Index>(1, size - 1));
      case MatrixKind::kOneColumn: return one_if(j == 0) * u(i);
      case MatrixKind::kRankOne: return u(i) * v(j);
      case MatrixKind::kCycle: return one_if(j == (i + 1) % size);
      case MatrixKind::kReversal: return one_if(i + j == size - 1);
      case MatrixKind::kJordan: return own + one_if(j == i + 1);
      case MatrixKind::kTriangle: return own + one_if(j > i);
      case MatrixKind::kUnitTriangle: return one_if(i == j) - one_if(j > i);
      case MatrixKind::kSkewSigns: return own + one_if(j > i) - one_if(j < i);
      case MatrixKind::kSecondDifference: return one_if(i == j) - one_if(std::abs(i - j) == 1) / 2;
      case MatrixKind::kHadamard: return signs(i % side, j % side);
      case MatrixKind::kHilbert: return 1 / (x + y + 1);
      case MatrixKind::kSkewHilbert: return i == j ? 0 : 1 / (x - y);
      case MatrixKind::kReflection: return one_if(i == j) - 2 / n;
      case MatrixKind::kCosines: return std::cos(kPi * x * (y + 0.5) / n) * std::sqrt((i == 0 ? 1 : 2) / n);
      case MatrixKind::kToeplitz: return u(std::abs(i - j));
      case MatrixKind::kSigns: return minus_if(stream.below(2) == 0);
      case MatrixKind::kRandom: break;
    }
    // clang-format on
    return stream.uniform(-1, 1);
  };
  Matrix<double> a(rows, cols);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < cols; ++j)
      a(i, j) = minus_if(negated) * (transposed ? entry(j, i) : entry(i, j)) + 0.0;
  }
  return a;
}

}  // namespace lemmata
