#include "lemmata/language/core/evaluate/evaluator.hpp"

#include <utility>

#include <fmt/format.h>

#include "lemmata/language/core/evaluate/builtins.hpp"
#include "lemmata/language/core/evaluate/steps.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

using Kind = Expr::Kind;

constexpr int kMostDepth = 1500;
constexpr std::int64_t kStepsBetweenChecks = 20'000;

constexpr std::int64_t kMostEntriesHeld = 16'000'000;
constexpr double kMostDigits = 1e8;

bool is_written_out(const Expr& expr) {
  return expr.kind == Kind::kLiteral ||
         (expr.kind == Kind::kOp && std::ranges::all_of(expr.args, is_written_out));
}

/// A power of constants that no arithmetic can hold is a mistake in the claim. One with a name in
/// it is not: in a witness file, that name was a variable.
void require_in_range(const Expr& power, Term base, Term exponent) {
  if (power.uses != 0 || !is_written_out(power)) return;
  const Span digits = abs(exponent->span * log(abs(base->span)) / log(Span(10)));
  if (digits.defined && digits.low > kMostDigits)
    throw power.where.error("this power is past the limit: a constant must lie within 10^±10^8.");
}

/// 0, and the least eigenvalue of the difference, which has none if it is not symmetric.
Evaluator<Term>::Comparison failed_order(const Expr& expr, const std::vector<Value<Term>>& args) {
  const Value<Term> difference =
      args.size() == 1 ? args[0] : Matrices<Term>::binary(expr, Op::kSub, args[1], args[0]);
  try {
    const std::optional<std::vector<Term>> values = Scalars<Term>::eigenvalues(difference);
    return {&expr, 0, values ? values->front() : Term()};
  } catch (const Unevaluable&) {
    return {};
  }
}

Evaluator<Term>::Comparison first_difference(const Expr& expr, const Value<Term>& a,
                                             const Value<Term>& b) {
  for (int i = 0; i < a.size(); ++i) {
    if (!Scalars<Term>::apply(Op::kEqual, a.entries[i], b.entries[i])->is(0)) continue;
    return {&expr, a.entries[i], b.entries[i], (a.is_line() ? i : i / a.cols) + 1,
            a.is_line() ? 0 : i % a.cols + 1};
  }
  return {};
}

}  // namespace

template <class S>
Evaluator<S>::Evaluator(const Problem& problem)
    : problem_(problem),
      values_(problem.variables.size() + problem.draws.size()),
      memory_(problem.definitions.size()),
      kept_(problem.definitions.size()),
      partials_(problem.folds) {}

template <class S>
void Evaluator<S>::bind(int variable, V value) {
  values_[variable] = std::move(value);
  for (std::size_t i = 0; i < memory_.size(); ++i) {
    if ((problem_.definitions[i].uses & only(variable)) == 0) continue;
    memory_[i].clear();
    all_kept_ -= std::exchange(kept_[i], 0);
  }
  for (Partial& partial : partials_) {
    if ((partial.uses & only(variable)) != 0) partial.value.reset();
  }
}

template <class S>
Value<S> Evaluator<S>::evaluate(const Expr& expr, std::vector<V> locals) {
  locals_ = std::move(locals);
  depth_ = 0;
  held_ = 0;
  return value_of(expr);
}

template <class S>
S Evaluator<S>::within(const Variable& variable, const S& x) {
  using A = Scalars<S>;
  const auto order = [](const Variable::Bound& end) {
    return end.open ? Op::kLess : Op::kLessEqual;
  };
  const S above =
      variable.low.at ? A::apply(order(variable.low), scalar(*variable.low.at), x) : S(1);
  if (!variable.high.at) return above;
  return A::apply(Op::kAnd, above, A::apply(order(variable.high), x, scalar(*variable.high.at)));
}

template <class S>
S Evaluator<S>::assumptions(S start) {
  for (const Expr& assumption : problem_.assumptions) {
    if (!Scalars<S>::known(start).value_or(true) || Scalars<S>::is_undefined(start)) break;
    start = Scalars<S>::apply(Op::kAnd, start, scalar(assumption));
  }
  return start;
}

template <class S>
std::pair<int, int> Evaluator<S>::shape_of(const Variable& variable) {
  if (variable.is_scalar()) return {1, 1};
  if (variable.is_sequence()) throw Unevaluable("a sequence has no end");
  const auto size = [this](const Expr& expr) {
    return Matrices<S>::dimension(expr, evaluate(expr));
  };
  const int rows = size(variable.args.front());
  const int cols = variable.is_vector() ? 1 : size(variable.args.back());
  if (rows <= kMostEntries / 64 / cols) return {rows, cols};
  throw TooManyEntries(variable.where.error(
      fmt::format("a variable may have at most {} entries.", kMostEntries / 64)));
}

template <class S>
void Evaluator<S>::require_steps(double count) const {
  if (count > static_cast<double>(most_steps - steps))
    throw Unevaluable(fmt::format("the evaluation is over its limit of {} steps", most_steps));
}

