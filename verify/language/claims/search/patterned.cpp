#include "lemmata/language/claims/search/patterned.hpp"

#include "lemmata/engine/search/patterns.hpp"
#include "lemmata/numeric/linear_algebra.hpp"

namespace lemmata::language {
namespace {

using Domain = Variable::Domain;

Matrix<double> within(const Matrix<double>& pattern, const Ends& ends, double scale) {
  const double anchor = std::clamp(0.0, ends.low, ends.high);
  const auto reach = [scale](double room) {
    return room < kLargest / 2 ? room * std::min(scale, 1.0) : scale;
  };
  const double above = reach(ends.high - anchor);
  const double below = reach(anchor - ends.low);
  return pattern.unaryExpr([&](double u) {
    const bool up = below == 0 || (above > 0 && u >= 0);
    return std::clamp(anchor + std::abs(u) * (up ? above : -below), ends.low, ends.high);
  });
}

Matrix<double> semidefinite(int n, bool definite, double tiny, Choices& choices) {
  enum class Kind { kDiagonal, kRankOne, kGram, kShifted };
  const Kind kind = choices.one_of({Kind::kDiagonal, Kind::kRankOne, Kind::kGram, Kind::kShifted});
  const double ridge = choices.one_of({definite ? tiny : 0, definite ? 1.0 : 0, tiny});
  const Vector<double> v = patterned_vector(choices, n, tiny);
  const Matrix<double> b = patterned_matrix(choices, n, n, tiny);
  Matrix<double> a = v.cwiseAbs().asDiagonal();
  if (kind == Kind::kRankOne) a = v.lazyProduct(v.transpose());
  if (kind == Kind::kGram) a = b.lazyProduct(b.transpose());
  if (kind == Kind::kShifted) {
    a = b + b.transpose();
    a.diagonal().array() -= std::min(lambda_min(a), 0.0);
  }
  a.diagonal() = a.diagonal().array().max(0) + ridge;
  return a;
}

/// A row of zeros becomes an absorbing state.
Matrix<double> stochastic(const Matrix<double>& pattern, double least) {
  Matrix<double> p = pattern.array().abs().max(least);
  for (Index i = 0; i < p.rows(); ++i) {
    if (p.row(i).sum() == 0) p(i, i % p.cols()) = 1;
    p.row(i) /= p.row(i).sum();
  }
  return p;
}

}  // namespace

Matrix<double> patterned_array(const Variable& variable, std::pair<int, int> shape,
                               const Ends& ends, int octaves, Choices& choices) {
  const auto [rows, cols] = shape;
  const int usual = choices.integer(1, 12);
  const int exponent = octaves > 0 ? octaves : usual;
  const double tiny = std::ldexp(1, -exponent);
  const double scale = choices.one_of({1.0, 1.0, 1 / tiny, tiny});
  if (variable.domain == Domain::kPsd || variable.domain == Domain::kPd)
    return scale * semidefinite(rows, variable.domain == Domain::kPd, tiny, choices);
  const Matrix<double> pattern = variable.is_vector()
                                     ? Matrix<double>(patterned_vector(choices, rows, tiny))
                                     : patterned_matrix(choices, rows, cols, tiny);
  if (variable.domain < Domain::kStochastic) return within(pattern, ends, scale);
  const double least = choices.one_of({0.0, tiny});
  if (variable.is_vector()) return stochastic(pattern.transpose(), least).transpose();
  return stochastic(pattern, least);
}

double extreme_number(double usual, const Ends& ends, int octaves, Choices& choices) {
  const int exponent = choices.one_of({0, 0, octaves, -octaves});
  const double step = std::ldexp(choices.one_of({1.0, -1.0}), exponent);
  const double anchor = std::clamp(0.0, ends.low, ends.high);
  const double x = anchor + (anchor == ends.low ? std::abs(step) : step);
  return exponent != 0 && x >= ends.low && x <= ends.high ? x : usual;
}

}  // namespace lemmata::language
