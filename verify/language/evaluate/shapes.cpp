// The part of the evaluator that finds the shape of what is not evaluated: the term of an empty
// range, and the branches of an undefined condition.

#include <set>
#include <tuple>

#include "lemmata/language/evaluate/elimination.hpp"
#include "lemmata/language/evaluate/evaluator.hpp"

namespace lemmata::language {
namespace {

using Kind = Expr::Kind;

/// Tells whether an expression is surely a number, without evaluating it.
template <class S>
class NumberTest {
  using Values = std::vector<Value<S>>;

 public:
  NumberTest(const Problem& problem, const Values& variables)
      : problem_(problem), variables_(variables) {}

  bool passes(const Expr& expr, const Values& locals) {
    bool is_number = holds(expr, locals);
    while (is_number && !pending_.empty()) {
      const Definition& definition = problem_.definitions[pending_.back()];
      pending_.pop_back();
      for (const Definition::Rule& rule : definition.rules) is_number &= holds(rule.body, {});
    }
    return is_number;
  }

  std::int64_t nodes = 0;

 private:
  /// If the definitions that it leaves pending make numbers from numbers.
  bool holds(const Expr& expr, const Values& locals) {
    ++nodes;
    const auto of_numbers = [&] {
      return std::ranges::all_of(expr.args, [&](const Expr& part) { return holds(part, locals); });
    };
    switch (expr.kind) {
      case Kind::kLiteral:
        return expr.literal->entries.size() == 1;
      case Kind::kVariable:
        return variables_[expr.index].axes == kNumberAxes;
      case Kind::kLocal:  // One that has no value is a counter, or a parameter given a number.
        return expr.index >= std::ssize(locals) || locals[expr.index].axes == kNumberAxes;
      case Kind::kDefined:
        if (seen_.insert(expr.index).second) pending_.push_back(expr.index);
        return of_numbers();
      case Kind::kSubscript:
        return std::ranges::count(expr.args, Kind::kAll, &Expr::kind) == 0;
      case Kind::kBuiltin:
        return gives_a_number(expr.builtin) || (expr.builtin != Builtin::kIdentity && of_numbers());
      case Kind::kOp:
      case Kind::kFold:
        return expr.is_condition || of_numbers();
      default:
        return expr.kind == Kind::kReduce || expr.kind == Kind::kExpectation;
    }
  }

  const Problem& problem_;
  const Values& variables_;
  std::set<int> seen_;
  std::vector<int> pending_;
};

}  // namespace

/// Some value of the shape of `body`. None if that takes an evaluation, and it fails or needs
/// itself.
template <class S>
std::optional<Value<S>> Evaluator<S>::specimen(const Expr& body,
                                               const std::function<V()>& evaluation) {
  NumberTest<S> test(problem_, values_);
  const bool is_number = test.passes(body, locals_);
  count_steps(test.nodes / 16);
  if (is_number) return V(S(0));
  if (std::ranges::count(specimens_, &body) > 0) return std::nullopt;
  auto before = std::tuple(locals_, specimens_, depth_, held_, compared);
  specimens_.push_back(&body);
  std::optional<V> value;
  try {
    value = evaluation();
  } catch (const Unevaluable&) {
    // There is no specimen.
  } catch (const BadInput&) {
    // The claim does not ask for this value, so an index out of range is no mistake of its own.
  }
  std::tie(locals_, specimens_, depth_, held_, compared) = std::move(before);
  constexpr std::int64_t kStepsOfAThrow = 200;
  if (!value) count_steps(kStepsOfAThrow);
  return value;
}

template <class S>
Value<S> Evaluator<S>::empty_fold(const Expr& expr, long from, long to) {
  const Expr& body = expr.args[2];
  const bool is_extreme = expr.op > Op::kMul;
  const S fill = is_extreme ? Scalars<S>::undefined("the least or greatest of no numbers") : S(0);
  for (const long k : {from, to}) {
    const std::optional<V> term = specimen(body, [&] { return at_counter(body, k); });
    if (!term || (expr.op == Op::kMul && term->rows != term->cols)) continue;
    V result = expr.op == Op::kMul ? identity<S>(term->rows) : V(term->rows, term->cols, fill);
    result.axes = term->axes;
    return result;
  }
  if (is_extreme) return fill;
  throw Unevaluable("the size of an empty sum or product of matrices is not known");
}

template <class S>
Value<S> Evaluator<S>::undefined_choice(const Expr& expr, const S& condition) {
  for (const int i : {1, 2}) {
    const Expr& branch = expr.args[i];
    if (const std::optional<V> value = specimen(branch, [&] { return value_of(branch); }))
      return {value->rows, value->cols, condition, value->axes};
  }
  return condition;
}

template std::optional<Value<double>> Evaluator<double>::specimen(
    const Expr&, const std::function<Value<double>()>&);
template Value<double> Evaluator<double>::empty_fold(const Expr&, long, long);
template Value<double> Evaluator<double>::undefined_choice(const Expr&, const double&);
template std::optional<Value<Span>> Evaluator<Span>::specimen(const Expr&,
                                                              const std::function<Value<Span>()>&);
template Value<Span> Evaluator<Span>::empty_fold(const Expr&, long, long);
template Value<Span> Evaluator<Span>::undefined_choice(const Expr&, const Span&);
template std::optional<Value<Term>> Evaluator<Term>::specimen(const Expr&,
                                                              const std::function<Value<Term>()>&);
template Value<Term> Evaluator<Term>::empty_fold(const Expr&, long, long);
template Value<Term> Evaluator<Term>::undefined_choice(const Expr&, const Term&);

}  // namespace lemmata::language
