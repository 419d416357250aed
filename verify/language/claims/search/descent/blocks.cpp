// The operations of a Program on whole matrices, and their adjoints.

#include "lemmata/language/claims/search/descent/program.hpp"
#include "lemmata/language/core/evaluate/builtins.hpp"
#include "lemmata/language/core/evaluate/elimination.hpp"
#include "lemmata/language/core/evaluate/matrices.hpp"
#include "lemmata/numeric/budget.hpp"
#include "lemmata/numeric/linear_algebra.hpp"

namespace lemmata::language {
namespace {

constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();
/// Difference quotients take an evaluation for each entry, and a descent cannot stop among them.
constexpr std::int64_t kMostCostOfQuotients = 100'000'000;

Matrix<double> read(const Slots& slots, const std::vector<double>& values) {
  return Matrix<double>::NullaryExpr(slots.rows, slots.cols, [&](Index i, Index j) {
    return values[slots.entries[i * slots.cols + j]];
  });
}

Matrix<double> product(const Matrix<double>& a, const Matrix<double>& b) {
  return a.lazyProduct(b);
}

/// VAVᵀ.
Matrix<double> rotated(const Matrix<double>& v, const Matrix<double>& a) {
  return product(product(v, a), v.transpose());
}

/// Of f between each two of the points x, with 0 on the diagonal.
Matrix<double> divided_differences(const Matrix<double>& x, const Matrix<double>& f,
                                   const Matrix<double>& slopes) {
  return Matrix<double>::NullaryExpr(x.size(), x.size(), [&](Index i, Index j) {
    if (i == j) return 0.0;
    return std::abs(x(i) - x(j)) > 1e-8 * std::abs(x(i)) ? (f(i) - f(j)) / (x(i) - x(j))
                                                         : slopes(i);
  });
}

void add_to(const Slots& slots, const Matrix<double>& change, std::vector<double>& adjoints) {
  if (!change.allFinite()) return;
  for (int i = 0; i < slots.size(); ++i)
    adjoints[slots.entries[i]] += change(i / slots.cols, i % slots.cols);
}

/// The adjoint of exp at A, applied to G, is the upper right block of exp([Aᵀ G; 0 Aᵀ]).
Matrix<double> exponential_adjoint(const Matrix<double>& a, const Matrix<double>& g) {
  const auto n = static_cast<int>(a.rows());
  const double size = g.norm();
  Value<double> doubled(2 * n, 2 * n, 0);
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) {
      doubled(i, j) = doubled(n + i, n + j) = a(j, i);
      doubled(i, n + j) = g(i, j) / size;
    }
  }
  return size * as_matrix(Scalars<double>::exponential(doubled)).topRightCorner(n, n);
}

std::vector<Value<double>> arguments_of(const Block& block, const std::vector<double>& values) {
  std::vector<Value<double>> args;
  args.reserve(block.args.size());
  for (const Slots& slots : block.args) args.push_back(values_at(slots, values));
  return args;
}

Value<double> builtin_value(const Block& block, const std::vector<Value<double>>& args) {
  try {
    Value<double> value = apply_builtin(*block.expr, args);
    if (value.size() == block.result.size()) return value;
  } catch (const BadInput&) {
    // If the mistake is real, the exact evaluation meets it too.
  }
  return {block.result.rows, block.result.cols, kUndefined};
}

/// A symmetric argument is kept symmetric, since the function may need that.
void add_difference_quotients(const Block& block, const std::vector<double>& values,
                              std::vector<double>& adjoints) {
  std::vector<Value<double>> args = arguments_of(block, values);
  for (std::size_t k = 0; k < args.size(); ++k) {
    Value<double>& a = args[k];
    const Matrix<double> m = as_matrix(a);
    const bool is_symmetric = a.rows == a.cols && m.isApprox(m.transpose());
    for (int i = 0; i < a.size(); ++i) {
      check_time();
      const int mirror = is_symmetric ? i % a.cols * a.cols + i / a.cols : i;
      const std::pair old(a.entries[i], a.entries[mirror]);
      const double step = 1e-8 * (a.is_line() && old.first != 0 ? old.first : m.norm());
      a.entries[i] = old.first + step;
      a.entries[mirror] = old.second + step;
      const Value<double> moved = builtin_value(block, args);
      std::tie(a.entries[i], a.entries[mirror]) = old;
      double slope = 0;
      for (int j = 0; j < moved.size(); ++j) {
        const Slot slot = block.result.entries[j];
        slope += adjoints[slot] * (moved.entries[j] - values[slot]) / step;
      }
      if (std::isfinite(slope)) adjoints[block.args[k].entries[i]] += slope / (mirror == i ? 1 : 2);
    }
  }
}

}  // namespace

