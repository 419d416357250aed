// The part of the evaluator that repeats: sequences, and sums and the like over a range.

#include <fmt/format.h>

#include "lemmata/language/core/evaluate/evaluator.hpp"
#include "lemmata/language/core/evaluate/steps.hpp"

namespace lemmata::language {
namespace {

using Kind = Expr::Kind;

constexpr long kLongestSequence = 2'000'000;

}  // namespace

// Elements are filled in from the first, so that a recursion is never deep.
template <class S>
Value<S> Evaluator<S>::element(const Expr& expr, long n) {
  std::map<long, V>& memory = memory_[expr.index];
  if (const auto found = memory.find(n); found != memory.end()) return found->second;
  const Definition::Rule* general = nullptr;
  std::optional<long> first;
  for (const Definition::Rule& rule : problem_.definitions[expr.index].rules) {
    if (rule.general) general = &rule;
    if (!rule.general && rule.offset == n) return keep(expr.index, n, call(rule.body, {}));
    if (!rule.general) first = std::min(rule.offset, first.value_or(rule.offset));
  }
  if (general == nullptr) {
    throw expr.where.error(
        fmt::format("the index {} is out of range: the sequence has no such element.", n));
  }
  if (first && n < *first) {
    throw expr.where.error(fmt::format(
        "the index {} is out of range: the sequence starts at {}, and each later element must be "
        "given or follow from earlier ones. To run downward, write a[k] = if(k == n, ..., ...).",
        n, *first));
  }
  if (first && n - *first > kLongestSequence)
    throw Unevaluable(fmt::format("a sequence is over the limit of {} elements", kLongestSequence));
  const auto above = memory.lower_bound(n);
  const long start = above == memory.begin() ? first.value_or(n) : std::prev(above)->first + 1;
  const std::int64_t held = held_;
  for (long k = start; first && k < n; ++k, held_ = held) element(expr, k);
  return keep(expr.index, n, call(general->body, {V(from_long<S>(n - general->offset))}));
}

template <class S>
Value<S> Evaluator<S>::at_counter(const Expr& body, long k) {
  locals_.emplace_back(from_long<S>(k));
  V value = value_of(body);
  locals_.pop_back();
  return value;
}

template <class S>
Value<S> Evaluator<S>::empty_fold(const Expr& expr) {
  if (expr.op == Op::kAdd) return filled(expr, S(0));
  if (expr.op == Op::kAnd) return S(1);
  if (expr.op == Op::kMul) return identity_like(expr);
  return undefined_like(expr, Scalars<S>::undefined("the least or greatest of no numbers"));
}

template <class S>
Value<S> Evaluator<S>::fold(const Expr& expr) {
  if (expr.args[1].kind == Kind::kInfinity) throw Unevaluable("a range has no end");
  const long from = Matrices<S>::integer(expr.args[0], value_of(expr.args[0]));
  const long to = Matrices<S>::integer(expr.args[1], value_of(expr.args[1]));
  const Expr& body = expr.args[2];
  if (to < from) {
    if (expr.kind == Kind::kTabulate) throw expr.where.error("a vector needs at least one entry.");
    return empty_fold(expr);
  }
  if (expr.kind == Kind::kTabulate) {
    if (to - from >= kMostEntries)
      throw Unevaluable(fmt::format("a vector is over the limit of {} entries", kMostEntries));
    std::vector<V> items;
    for (long k = from; k <= to; ++k) items.push_back(at_counter(body, k));
    return list(expr, items);
  }
  const bool reusable = body.first_local >= std::ssize(locals_);
  Partial sum = partials_[expr.index];
  if (!reusable || !sum.value || sum.from != from || sum.to > to)
    sum = {body.uses, from, from, at_counter(body, from)};
  require_steps(static_cast<double>(to - sum.to) * body.height);
  for (const std::int64_t held = held_; sum.to < to; held_ = held) {
    if (expr.op == Op::kAnd && !Scalars<S>::known((*sum.value)(0, 0)).value_or(true)) break;
    const V next = at_counter(body, ++sum.to);
    if (!next.is_scalar()) count_steps(steps_of(expr.op, *sum.value, next));
    sum.value = Matrices<S>::binary(expr, expr.op, *sum.value, next);
  }
  if (reusable) partials_[expr.index] = sum;
  return std::move(*sum.value);
}

template Value<double> Evaluator<double>::element(const Expr&, long);
template Value<double> Evaluator<double>::at_counter(const Expr&, long);
template Value<double> Evaluator<double>::empty_fold(const Expr&);
template Value<double> Evaluator<double>::fold(const Expr&);
template Value<Span> Evaluator<Span>::element(const Expr&, long);
template Value<Span> Evaluator<Span>::at_counter(const Expr&, long);
template Value<Span> Evaluator<Span>::empty_fold(const Expr&);
template Value<Span> Evaluator<Span>::fold(const Expr&);
template Value<Term> Evaluator<Term>::element(const Expr&, long);
template Value<Term> Evaluator<Term>::at_counter(const Expr&, long);
template Value<Term> Evaluator<Term>::empty_fold(const Expr&);
template Value<Term> Evaluator<Term>::fold(const Expr&);

}  // namespace lemmata::language
