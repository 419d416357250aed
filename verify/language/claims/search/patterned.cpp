#include "lemmata/language/claims/search/patterned.hpp"

#include "lemmata/engine/search/patterns.hpp"
#include "lemmata/language/claims/search/exact/reflections.hpp"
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

/// With so few bits that sums of products are exact.
Vector<double> coarse(const Vector<double>& v) { return (v * 0x1p10).array().round() * 0x1p-10; }

Matrix<double> semidefinite(int n, bool definite, double tiny, Choices& choices) {
  enum class Kind { kDiagonal, kRankOne, kGram, kShifted, kRankTwo };
  const Kind kind = choices.one_of(
      {Kind::kDiagonal, Kind::kRankOne, Kind::kGram, Kind::kShifted, Kind::kRankTwo});
  const double ridge = choices.one_of({definite ? tiny : 0, definite ? 1.0 : 0, tiny});
  const Vector<double> v = patterned_vector(choices, n, tiny);
  const Matrix<double> b = patterned_matrix(choices, n, n, tiny);
  Matrix<double> a = v.cwiseAbs().asDiagonal();
  if (kind == Kind::kRankOne) a = v.lazyProduct(v.transpose());
  if (kind == Kind::kGram) a = b.lazyProduct(b.transpose());
  // Near the matrix of ones, a function of the entries acts by the first terms of its series.
  const bool is_near_ones = !choices.chance(0.3);
  const double weight = std::ldexp(1, 2 - choices.integer(0, 6));
  if (kind == Kind::kRankTwo) {
    const Vector<double> u = is_near_ones ? Vector<double>::Ones(n) : coarse(b.col(0));
    const Vector<double> w = coarse(v);
    a = u.lazyProduct(u.transpose()) + weight * w.lazyProduct(w.transpose());
  }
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

/// Besides the usual patterns, one whose rows are all alike, and a walk on a line with a drift.
Matrix<double> chain(const Matrix<double>& pattern, double tiny, Choices& choices) {
  enum class Kind { kUsual, kEqualRows, kWalk };
  const Kind kind =
      choices.one_of({Kind::kUsual, Kind::kUsual, Kind::kUsual, Kind::kEqualRows, Kind::kWalk});
  const Vector<double> row = patterned_vector(choices, pattern.cols(), tiny);
  const double up = choices.one_of({0.5, 0.75, 0.25, 1.0, tiny});
  if (kind == Kind::kUsual) return pattern;
  if (kind == Kind::kEqualRows) return row.transpose().replicate(pattern.rows(), 1);
  const Index last = pattern.cols() - 1;
  Matrix<double> walk = Matrix<double>::Zero(pattern.rows(), pattern.cols());
  for (Index i = 0; i < walk.rows(); ++i) {
    walk(i, std::min(i + 1, last)) += up;
    walk(i, std::clamp<Index>(i - 1, 0, last)) += 1 - up;
  }
  return walk;
}

/// That of the pattern, or the reflection that takes the first unit vector to a patterned one.
Matrix<double> orthogonal(Matrix<double> pattern, double tiny, Choices& choices) {
  const Vector<double> column = patterned_vector(choices, pattern.rows(), tiny);
  if (choices.chance(0.3)) pattern = column.replicate(1, pattern.cols());
  Matrix<double> q = choices.one_of({1.0, -1.0}) * orthogonal_factor(std::move(pattern));
  if (choices.chance(0.3)) q.transposeInPlace();
  return q;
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
  if (variable.orthogonal) return orthogonal(pattern, tiny, choices);
  if (variable.domain < Domain::kStochastic) return within(pattern, ends, scale);
  const double least = choices.one_of({0.0, tiny});
  if (variable.is_vector()) return stochastic(pattern.transpose(), least).transpose();
  return stochastic(chain(pattern, tiny, choices), least);
}

double extreme_number(double usual, const Ends& ends, int octaves, Choices& choices) {
  const int exponent = choices.one_of({0, 0, octaves, -octaves});
  const double step = std::ldexp(choices.one_of({1.0, -1.0}), exponent);
  const double anchor = std::clamp(0.0, ends.low, ends.high);
  const double x = anchor + (anchor == ends.low ? std::abs(step) : step);
  return exponent != 0 && x >= ends.low && x <= ends.high ? x : usual;
}

}  // namespace lemmata::language