Value<double> values_at(const Slots& slots, const std::vector<double>& values) {
  return slots.map([&values](Slot slot) { return values[slot]; });
}

Matrix<double> as_matrix(const Value<double>& value) {
  return Eigen::Map<const Matrix<double>>(value.entries.data(), value.cols, value.rows).transpose();
}

void Block::forward(std::vector<double>& values) {
  const auto write = [&](const Matrix<double>& m) {
    for (int i = 0; i < result.size(); ++i)
      values[result.entries[i]] = m(i / result.cols, i % result.cols);
  };
  if (kind == Kind::kBuiltin && cost() > kMostCostOfQuotients)
    throw Unevaluable("a gradient is too costly");
  if (kind == Kind::kBuiltin)
    return write(as_matrix(builtin_value(*this, arguments_of(*this, values))));
  const Matrix<double> a = read(args[0], values);
  if (!a.allFinite()) return write(Matrix<double>::Constant(result.rows, result.cols, kUndefined));
  if (kind == Kind::kProduct) write(product(a, read(args[1], values)));
  if (kind == Kind::kInverse) write(lemmata::inverse(a));
  if (kind == Kind::kDeterminant)
    values[result(0, 0)] = language::determinant(values_at(args[0], values));
  if (kind == Kind::kExponential)
    write(as_matrix(Scalars<double>::exponential(values_at(args[0], values))));
  if (kind == Kind::kEigenvalues || kind == Kind::kOfSpectrum) {
    Eigensystem<double> system = approx_eigensystem<double>(a / 2 + a.transpose() / 2);
    eigenvectors = std::move(system.vectors);
    write(kind == Kind::kEigenvalues
              ? Matrix<double>(system.values)
              : rotated(eigenvectors, read(args[2], values).col(0).asDiagonal()));
  }
}

double Block::backward(const std::vector<double>& values, std::vector<double>& adjoints) const {
  if (std::ranges::all_of(result.entries, [&](Slot slot) { return adjoints[slot] == 0; })) return 0;
  const Matrix<double> g = read(result, adjoints);
  const Matrix<double> a = read(args[0], values);
  const Matrix<double> y = read(result, values);
  if (!y.allFinite()) return 0;
  switch (kind) {
    case Kind::kProduct:
      add_to(args[0], product(g, read(args[1], values).transpose()), adjoints);
      add_to(args[1], product(a.transpose(), g), adjoints);
      return 0;
    case Kind::kInverse:
      add_to(args[0], -product(product(y.transpose(), g), y.transpose()), adjoints);
      return 0;
    case Kind::kDeterminant:
      add_to(args[0], g(0, 0) * y(0, 0) * lemmata::inverse(a).transpose(), adjoints);
      return 0;
    case Kind::kEigenvalues:
      add_to(args[0], rotated(eigenvectors, g.col(0).asDiagonal()), adjoints);
      return g.lpNorm<1>() * a.norm();
    case Kind::kOfSpectrum: {
      // The diagonal goes back through f and the eigenvalues, and the rest by divided differences.
      Matrix<double> inner = rotated(eigenvectors.transpose(), (g + g.transpose()) / 2);
      add_to(args[2], inner.diagonal(), adjoints);
      inner.array() *=
          divided_differences(read(args[1], values), read(args[2], values), read(args[3], values))
              .array();
      add_to(args[0], rotated(eigenvectors, inner), adjoints);
      break;
    }
    case Kind::kExponential:
      add_to(args[0], exponential_adjoint(a, g), adjoints);
      break;
    case Kind::kBuiltin:
      add_difference_quotients(*this, values, adjoints);
      break;
  }
  return g.norm() * y.norm() * (1 + a.norm());
}

std::int64_t Block::cost() const {
  constexpr int kOverhead = 40;
  const Slots& a = args[0];
  const std::int64_t cube = std::int64_t{a.size()} * std::min(a.rows, a.cols);
  if (kind == Kind::kProduct) return kOverhead + a.size() * (1 + std::int64_t{args[1].cols} / 4);
  if (kind == Kind::kBuiltin) return (kOverhead + 12 * cube) * a.size();
  return kOverhead + (kind == Kind::kExponential ? 40 : 3) * (cube + 4 * std::int64_t{a.size()});
}

}  // namespace lemmata::language
