#include "lemmata/language/core/evaluate/arithmetic.hpp"

#include <numbers>

#include <fmt/format.h>

#include "lemmata/certify/interval.hpp"
#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/language/core/terms/precise.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

using fn::kNan;

constexpr double kLargestWhole = 0x1p53;

/// How far b is above a, relative to their size, and 0 within rounding.
double excess(double a, double b) {
  if (std::isinf(a) || std::isinf(b)) return a == b ? kNan : std::clamp(b - a, -1.0, 1.0);
  const double size = std::abs(a) + std::abs(b);
  if (std::abs(b - a) <= 1e-14 * size) return 0;
  const double relative = (b - a) / (size + (a == 0 || b == 0 ? 1 : 1e-6));
  return std::copysign(std::max(std::abs(relative), 2 * kTie), relative);
}

double margin(Op op, double a, double b) {
  const double above = excess(a, b);
  if (above == 0) return op == Op::kLess ? -kTie : kTie;
  return op == Op::kEqual ? -std::abs(above) : above;
}

double approximate(Op op, double a, double b) {
  // clang-format off
  switch (op.kind()) {
    case Op::kNeg: case Op::kNot: return -a;
    case Op::kFunction: return op.function().in_double(a);
    case Op::kAdd: return a + b;
    case Op::kSub: return a - b;
    case Op::kMul: return a * b;
    case Op::kDiv: return b == 0 ? kNan : a / b;
    case Op::kPow: return a == 0 && b < 0 ? kNan : std::pow(a, b);
    case Op::kMin: case Op::kAnd: return std::min(a, b);
    case Op::kMax: case Op::kOr: return std::max(a, b);
    case Op::kPi: return std::numbers::pi;
    case Op::kLess: case Op::kLessEqual: case Op::kEqual: return margin(op, a, b);
    case Op::kConstant: case Op::kVariable: case Op::kEnclosed: case Op::kUndefined: case Op::kIf: break;
  }
  // clang-format on
  return kNan;
}

int decided_sign(Term term) {
  const std::optional<int> sign = sign_of(term);
  if (!sign)
    throw Unevaluable(interval_of(term).is_indeterminate()
                          ? "a number is past the limit of 10^(3·10^8), or too near to a point "
                            "where it is undefined"
                          : "two numbers are too close to tell apart. More --bits, or '~=' for an "
                            "equality, may settle it");
  return *sign;
}

/// The floor of a number without variables.
Term exact_floor(Term x) {
  if (x->value) return make(fn::kFloor, x);
  const Term candidate = floor_above(x);
  return decided_sign(x - candidate) >= 0 ? candidate : candidate - 1;
}

/// The argument as an integer if it is one, so that folding can judge the domain.
Term as_integer(Term x) {
  const Term below = exact_floor(x);
  return decided_sign(x - below) == 0 ? below : x;
}

/// Decides a function's domain at `x`. If x proves equal to a bound, it is replaced by that bound,
/// at which the function's enclosure or its exact value works.
bool is_in_domain(Term domain, Term& x) {
  const auto& [a, b, c] = domain->args;
  if (domain->value) return !domain->is(0);
  if (domain->op == Op::kNot) return !is_in_domain(a, x);
  if (domain->op == Op::kAnd) return is_in_domain(a, x) && is_in_domain(b, x);
  if (domain->op == Op::kOr) return is_in_domain(a, x) || is_in_domain(b, x);
  const auto settled = [x](Term side) {
    return side->op == fn::kFloor && side != x ? exact_floor(side->args[0]) : side;
  };
  const Term left = settled(a);
  const Term right = settled(b);
  const int order = decided_sign(right - left);
  if (order == 0 && (left == x || right == x)) x = left == x ? right : left;
  return make(domain->op, 0, order)->is(1);
}

Term closed_power(Term a, Term b) {
  const int sign = decided_sign(a);
  if (sign == 0) return pow(0, decided_sign(b));
  if (sign > 0) return pow(a, b);
  const Term exponent = as_integer(b);
  if (exponent->is_integer()) return pow(a, exponent);
  return undefined(
      fmt::format("the power ({})^({})", approximate_text(a, 6), approximate_text(b, 6)));
}

