#include "lemmata/language/claims/search/exact/reflections.hpp"

#include "lemmata/language/claims/search/cases.hpp"
#include "lemmata/language/claims/search/hypotheses.hpp"

namespace lemmata::language {
namespace {

constexpr int kMostReflections = 4;

/// It has the first `count` columns of q. With one it is symmetric.
Matrix<double> with_first_columns(const Matrix<double>& q, int count) {
  Matrix<double> kept = q;
  kept.rightCols(q.cols() - count).setZero();
  kept = orthogonal_factor(std::move(kept));
  if (kept.col(0).dot(q.col(0)) < 0) kept = -kept;
  for (int j = 1; j < count; ++j) kept.col(j) *= kept.col(j).dot(q.col(j)) < 0 ? -1 : 1;
  return kept;
}

bool has_short_entries(const Value<double>& q) {
  return std::ranges::all_of(q.entries, [](double x) { return 16 * x == std::round(16 * x); });
}

}  // namespace

Matrix<double> orthogonal_factor(Matrix<double> a) {
  const Index n = a.rows();
  Matrix<double> q = Matrix<double>::Identity(n, n);
  for (auto column : a.colwise()) column /= std::max(column.norm(), 1e-150);
  // This keeps a permutation exact, and Hadamard's matrix where its size is a square.
  if ((a.transpose().lazyProduct(a) - q).norm() < 1e-13) return a;
  for (Index j = 0; j < n; ++j) {
    Vector<double> v = a.col(j);
    v.head(j).setZero();
    if (!(v.norm() > 1e-9)) continue;
    v(j) += std::copysign(v.norm(), v(j));
    const Vector<double> twice = 2 * v / v.squaredNorm();
    for (auto column : a.colwise()) column -= v.dot(column) * twice;
    const Vector<double> image = q * v;
    q -= image.lazyProduct(twice.transpose());
  }
  return q;
}

Assignment<double> with_few_reflections(const Problem& problem, Assignment<double> point) {
  if (orthogonal_count(problem) == 0) return point;
  CaseEvaluator evaluator(problem, 1);
  const double margin = evaluator.margin_at(point);
  for (int i = 0; i < problem.size() && margin < 0; ++i) {
    const int n = point[i].rows;
    if (!problem.variables[i].orthogonal || n <= kMostReflections || has_short_entries(point[i]))
      continue;
    const Matrix<double> q = as_matrix(point[i]);
    for (int k = 0; k < 2 * kMostReflections; ++k) {
      const Matrix<double> simple =
          k % 2 == 0 ? with_first_columns(q, k / 2 + 1)
                     : Matrix<double>(with_first_columns(q.transpose(), k / 2 + 1).transpose());
      Assignment<double> other = point;
      for (int entry = 0; entry < n * n; ++entry)
        other[i].entries[entry] = simple(entry / n, entry % n);
      if (!(evaluator.margin_at(other) < 0.9 * margin)) continue;
      point = std::move(other);
      break;
    }
  }
  return point;
}

}  // namespace lemmata::language