template <class S>
const Value<S>& Evaluator<S>::keep(int definition, long n, V value) {
  constexpr int kOverhead = 5;
  kept_[definition] += value.size() + kOverhead;
  all_kept_ += value.size() + kOverhead;
  return memory_[definition][n] = std::move(value);
}

template <class S>
void Evaluator<S>::count_steps(std::int64_t count) {
  steps += count;
  require_steps(0);
  if (steps < next_check_) return;
  if constexpr (!std::same_as<S, double>) spend(25 * kStepsBetweenChecks);
  next_check_ = steps + kStepsBetweenChecks;
  check_time();
}

template <class S>
Value<S> Evaluator<S>::value_of(const Expr& expr) {
  const std::int64_t outer = held_;
  V value = compute(expr);
  held_ = outer + value.size();
  if (held_ + all_kept_ > kMostEntriesHeld)
    throw Unevaluable(
        fmt::format("it holds over the limit of {} numbers at once", kMostEntriesHeld));
  count_steps(1 + value.size() / 8);
  return value;
}

template <class S>
Value<S> Evaluator<S>::compute(const Expr& expr) {
  if (expr.is_entrywise()) return entrywise(expr);
  switch (expr.kind) {
    case Kind::kLiteral: {
      const Literal& literal = *expr.literal;
      V value(literal.rows, literal.cols, S(), literal.axes());
      for (int i = 0; i < value.size(); ++i)
        value.entries[i] = Scalars<S>::literal(literal.entries[i], literal.spans[i]);
      return value;
    }
    case Kind::kVariable:
    case Kind::kLocal:
      return *stored(expr);
    case Kind::kDefined:
      return defined(expr);
    case Kind::kOp:
      return expr.op >= Op::kAnd ? choice(expr) : operation(expr);
    case Kind::kFold:
    case Kind::kTabulate:
      return fold(expr);
    case Kind::kReduce:
      return Matrices<S>::reduce(expr.op, value_of(expr.args[0]));
    case Kind::kSubscript:
      return subscript(expr);
    case Kind::kExpectation:
      if (!expectation) throw Unevaluable("a probability has no exact value");
      return expectation(expr, locals_);
    case Kind::kBuiltin:
      return builtin(expr);
    case Kind::kList:
      return list(expr, arguments_of(expr));
    case Kind::kFormula:
    case Kind::kInfinity:
    case Kind::kAll:
      break;  // What holds these does not read their value.
  }
  return S(0);
}

template <class S>
std::vector<Value<S>> Evaluator<S>::arguments_of(const Expr& expr) {
  std::vector<V> args;
  args.reserve(expr.args.size());
  for (const Expr& argument : expr.args) args.push_back(value_of(argument));
  return args;
}

template <class S>
Value<S> Evaluator<S>::builtin(const Expr& expr) {
  if (expr.is_bare_identity()) return identity_like(expr);
  const std::vector<V> args = arguments_of(expr);
  count_steps(steps_of(expr.builtin, args));
  V value = apply_builtin(expr, args);
  if (expr.is_condition) compared = {};
  if constexpr (std::same_as<S, Term>) {
    if (expr.is_condition && value(0, 0)->is(0)) compared = failed_order(expr, args);
  }
  if (second_attempt && first_undefined(value)) second_attempt(expr, locals_, value);
  return value;
}

template <class S>
Value<S> Evaluator<S>::entrywise(const Expr& expr) {
  const std::vector<V> args = arguments_of(expr);
  V result = Matrices<S>::common_shape(expr, args);
  const Expr* body =
      expr.kind == Kind::kDefined ? &problem_.definitions[expr.index].rules[0].body : expr.body;
  const std::int64_t held = held_;
  for (int i = 0; i < result.size(); ++i, held_ = held) {
    const auto entry = [i](const V& a) { return a.entries[a.is_scalar() ? 0 : i]; };
    if (expr.kind == Kind::kOp) {
      result.entries[i] =
          Scalars<S>::apply(expr.op, entry(args[0]), args.size() == 2 ? entry(args[1]) : S());
      continue;
    }
    std::vector<V> numbers;
    std::ranges::transform(args, std::back_inserter(numbers), entry);
    if (body == nullptr) count_steps(steps_of(expr.builtin, numbers));
    result.entries[i] = Matrices<S>::scalar(
        expr, body != nullptr ? call(*body, std::move(numbers)) : apply_builtin(expr, numbers));
  }
  return result;
}

template <class S>
Value<S> Evaluator<S>::operation(const Expr& expr) {
  if (expr.args.empty()) return Scalars<S>::apply(expr.op, S());
  const V a = value_of(expr.args[0]);
  if (expr.args.size() == 1) {
    if (!expr.shape && a.rows == a.cols && a.rows > 1 && has_two_meanings_on_a_square(expr))
      throw two_meanings(expr);
    return a.map([&expr](const S& x) { return Scalars<S>::apply(expr.op, x); });
  }
  const V b = value_of(expr.args[1]);
  if (expr.is_condition)
    compared = a.is_scalar() && b.is_scalar() ? Comparison{&expr, a(0, 0), b(0, 0)} : Comparison{};
  if (!a.is_scalar()) count_steps(steps_of(expr.op, a, b));
  if constexpr (std::same_as<S, Term>) {
    if (expr.op == Op::kPow && a.is_scalar()) require_in_range(expr, a(0, 0), b(0, 0));
  }
  V result = Matrices<S>::binary(expr, expr.op, a, b);
  if constexpr (std::same_as<S, Term>) {
    if (expr.op == Op::kEqual && !a.is_scalar() && result(0, 0)->is(0))
      compared = first_difference(expr, a, b);
  }
  return result;
}