/// An operation on numbers whose domain the quick enclosure leaves in doubt.
Term within_domain(Op op, Term a, Term b) {
  if (op == Op::kDiv) return a / (decided_sign(b) == 0 ? 0 : b);
  if (op == Op::kPow) return closed_power(a, b);
  if (op != Op::kFunction) return make(op, a, b);
  const Function& f = op.function();
  if (is_in_domain(f.domain(a), a)) return make(f, a);
  return undefined(fmt::format("{}({})", f.name, approximate_text(a, 6)));
}

}  // namespace

template <>
double Scalars<double>::literal(const Rational& /*exact*/, const Span& span) {
  return span.low >= 0 ? span.low : span.high;
}

template <>
double Scalars<double>::apply(Op op, const double& a, const double& b, const double& /*c*/) {
  return std::isnan(a) || std::isnan(b) ? kNan : approximate(op, a, b);
}

template <>
double Scalars<double>::undefined(const char* /*operation*/) {
  return kNan;
}

template <>
bool Scalars<double>::is_undefined(const double& x) {
  return std::isnan(x);
}

template <>
std::optional<bool> Scalars<double>::known(const double& truth) {
  return std::isnan(truth) ? std::nullopt : std::optional(truth > 0);
}

template <>
std::optional<long> Scalars<double>::integer(const double& x) {
  if (!(std::abs(x) < kLargestWhole))
    throw Unevaluable("an index or a count is undefined, or past the limit of 2^53");
  return std::abs(x - std::round(x)) < 1e-9 ? std::optional(std::lround(x)) : std::nullopt;
}

template <>
double Scalars<double>::pivot_size(const double& x) {
  return std::abs(x);
}

template <>
Span Scalars<Span>::literal(const Rational& /*exact*/, const Span& span) {
  return span;
}

template <>
Span Scalars<Span>::apply(Op op, const Span& a, const Span& b, const Span& c) {
  spend(work_of(op));
  return enclose(op, a, b, c);
}

template <>
Span Scalars<Span>::undefined(const char* /*operation*/) {
  return Span::indeterminate();
}

template <>
bool Scalars<Span>::is_undefined(const Span& x) {
  return !x.defined;
}

template <>
std::optional<bool> Scalars<Span>::known(const Span& truth) {
  return truth.defined && truth.is_point() ? std::optional(truth.low > 0) : std::nullopt;
}

template <>
std::optional<long> Scalars<Span>::integer(const Span& x) {
  if (!x.defined || !x.is_point() || x.low != std::floor(x.low))
    throw Unevaluable("an index is not known");
  return Scalars<double>::integer(x.low);
}

template <>
double Scalars<Span>::pivot_size(const Span& x) {
  return x.magnitude() == 0 ? 0 : std::max(abs(x).low, std::numeric_limits<double>::min());
}

template <>
Term Scalars<Term>::literal(const Rational& exact, const Span& /*span*/) {
  return Term(exact);
}

template <>
Term Scalars<Term>::apply(Op op, const Term& a, const Term& b, const Term& c) {
  const Term plain = make(op, a, b, c);
  if (!plain->is_closed() || arity(plain->op) == 0 || op >= Op::kAnd) return plain;
  if (op == fn::kFloor) return exact_floor(a);
  if (op < Op::kMin) return plain->total ? plain : within_domain(op, a, b);
  const std::optional<int> order = a == b ? 0 : sign_of(b - a);
  if (op <= Op::kMax) return order ? ((*order > 0) == (op == Op::kMin) ? a : b) : plain;
  return make(op, 0, order ? *order : decided_sign(b - a));
}

template <>
Term Scalars<Term>::undefined(const char* operation) {
  return language::undefined(operation);
}

template <>
bool Scalars<Term>::is_undefined(const Term& x) {
  return x->op == Op::kUndefined;
}

template <>
std::optional<bool> Scalars<Term>::known(const Term& truth) {
  return truth->value ? std::optional(!truth->is(0)) : std::nullopt;
}

template <>
std::optional<long> Scalars<Term>::integer(const Term& x) {
  if (!x->is_closed()) throw Unevaluable("a count or an index depends on a variable");
  if (x->op == Op::kUndefined) throw Unevaluable("a count or an index is undefined");
  const Term n = x->value ? x : as_integer(x);
  return n->is_integer() ? Scalars<double>::integer(n->span.low) : std::nullopt;
}

template <>
double Scalars<Term>::pivot_size(const Term& x) {
  if (!x->is_closed()) return -1;
  return decided_sign(x) == 0 ? 0 : std::max(abs(x->span).low, std::numeric_limits<double>::min());
}

}  // namespace lemmata::language
