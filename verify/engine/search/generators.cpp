#include "lemmata/engine/search/generators.hpp"

#include "lemmata/engine/search/patterns.hpp"

namespace lemmata {

Matrix<double> any_matrix(Choices& choices, Index rows, Index cols, double bound) {
  enum class Kind { kDense, kSparse, kBadlyScaled, kNearlySingular, kPatterned };
  const Kind kind = choices.one_of({Kind::kDense, Kind::kDense, Kind::kDense, Kind::kSparse,
                                    Kind::kBadlyScaled, Kind::kNearlySingular, Kind::kPatterned});
  if (kind == Kind::kPatterned) {
    const double tiny = std::ldexp(1.0, -choices.integer(1, 67));
    const double inside = bound * (1 - 0x1p-30);
    if (cols == 1) return inside * patterned_vector(choices, rows, tiny);
    return inside * patterned_matrix(choices, rows, cols, tiny);
  }
  Matrix<double> a(rows, cols);
  for (double& entry : a.reshaped()) {
    entry = kind == Kind::kSparse && !choices.chance(0.5) ? 0 : choices.centred(bound);
    if (kind == Kind::kBadlyScaled) entry = std::ldexp(entry, -choices.integer(0, 12));
  }
  if (kind == Kind::kNearlySingular && rows > 1) {
    const double distance = std::ldexp(1.0, -choices.integer(1, 40));
    a.row(rows - 1) = (1 - distance) * a.row(0) + distance * a.row(rows - 1);
  }
  return a;
}

Matrix<double> columns_in_ball(Choices& choices, Index rows, Index cols, double radius) {
  // Far more room than the roundings of a norm need, and far less than a tightness would show.
  const double inside = radius * (1 - 0x1p-30);
  Matrix<double> a = any_matrix(choices, rows, cols, radius);
  const bool on_sphere = choices.chance(0.5);
  for (auto column : a.colwise()) {
    const double norm = column.norm();
    if (norm > inside || (on_sphere && norm > 0)) column *= inside / norm;
  }
  return a;
}

Vector<double> distribution(Choices& choices, Index size) {
  Vector<double> p = Vector<double>::Zero(size);
  if (choices.chance(0.1)) {
    const Vector<double> weights = patterned_vector(choices, size).cwiseAbs();
    if (weights.sum() > 0) p = (weights / weights.sum() * 0x1p30).array().floor() * 0x1p-30;
    *std::max_element(p.begin(), p.end()) += 1 - p.sum();
    return p;
  }
  const int first = choices.integer(0, static_cast<int>(size) - 1);
  const Index others = choices.one_of<Index>({0, min<Index>(1, size - 1), size - 1, size - 1});
  // Each of the others takes a share of what the first still has.
  p(first) = 1;
  const int offset = others == 1 ? choices.integer(1, static_cast<int>(size) - 1) : 1;
  for (Index i = 0; i < others; ++i) {
    const double share = choices.fraction(16) * min(1.0, 2 / static_cast<double>(others - i + 1));
    const double mass = std::floor(p(first) * share * 0x1p30) * 0x1p-30;
    p((first + offset + i) % size) = mass;
    p(first) -= mass;
  }
  return p;
}

Matrix<double> stochastic_matrix(Choices& choices, Index rows, Index cols) {
  Matrix<double> p(rows, cols);
  for (auto row : p.rowwise()) row = distribution(choices, cols);
  return p;
}

}  // namespace lemmata
