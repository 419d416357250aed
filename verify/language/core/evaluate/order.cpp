#include "lemmata/language/core/evaluate/order.hpp"

#include <bit>

namespace lemmata::language {
namespace {

using Exact = Scalars<Term>;

Term is_symmetric(const Value<Term>& a) {
  Term truth = 1;
  for (int i = 0; i < a.rows; ++i) {
    for (int j = 0; j < i && !truth->is(0); ++j) {
      if (a(i, j) != a(j, i))
        truth = make(Op::kAnd, truth, Exact::apply(Op::kEqual, a(i, j), a(j, i)));
    }
  }
  return truth;
}

/// A zero pivot is allowed only in a zero column, and only if not `strictly`.
bool by_elimination(Value<Term> a, bool strictly) {
  const auto holds = [](Op op, Term x) { return Exact::apply(op, 0, x)->is(1); };
  const auto judge = [&](Index k) {
    if (holds(Op::kLess, a(k, k))) return Pivot::kUse;
    for (Index i = k; i < a.rows; ++i) {
      if (strictly || !holds(Op::kEqual, a(i, k))) return Pivot::kStop;
    }
    return Pivot::kSkip;
  };
  return eliminate_symmetric(a, a.rows, judge) == a.rows;
}

/// Sylvester's criterion: the leading principal minors are positive, or all are at least 0.
Term by_minors(const Value<Term>& a, bool strictly) {
  constexpr int kLargest = 4;
  if (a.rows > kLargest) throw Unevaluable("a matrix with variables is too large to be ordered");
  Term truth = 1;
  for (unsigned rows = 1; rows < 1U << a.rows; rows = strictly ? 2 * rows + 1 : rows + 1) {
    Value<Term> minor(std::popcount(rows), std::popcount(rows), 0);
    for (int i = 0, k = 0; i < a.size(); ++i) {
      if ((rows >> (i / a.cols) & rows >> (i % a.cols) & 1) != 0) minor.entries[k++] = a.entries[i];
    }
    truth = make(Op::kAnd, truth,
                 Exact::apply(strictly ? Op::kLess : Op::kLessEqual, 0, determinant(minor)));
  }
  return truth;
}

}  // namespace

Term is_positive(const Value<Term>& a, bool strictly) {
  const Term symmetric = is_symmetric(a);
  if (!has_variables(a)) return symmetric->is(1) && by_elimination(a, strictly) ? 1 : 0;
  const Term all_defined = make(Op::kEqual, defined_with(a, Term(0)), 0);
  return make(Op::kAnd, all_defined, make(Op::kAnd, symmetric, by_minors(a, strictly)));
}

}  // namespace lemmata::language
