#include "lemmata/language/kernel/judge.hpp"

#include <fmt/format.h>

#include "lemmata/language/core/evaluate/order.hpp"
#include "lemmata/language/core/terms/cost.hpp"
#include "lemmata/language/core/terms/precise.hpp"
#include "lemmata/numeric/precision.hpp"

namespace lemmata::language {
namespace {

using Kind = Judgement::Kind;
using Domain = Variable::Domain;
using Exact = Scalars<Term>;

bool is_stochastic(const Value<Rational>& a) {
  for (int i = 0; i < a.rows; ++i) {
    Rational sum;
    for (int j = 0; j < a.cols; ++j) sum += a(i, j);
    if (sum != 1) return false;
  }
  return std::ranges::all_of(a.entries, [](const Rational& x) { return x >= 0; });
}

bool has_structure(const Variable& variable, const Value<Term>& value) {
  if (variable.domain == Domain::kInteger) return value(0, 0)->is_integer();
  const Value<Term> turned = Matrices<Term>::transpose(value);
  if (variable.orthogonal) {
    const Value<Term> product = Matrices<Term>::multiply(turned, value);
    return std::ranges::equal(product.entries, identity<Term>(value.rows).entries,
                              [](Term a, Term b) { return Exact::apply(Op::kEqual, a, b)->is(1); });
  }
  if (variable.domain < Domain::kSymmetric) return true;
  if (variable.is_symmetric()) {
    return turned.entries == value.entries &&
           (variable.domain == Domain::kSymmetric ||
            is_positive(value, variable.domain == Domain::kPd)->is(1));
  }
  if (!std::ranges::all_of(value.entries, [](Term x) { return x->value.has_value(); }))
    throw Unevaluable("a matrix of this domain must be rational");
  return is_stochastic(
      (variable.is_vector() ? turned : value).map([](Term x) { return *x->value; }));
}

Term membership(const Variable& variable, Evaluator<Term>& evaluator, const Value<Term>& value) {
  if (evaluator.shape_of(variable) != std::pair(value.rows, value.cols)) return 0;
  Term truth = has_structure(variable, value) ? 1 : 0;
  for (const Term entry : value.entries)
    truth = make(Op::kAnd, truth, evaluator.within(variable, entry));
  return truth;
}

Judgement of_truth(Term truth, Kind if_false) {
  if (Exact::is_undefined(truth)) return {Kind::kUndefined, truth->text, true};
  const std::optional<bool> known = Exact::known(truth);
  if (!known) return {Kind::kUndecided, "a condition stays undecided"};
  return {*known ? Kind::kHolds : if_false};
}

std::string describe_order(const Evaluator<Term>::Comparison& comparison) {
  const std::vector<Expr>& sides = comparison.expr->args;
  std::string matrix = sides.back().where.text();
  if (sides.size() == 2) matrix += fmt::format(" - ({})", sides[0].where.text());
  if (!comparison.high) return matrix + " is not symmetric";
  return fmt::format("the least eigenvalue of {} is {}", matrix,
                     approximate_text(comparison.high, 6));
}

std::string describe(const Evaluator<Term>::Comparison& comparison) {
  if (comparison.expr->kind == Expr::Kind::kBuiltin) return describe_order(comparison);
  int digits = 6;
  const bool equal = sign_of(comparison.high - comparison.low) == 0;
  while (!equal && digits < 500 &&
         approximate_text(comparison.low, digits) == approximate_text(comparison.high, digits)) {
    digits *= 2;
  }
  std::vector<std::string> sides;
  std::vector<std::string> literals;
  for (const int side : {0, 1}) {
    const Expr& expr = comparison.expr->args[side];
    const bool is_negated = expr.kind == Expr::Kind::kOp && expr.op == Op::kNeg;
    const std::string value =
        approximate_text(side == 0 ? comparison.low : comparison.high, digits);
    if ((is_negated ? expr.args[0] : expr).kind == Expr::Kind::kLiteral) {
      literals.push_back(value);
    } else {
      sides.push_back(fmt::format("{} is {}", expr.where.text(), value));
    }
  }
  if (comparison.expr->args[0].where.begin > comparison.expr->args[1].where.begin)
    std::ranges::reverse(sides);
  for (const std::string& value : literals)
    sides.push_back(fmt::format("{} side is {}", sides.empty() ? "one" : "the other", value));
  std::string place;
  if (comparison.row > 0) {
    place = comparison.col > 0 ? fmt::format("at entry [{}, {}], ", comparison.row, comparison.col)
                               : fmt::format("at entry {}, ", comparison.row);
  }
  return fmt::format("{}{}", place, fmt::join(sides, ", and "));
}

template <class Judge>
Judgement or_undecided(const Judge& body) {
  try {
    return body();
  } catch (const Unevaluable& why) {
    return {Kind::kUndecided, why.what()};
  }
}

}  // namespace

Judgement judge_hypotheses(const Problem& problem, Evaluator<Term>& evaluator,
                           const Assignment<Term>& point) {
  return or_undecided([&] {
    Term truth = 1;
    for (int i = 0; i < problem.size() && truth->is(1); ++i) {
      truth = membership(problem.variables[i], evaluator, point[i]);
      if (evaluator.bound(i).entries != point[i].entries || !point[i].is_scalar())
        evaluator.bind(i, point[i]);
    }
    return of_truth(evaluator.assumptions(truth), Kind::kOutside);
  });
}

Judgement judge(const Problem& problem, Evaluator<Term>& evaluator, const Assignment<Term>& point) {
  Judgement hypotheses = judge_hypotheses(problem, evaluator, point);
  if (hypotheses.kind != Kind::kHolds) return hypotheses;
  return or_undecided([&] {
    evaluator.compared = {};
    Judgement result = of_truth(evaluator.scalar(problem.subject), Kind::kViolated);
    const auto& last = evaluator.compared;
    if (last.expr == nullptr || result.kind == Kind::kUndefined) return result;
    result.exact = last.low->value && last.high && last.high->value;
    if (result.kind == Kind::kViolated) result.detail = describe(last);
    return result;
  });
}

Judgement judge(const Problem& problem, const Assignment<Rational>& point) {
  Judgement result;
  for (const int factor : {1, 4}) {
    const Precision precision(finer_bits(factor));
    const TermPool pool;
    Evaluator<Term> evaluator(problem);
    result = judge(problem, evaluator, converted<Term>(point));
    constexpr std::int64_t kMostStepsToRepeat = 100'000;
    if (result.kind != Kind::kUndecided || evaluator.steps > kMostStepsToRepeat) break;
  }
  return result;
}

// Exact arithmetic is slow on a long sum, which double intervals may well decide.
Judgement judge_constants(const Problem& problem) {
  constexpr std::int64_t kManySteps = 10'000;
  Evaluator<Span> quick(problem);
  const Kind kind = screen(problem, quick, {});
  const auto& [expr, low, high, row, col] = quick.compared;
  if (quick.steps > kManySteps && kind == Kind::kHolds) return {kind};
  if (quick.steps <= kManySteps || expr != &problem.subject ||
      Scalars<Span>::known(enclose(expr->op, low, high, low)) != false) {
    return judge(problem, Assignment<Rational>());
  }
  const bool is_first = expr->args[0].where.begin < expr->args[1].where.begin;
  const Span& left = is_first ? low : high;
  const Span& right = is_first ? high : low;
  return {Kind::kViolated, fmt::format("its sides are in [{}, {}] and [{}, {}]", left.low,
                                       left.high, right.low, right.high)};
}

Kind screen(const Problem& problem, Evaluator<Span>& evaluator, const std::vector<Span>& point) {
  using Quick = Scalars<Span>;
  try {
    for (int i = 0; i < problem.size(); ++i) {
      const Variable& variable = problem.variables[i];
      if (variable.domain == Domain::kInteger && std::ceil(point[i].low) > point[i].high)
        return Kind::kOutside;
      const std::optional<bool> inside = Quick::known(evaluator.within(variable, point[i]));
      if (inside != true) return inside ? Kind::kOutside : Kind::kUndecided;
      const auto& old = evaluator.bound(i).entries;
      if (old.empty() || old[0].low != point[i].low || old[0].high != point[i].high)
        evaluator.bind(i, point[i]);
      if (variable.domain == Domain::kInteger && !point[i].is_point()) return Kind::kUndecided;
    }
    for (const Expr& assumption : problem.assumptions) {
      const std::optional<bool> met = Quick::known(evaluator.scalar(assumption));
      if (met != true) return met ? Kind::kOutside : Kind::kUndecided;
    }
    return Quick::known(evaluator.scalar(problem.subject)) == true ? Kind::kHolds
                                                                   : Kind::kUndecided;
  } catch (const Unevaluable&) {
    return Kind::kUndecided;
  } catch (const BadInput&) {
    return Kind::kUndecided;  // If the mistake is real, the exact evaluation meets it too.
  }
}

}  // namespace lemmata::language
