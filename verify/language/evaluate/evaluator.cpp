#include "lemmata/language/evaluate/evaluator.hpp"

#include <fmt/format.h>

namespace lemmata::language {
namespace {

using Kind = Expr::Kind;

constexpr int kMostDepth = 1500;
constexpr long kLongestSequence = 2'000'000;
constexpr std::int64_t kStepsBetweenChecks = 20'000;

template <class S>
S from_long(long n) {
  if constexpr (std::same_as<S, Term>) {
    return Term(Rational(n));
  } else {
    return static_cast<double>(n);
  }
}

}  // namespace

template <class S>
Evaluator<S>::Evaluator(const Problem& problem, std::function<void()> check_time)
    : problem_(problem),
      check_time_(std::move(check_time)),
      values_(problem.variables.size() + problem.draws.size()),
      memory_(problem.definitions.size()),
      partials_(problem.folds) {}

template <class S>
void Evaluator<S>::bind(int variable, V value) {
  values_[variable] = std::move(value);
  for (std::size_t i = 0; i < memory_.size(); ++i) {
    if ((problem_.definitions[i].uses & only(variable)) != 0) memory_[i].clear();
  }
  for (Partial& partial : partials_) {
    if ((partial.uses & only(variable)) != 0) partial.value.reset();
  }
}

template <class S>
Value<S> Evaluator<S>::evaluate(const Expr& expr, std::vector<V> locals) {
  locals_ = std::move(locals);
  depth_ = 0;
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
  const auto size = [this](const Expr& expr) {
    return Matrices<S>::dimension(expr, evaluate(expr));
  };
  const int rows = size(variable.args.front());
  const int cols = variable.is_vector() ? 1 : size(variable.args.back());
  if (rows <= kMostEntries / 64 / cols) return {rows, cols};
  throw variable.where.error(
      fmt::format("a variable may have at most {} entries.", kMostEntries / 64));
}

template <class S>
void Evaluator<S>::count_steps(std::int64_t count) {
  steps += count;
  if (steps > most_steps) throw Unevaluable("the evaluation takes too many steps");
  if (steps < next_check_) return;
  next_check_ = steps + kStepsBetweenChecks;
  check_time_();
}

template <class S>
Value<S> Evaluator<S>::value_of(const Expr& expr) {
  count_steps(1);
  switch (expr.kind) {
    case Kind::kLiteral: {
      const Literal& literal = *expr.literal;
      V value(literal.rows, literal.cols, S(), literal.cols == 1);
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
    case Kind::kList: {
      std::vector<V> args;
      args.reserve(expr.args.size());
      for (const Expr& argument : expr.args) args.push_back(value_of(argument));
      count_steps(std::int64_t{args[0].size()} * std::min(args[0].rows, args[0].cols) / 4);
      return expr.kind == Kind::kList ? list(expr, args) : Matrices<S>::builtin(expr, args);
    }
    default:
      return S(0);
  }
}

template <class S>
Value<S> Evaluator<S>::operation(const Expr& expr) {
  if (expr.args.empty()) return Scalars<S>::apply(expr.op, S());
  const V a = value_of(expr.args[0]);
  if (expr.args.size() == 1) {
    V result = a.map([&expr](const S& x) { return Scalars<S>::apply(expr.op, x); });
    result.any_shape = a.any_shape && expr.op == Op::kNeg;
    return result;
  }
  const V b = value_of(expr.args[1]);
  if (expr.is_condition)
    compared = a.is_scalar() ? Comparison{&expr, a(0, 0), b(0, 0)} : Comparison{};
  steps += std::int64_t{a.size()} * b.cols / 16;
  return Matrices<S>::binary(expr, expr.op, a, b);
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
  // With enclosures a branch that is not taken may hold a mistake, such as an index of 0.
  if (!std::same_as<S, Term> && !A::is_undefined(first))
    throw Unevaluable("a condition is undecided");
  if (A::is_undefined(first)) {
    V unknown = first;
    unknown.any_shape = true;
    return unknown;
  }
  V result = value_of(expr.args[1]);
  const V other = value_of(expr.args[2]);
  if (result.rows != other.rows || result.cols != other.cols)
    throw Unevaluable("the branches differ in shape");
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
  std::map<long, V>& memory = memory_[expr.index];
  if (memory.empty()) memory[0] = call(problem_.definitions[expr.index].rules[0].body, {});
  return &memory[0];
}

template <class S>
Value<S> Evaluator<S>::defined(const Expr& expr) {
  if (const V* value = stored(expr)) return *value;
  const Definition& definition = problem_.definitions[expr.index];
  std::vector<V> arguments;
  arguments.reserve(expr.args.size());
  for (const Expr& argument : expr.args) arguments.push_back(value_of(argument));
  if (definition.kind == Definition::Kind::kSequence)
    return element(expr, Matrices<S>::whole(expr.args[0], arguments[0]));
  return call(definition.rules[0].body, std::move(arguments));
}

// Elements are filled in from the first, so that a recursion is never deep.
template <class S>
Value<S> Evaluator<S>::element(const Expr& expr, long n) {
  std::map<long, V>& memory = memory_[expr.index];
  if (const auto found = memory.find(n); found != memory.end()) return found->second;
  const Definition::Rule* general = nullptr;
  std::optional<long> first;
  for (const Definition::Rule& rule : problem_.definitions[expr.index].rules) {
    if (rule.general) general = &rule;
    if (!rule.general && rule.offset == n) return memory[n] = call(rule.body, {});
    if (!rule.general) first = std::min(rule.offset, first.value_or(rule.offset));
  }
  if (general == nullptr || (first && n < *first)) {
    throw expr.where.error(
        fmt::format("the index {} is out of range: the sequence has no such element.", n));
  }
  if (first && n - *first > kLongestSequence) throw Unevaluable("a sequence is too long");
  const auto above = memory.lower_bound(n);
  const long start = above == memory.begin() ? first.value_or(n) : std::prev(above)->first + 1;
  for (long k = start; first && k < n; ++k) element(expr, k);
  return memory[n] = call(general->body, {V(from_long<S>(n - general->offset))});
}

template <class S>
Value<S> Evaluator<S>::at_counter(const Expr& body, long k) {
  locals_.emplace_back(from_long<S>(k));
  V value = value_of(body);
  locals_.pop_back();
  return value;
}

template <class S>
Value<S> Evaluator<S>::fold(const Expr& expr) {
  const long from = Matrices<S>::whole(expr.args[0], value_of(expr.args[0]));
  const long to = Matrices<S>::whole(expr.args[1], value_of(expr.args[1]));
  const Expr& body = expr.args[2];
  if (to - from > most_steps - steps) throw Unevaluable("the evaluation takes too many steps");
  if (to < from) {
    if (expr.kind == Kind::kTabulate) throw expr.where.error("a vector needs at least one entry.");
    if (expr.op > Op::kMul) return Scalars<S>::undefined("the least or greatest of no numbers");
    V empty = S(expr.op == Op::kAdd ? 0 : 1);
    empty.any_shape = true;
    return empty;
  }
  if (expr.kind == Kind::kTabulate) {
    if (to - from >= kMostEntries) throw Unevaluable("a vector is too long");
    std::vector<V> items;
    for (long k = from; k <= to; ++k) items.push_back(at_counter(body, k));
    return list(expr, items);
  }
  const bool reusable = body.first_local >= std::ssize(locals_);
  Partial sum = partials_[expr.index];
  if (!reusable || !sum.value || sum.from != from || sum.to > to)
    sum = {body.uses, from, from, at_counter(body, from)};
  while (sum.to < to)
    sum.value = Matrices<S>::binary(expr, expr.op, *sum.value, at_counter(body, ++sum.to));
  if (reusable) partials_[expr.index] = sum;
  return std::move(*sum.value);
}

template <class S>
Value<S> Evaluator<S>::list(const Expr& expr, const std::vector<V>& items) {
  V result;
  result.rows = static_cast<int>(items.size());
  result.cols = items[0].size();
  result.is_vector = result.cols == 1;
  for (const V& item : items) {
    if (!item.is_line() || item.size() != result.cols)
      throw expr.where.error("the rows of a matrix must be vectors of one length.");
    if (result.entries.size() > kMostEntries) throw Unevaluable("a matrix has too many entries");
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
    if (!a.is_line()) throw expr.where.error("a matrix takes two indices, as A[i, j] or A[i, :].");
    return whole_column ? a : V(a.entries[Matrices<S>::position(expr.args[1], first, a.size())]);
  }
  const bool whole_row = expr.args[2].kind == Kind::kAll;
  const int top = whole_column ? 0 : Matrices<S>::position(expr.args[1], first, a.rows);
  const int left = whole_row ? 0 : Matrices<S>::position(expr.args[2], second, a.cols);
  V result(whole_column ? a.rows : 1, whole_row ? a.cols : 1, S(), whole_column != whole_row);
  for (int i = 0; i < result.size(); ++i)
    result.entries[i] = a(top + i / result.cols, left + i % result.cols);
  return result;
}

template class Evaluator<double>;
template class Evaluator<Span>;
template class Evaluator<Term>;

}  // namespace lemmata::language
