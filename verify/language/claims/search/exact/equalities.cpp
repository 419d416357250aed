#include "lemmata/language/claims/search/exact/equalities.hpp"

#include "lemmata/language/claims/search/hypotheses.hpp"
#include "lemmata/language/core/evaluate/elimination.hpp"
#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/language/tactics/roots.hpp"

namespace lemmata::language {
namespace {

using Domain = Variable::Domain;

constexpr std::size_t kMostUnknowns = 400;
constexpr std::size_t kMostInClosedForm = 3;

double midpoint_of(Term x) { return x->span.is_bounded() ? x->span.midpoint() : 0; }

/// An entry that can move without breaking a symmetry or the sum of a distribution.
struct Unknown {
  int variable;
  int entry;
  int mirror;     ///< It takes the same value.
  int balance;    ///< It takes up the change, unless it is −1.
  double room;    ///< From 0 to 1, how freely the entry can move within its domain.
  Rational step;  ///< Small beside the entries.

  [[nodiscard]] Term in(const Assignment<Term>& point) const {
    return point[variable].entries[entry];
  }

  void set(Assignment<Term>& point, Term x) const {
    auto& entries = point[variable].entries;
    if (balance >= 0) entries[balance] = entries[balance] + entries[entry] - x;
    entries[entry] = entries[mirror] = x;
  }
};

/// Entry k of variable i, which is bound in the evaluator.
Unknown unknown_at(const Problem& problem, Evaluator<double>& evaluator, int i, int k) {
  const Variable& variable = problem.variables[i];
  const Value<double>& value = evaluator.bound(i);
  const double size = largest_entry(value) > 0 ? largest_entry(value) : 1;
  const int length = variable.is_vector() ? value.rows : value.cols;
  const double x = value.entries[k];
  const int mirror = variable.is_symmetric() ? k % length * length + k / length : k;
  Unknown unknown{i, k, mirror, -1, mirror == k ? 1 : 0.1, rounded(size / 10'000, 1)};
  if (variable.domain >= Domain::kStochastic) {
    const auto row = value.entries.begin() + (k - k % length);
    unknown.balance = static_cast<int>(std::max_element(row, row + length) - value.entries.begin());
    unknown.room = x + 1e-9;
  }
  for (const double reach : {size / 20, size / 1e4}) {
    if (!(evaluator.within(variable, x - reach) > 0 && evaluator.within(variable, x + reach) > 0))
      unknown.room /= 100;
  }
  return unknown;
}

std::vector<Unknown> unknowns_of(const Problem& problem, const Assignment<Term>& point,
                                 Variables movable) {
  std::vector<Unknown> unknowns;
  Evaluator<double> evaluator(problem);
  for (int i = 0; i < problem.size(); ++i) {
    evaluator.bind(i, point[i].map(midpoint_of));
    if (problem.variables[i].is_integer() || (movable & only(i)) == 0) continue;
    for (int k = 0; k < point[i].size() && unknowns.size() < kMostUnknowns; ++k) {
      const Unknown unknown = unknown_at(problem, evaluator, i, k);
      if (unknown.mirror >= k && unknown.balance != k) unknowns.push_back(unknown);
    }
  }
  return unknowns;
}

/// Whether the gap is affine in unknown k, going by three points.
bool looks_affine(Term gap, int k) {
  std::vector<Term> point{Term(Rational(3, 7)), Term(Rational(5, 11)), Term(Rational(4, 13))};
  const auto at = [&](int x) {
    point[k] = x;
    return at_point(gap, point);
  };
  const Term bend = at(0) - 2 * at(1) + at(2);
  return gap->depends_on(k) && bend->span.defined && bend->span.contains_zero();
}

/// Closed forms of the unknowns that are `open`, at which all the gaps may be 0. All but one of
/// them are eliminated through a gap that is affine in them.
std::vector<std::vector<Term>> closed_forms(const std::vector<Term>& gaps, Variables open) {
  std::vector<std::vector<Term>> found;
  for (int k = 0; k < static_cast<int>(kMostInClosedForm) && found.empty(); ++k) {
    if (open == only(k)) {
      for (const Term root : roots_of(gaps[0], k))
        found.emplace_back(kMostInClosedForm, 0)[k] = root;
      break;
    }
    for (std::size_t i = 0; i < gaps.size() && found.empty(); ++i) {
      if ((open & only(k)) == 0 || !looks_affine(gaps[i], k)) continue;
      const Term at_zero = replace(gaps[i], {{variable(k), 0}});
      const Term value = at_zero / (at_zero - replace(gaps[i], {{variable(k), 1}}));
      std::vector<Term> rest;
      for (std::size_t j = 0; j < gaps.size(); ++j) {
        if (j != i) rest.push_back(replace(gaps[j], {{variable(k), value}}));
      }
      found = closed_forms(rest, open & ~only(k));
      for (std::vector<Term>& solution : found) solution[k] = at_point(value, solution);
    }
  }
  return found;
}

class Solver {
 public:
  Solver(const Problem& problem, const Assignment<Term>& point, Variables fixed)
      : problem_(problem), hypotheses_(problem), evaluator_(problem), point_(point) {
    gaps_ = gaps_at(point);
    if (is_zero(gaps_)) return;
    Variables used = 0;
    for (const Expr* equality : hypotheses_.equalities) used |= equality->uses;
    unknowns_ = unknowns_of(problem, point, used & ~fixed);
    changes_ = {static_cast<int>(gaps_.size()), static_cast<int>(unknowns_.size()), 0};
    jacobian_.resize(changes_.rows, changes_.cols);
    for (int j = 0; j < changes_.cols; ++j) {
      Assignment<Term> moved = point;
      unknowns_[j].set(moved, unknowns_[j].in(point) + Term(unknowns_[j].step));
      const std::vector<Term> gaps = gaps_at(moved);
      for (int i = 0; i < changes_.rows; ++i) {
        changes_(i, j) = gaps[i] == gaps_[i] ? 0 : gaps[i] - gaps_[i];
        jacobian_(i, j) = midpoint_of(changes_(i, j));
      }
    }
    for (auto row : jacobian_.rowwise()) row /= std::max(row.norm(), kTie);
  }

  /// Equalities are often linear in each variable and not in all, so each is preferred in turn.
  bool solve(const Proposals& propose) {
    if (is_zero(gaps_)) return propose(point_);
    std::vector<Selection> selections;
    for (int preferred = problem_.size() - 1; preferred >= 0; --preferred) {
      const Selection selection = select(preferred);
      if (selection.columns.empty() || std::ranges::count(selections, selection) > 0) continue;
      selections.push_back(selection);
      const std::optional<Assignment<Term>> point = by_elimination(selection);
      if (point && propose(*point)) return true;
      if (point) selections.back().is_solved = true;
    }
    return std::ranges::any_of(selections, [&](const Selection& selection) {
      return !selection.is_solved && in_closed_form(selection, propose);
    });
  }

 private:
  /// As many independent equations as unknowns.
  struct Selection {
    std::vector<Index> rows;
    std::vector<Index> columns;
    bool is_solved = false;

    bool operator==(const Selection& other) const { return columns == other.columns; }
  };

  static bool is_zero(const std::vector<Term>& gaps) {
    return std::ranges::all_of(gaps, [](Term gap) {
      return gap->value ? gap->is(0) : gap->span.defined && gap->span.contains_zero();
    });
  }

  std::vector<Term> gaps_at(const Assignment<Term>& point) {
    for (int i = 0; i < problem_.size(); ++i) evaluator_.bind(i, point[i]);
    std::vector<Term> gaps;
    for (const Expr* equality : hypotheses_.equalities) {
      const Value<Term> gap =
          Matrices<Term>::binary(*equality, Op::kSub, evaluator_.evaluate(equality->args[0]),
                                 evaluator_.evaluate(equality->args[1]));
      gaps.insert(gaps.end(), gap.entries.begin(), gap.entries.end());
    }
    return gaps;
  }

  [[nodiscard]] Selection select(int preferred) const {
    if (std::ranges::count(unknowns_, preferred, &Unknown::variable) == 0) return {};
    Vector<double> weights(unknowns_.size());
    for (Index j = 0; j < weights.size(); ++j)
      weights(j) = unknowns_[j].room * (unknowns_[j].variable == preferred ? 1 : 1e-12);
    Selection selection{.columns = independent_columns(jacobian_, weights, jacobian_.rows())};
    selection.rows = independent_columns(jacobian_(Eigen::all, selection.columns).transpose(),
                                         Vector<double>::Ones(jacobian_.rows()), jacobian_.rows());
    return selection.rows.size() == selection.columns.size() ? selection : Selection();
  }

  std::optional<Assignment<Term>> by_elimination(const Selection& selection) {
    const auto n = static_cast<int>(selection.rows.size());
    Value<Term> a(n, n, 0);
    Value<Term> b(n, 1, 0);
    for (int i = 0; i < n; ++i) {
      const auto row = static_cast<int>(selection.rows[i]);
      b(i, 0) = gaps_[row];
      for (int j = 0; j < n; ++j) a(i, j) = changes_(row, static_cast<int>(selection.columns[j]));
    }
    const auto is_rational = [](Term x) { return x->value.has_value(); };
    if (!std::ranges::all_of(a.entries, is_rational) || first_undefined(b)) return std::nullopt;
    const Value<Term> steps = Matrices<Term>::multiply(inverse(a), b);
    if (first_undefined(steps)) return std::nullopt;
    Assignment<Term> point = point_;
    for (int j = 0; j < n; ++j) {
      const Unknown& unknown = unknowns_[selection.columns[j]];
      unknown.set(point, unknown.in(point)-steps(j, 0) * Term(unknown.step));
    }
    return is_zero(gaps_at(point)) ? std::optional(point) : std::nullopt;
  }

  bool in_closed_form(const Selection& selection, const Proposals& propose) {
    const auto n = static_cast<int>(selection.rows.size());
    if (selection.rows.size() > kMostInClosedForm) return false;
    const auto with = [&](const std::vector<Term>& values) {
      Assignment<Term> point = point_;
      for (int j = 0; j < n; ++j) unknowns_[selection.columns[j]].set(point, values[j]);
      return point;
    };
    const auto is_number = [](Term x) { return x->is_closed() && x->span.defined; };
    try {
      const std::vector<Term> all = gaps_at(with({variable(0), variable(1), variable(2)}));
      std::vector<Term> gaps;
      gaps.reserve(n);
      for (const Index row : selection.rows) gaps.push_back(all[row]);
      return std::ranges::any_of(closed_forms(gaps, only(n) - 1), [&](const auto& solution) {
        return std::ranges::all_of(solution, is_number) && propose(with(solution));
      });
    } catch (const Unevaluable&) {
      return false;
    }
  }

  const Problem& problem_;
  Hypotheses hypotheses_;
  Evaluator<Term> evaluator_;
  const Assignment<Term>& point_;
  std::vector<Term> gaps_;
  std::vector<Unknown> unknowns_;
  Value<Term> changes_;  ///< Of each gap, by a step of each unknown.
  Matrix<double> jacobian_;
};

}  // namespace

std::vector<Index> independent_columns(Matrix<double> a, const Vector<double>& weights,
                                       Index most) {
  std::vector<Index> chosen;
  if (a.size() == 0) return chosen;
  const Vector<double> noise = 1e-9 * a.colwise().norm();
  while (std::ssize(chosen) < most) {
    const Vector<double> lengths = a.colwise().norm();
    const Vector<double> scores =
        (lengths.array() > noise.array()).select(lengths.cwiseProduct(weights), 0);
    Index best = 0;
    if (!(scores.maxCoeff(&best) > 0)) break;
    chosen.push_back(best);
    const Vector<double> unit = a.col(best) / lengths(best);
    for (auto column : a.colwise()) column -= unit.dot(column) * unit;
  }
  return chosen;
}

bool solve_equalities(const Problem& problem, const Assignment<Term>& point, Variables fixed,
                      const Proposals& propose) {
  return Solver(problem, point, fixed).solve(propose);
}

}  // namespace lemmata::language