template <class S>
Value<S> Evaluator<S>::choice(const Expr& expr) {
  using A = Scalars<S>;
  const S first = value_of(expr.args[0])(0, 0);
  const std::optional<bool> known = A::known(first);
  if (expr.op != Op::kIf) {
    if (known == (expr.op == Op::kOr) || A::is_undefined(first)) return first;
    return A::apply(expr.op, first, value_of(expr.args[1])(0, 0));
  }
  if (known) return value_of(expr.args[*known ? 1 : 2]);
  if (A::is_undefined(first)) return undefined_like(expr, first);
  // With enclosures a branch that is not taken may hold a mistake, such as an index of 0.
  if (!std::same_as<S, Term>) throw Unevaluable("a condition is undecided");
  V result = value_of(expr.args[1]);
  const V other = value_of(expr.args[2]);
  if (result.rows != other.rows || result.cols != other.cols ||
      (result.cols > 1 && result.axes != other.axes)) {
    throw Unevaluable("the branches differ in shape");
  }
  for (int i = 0; i < result.size(); ++i)
    result.entries[i] = A::apply(Op::kIf, first, result.entries[i], other.entries[i]);
  return result;
}

template <class S>
Value<S> Evaluator<S>::call(const Expr& body, std::vector<V> arguments) {
  depth_ += body.height;
  if (depth_ > kMostDepth)
    throw body.where.error("this definition refers to itself without end, or too deeply.");
  locals_.swap(arguments);
  V result = value_of(body);
  locals_.swap(arguments);
  depth_ -= body.height;
  return result;
}

/// The value without a copy, if it is kept somewhere.
template <class S>
const Value<S>* Evaluator<S>::stored(const Expr& expr) {
  if (expr.kind == Kind::kVariable) return &values_[expr.index];
  if (expr.kind == Kind::kLocal) return &locals_[expr.index];
  if (expr.kind != Kind::kDefined || !expr.args.empty()) return nullptr;
  const std::map<long, V>& memory = memory_[expr.index];
  if (!memory.empty()) return &memory.begin()->second;
  return &keep(expr.index, 0, call(problem_.definitions[expr.index].rules[0].body, {}));
}

template <class S>
Value<S> Evaluator<S>::defined(const Expr& expr) {
  if (const V* value = stored(expr)) return *value;
  const Definition& definition = problem_.definitions[expr.index];
  std::vector<V> arguments = arguments_of(expr);
  if (definition.kind == Definition::Kind::kSequence)
    return element(expr, Matrices<S>::integer(expr.args[0], arguments[0]));
  return call(definition.rules[0].body, std::move(arguments));
}

template <class S>
Value<S> Evaluator<S>::list(const Expr& expr, const std::vector<V>& items) {
  V result;
  result.rows = static_cast<int>(items.size());
  result.cols = items[0].size();
  result.axes = {true, items[0].axes != kNumberAxes};
  for (const V& item : items) {
    if (!item.is_line() || item.size() != result.cols) throw ragged_rows(expr);
    if (result.entries.size() > kMostEntries)
      throw Unevaluable(fmt::format("a matrix is over the limit of {} entries", kMostEntries));
    result.entries.insert(result.entries.end(), item.entries.begin(), item.entries.end());
  }
  return result;
}

template <class S>
Value<S> Evaluator<S>::subscript(const Expr& expr) {
  const V first = value_of(expr.args[1]);
  const V second = expr.args.size() == 3 ? value_of(expr.args[2]) : first;
  const V* kept = stored(expr.args[0]);
  const V computed = kept ? V() : value_of(expr.args[0]);
  const V& a = kept ? *kept : computed;
  const bool whole_column = expr.args[1].kind == Kind::kAll;
  if (expr.args.size() == 2) {
    if (!a.is_line()) throw one_index_of_a_matrix(expr);
    return whole_column ? a : V(a.entries[Matrices<S>::position(expr.args[1], first, a.size())]);
  }
  const bool whole_row = expr.args[2].kind == Kind::kAll;
  const int top = whole_column ? 0 : Matrices<S>::position(expr.args[1], first, a.rows);
  const int left = whole_row ? 0 : Matrices<S>::position(expr.args[2], second, a.cols);
  V result(whole_column ? a.rows : 1, whole_row ? a.cols : 1, S(), {whole_column, whole_row});
  for (int i = 0; i < result.size(); ++i)
    result.entries[i] = a(top + i / result.cols, left + i % result.cols);
  return result;
}

template class Evaluator<double>;
template class Evaluator<Span>;
template class Evaluator<Term>;

}  // namespace lemmata::language
