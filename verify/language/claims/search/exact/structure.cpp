// Rational parametrisations of orthonormal columns, projections and involutions.

#include "lemmata/language/claims/search/descent/program.hpp"
#include "lemmata/language/claims/search/exact/equalities.hpp"
#include "lemmata/language/core/evaluate/elimination.hpp"

namespace lemmata::language {
namespace {

using Domain = Variable::Domain;
using Exact = Matrices<Term>;

bool are_close(const Matrix<double>& a, const Matrix<double>& b) {
  return (a - b).norm() <= 1e-9 * (1 + a.norm());
}

bool has_orthonormal_columns(const Matrix<double>& q) {
  return are_close(q.transpose().lazyProduct(q), Matrix<double>::Identity(q.cols(), q.cols()));
}

Value<Term> rounded_matrix(const Matrix<double>& a, const Rounding& rounding) {
  Value<Term> result(static_cast<int>(a.rows()), static_cast<int>(a.cols()), 0);
  const double largest = a.lpNorm<Eigen::Infinity>();
  for (int i = 0; i < result.size(); ++i)
    result.entries[i] = Term(rounded_entry(a(i / a.cols(), i % a.cols()), largest, rounding));
  return result;
}

/// Householder's factorisation, with each vector rounded: a reflection in a rational vector is
/// rational. Unlike Cayley's map it reaches every orthogonal matrix, and any number of columns.
Value<Term> orthonormal(Matrix<double> q, const Rounding& rounding) {
  const auto n = static_cast<int>(q.rows());
  Value<Term> result(n, static_cast<int>(q.cols()), 0);
  std::vector<Value<Term>> normals;
  for (int j = 0; j < result.cols; ++j) {
    const int sign = q(j, j) < 0 ? 1 : -1;
    result(j, j) = sign;
    Vector<double> v = q.col(j);
    v.head(j).setZero();
    v(j) -= sign;
    normals.push_back(rounded_matrix(v / v(j), rounding));
    for (int i = 0; i < n; ++i) v(i) = normals.back()(i, 0)->span.midpoint();
    for (auto column : q.colwise()) column -= 2 * v.dot(column) / v.squaredNorm() * v;
  }
  std::ranges::reverse(normals);
  for (const Value<Term>& v : normals) {
    const Term factor = 2 / Exact::multiply(Exact::transpose(v), v)(0, 0);
    const Value<Term> along = Exact::multiply(v, Exact::multiply(Exact::transpose(v), result));
    for (int i = 0; i < result.size(); ++i)
      result.entries[i] = result.entries[i] - factor * along.entries[i];
  }
  return result;
}

/// X(YX)⁻¹Y, for rounded bases X of the columns and Y of the rows. It is symmetric if p is.
Value<Term> projection(const Matrix<double>& p, const Rounding& rounding) {
  const auto n = static_cast<int>(p.rows());
  const auto basis = [&](const Matrix<double>& a) {
    const auto columns = independent_columns(a, Vector<double>::Ones(n), std::lround(p.trace()));
    return rounded_matrix(a(Eigen::all, columns), rounding);
  };
  if (p.trace() < 0.5) return {n, n, 0};
  const Value<Term> x = basis(p);
  const Value<Term> y = Exact::transpose(basis(p.transpose()));
  if (x.cols != y.rows) throw Unevaluable("a projection has no clear rank");
  return Exact::multiply(x, Exact::multiply(inverse(Exact::multiply(y, x)), y));
}

std::optional<Value<Term>> structured(const Matrix<double>& a, bool is_symmetric,
                                      const Rounding& rounding) {
  if (a.rows() == a.cols()) {
    const Matrix<double> unit = Matrix<double>::Identity(a.rows(), a.rows());
    const Matrix<double> square = a.lazyProduct(a);
    if (are_close(square, a)) return projection(a, rounding);
    if (are_close(square, unit)) {
      const Matrix<double> even = are_close(a, a.transpose()) ? (a + a.transpose()) / 2 : a;
      // The eigenspace of lower dimension gives the shorter fractions.
      const int sign = a.trace() > 0 ? -1 : 1;
      Value<Term> result = projection((sign * even + unit) / 2, rounding).map([sign](Term x) {
        return 2 * sign * x;
      });
      for (int i = 0; i < result.rows; ++i) result(i, i) = result(i, i) - sign;
      return result;
    }
  }
  if (is_symmetric) return std::nullopt;
  if (has_orthonormal_columns(a)) return orthonormal(a, rounding);
  if (!has_orthonormal_columns(a.transpose())) return std::nullopt;
  return Exact::transpose(orthonormal(a.transpose(), rounding));
}

/// Unit vectors that are orthogonal to each other are made exact together.
Variables restore_frame(const Problem& problem, const Assignment<double>& point, int first,
                        const Rounding& rounding, Assignment<Term>& exact) {
  Matrix<double> frame(point[first].rows, 0);
  std::vector<int> members;
  for (int i = first; i < problem.size(); ++i) {
    if (problem.variables[i].domain != Domain::kVector || point[i].rows != frame.rows()) continue;
    Matrix<double> wider(frame.rows(), frame.cols() + 1);
    wider.leftCols(frame.cols()) = frame;
    wider.rightCols(1) = as_matrix(point[i]);
    if (!has_orthonormal_columns(wider)) continue;
    frame = wider;
    members.push_back(i);
  }
  if (members.empty() || members[0] != first) return 0;
  const Value<Term> q = orthonormal(frame, rounding);
  Variables changed = 0;
  for (int j = 0; j < q.cols; ++j) {
    for (int i = 0; i < q.rows; ++i) exact[members[j]].entries[i] = q(i, j);
    changed |= only(members[j]);
  }
  return changed;
}

}  // namespace

Variables restore_structure(const Problem& problem, const Assignment<double>& point,
                            const Rounding& rounding, Assignment<Term>& exact) {
  Variables changed = 0;
  for (int i = 0; i < problem.size(); ++i) {
    const Variable& variable = problem.variables[i];
    if (variable.is_scalar() || variable.domain == Domain::kSimplex || (changed & only(i)) != 0)
      continue;
    if (variable.is_vector()) {
      changed |= restore_frame(problem, point, i, rounding, exact);
    } else if (const auto value =
                   structured(as_matrix(point[i]), variable.is_symmetric(), rounding);
               value && !first_undefined(*value)) {
      exact[i].entries = value->entries;
      changed |= only(i);
    }
  }
  return changed;
}

}  // namespace lemmata::language
