#include "lemmata/language/claims/sampling/growth.hpp"

namespace lemmata::language {
namespace {

/// |value| ≤ size·ρ^degree·exp(rate·(ρ − 1)) for ρ = R/r ≥ 1. Each part is rounded up.
struct Envelope {
  double size = kInfinity;
  double degree = 0;
  double rate = 0;
};

double sum_up(double a, double b) { return (Span(0, a) + Span(0, b)).high; }
double product_up(double a, double b) { return (Span(0, a) * Span(0, b)).high; }

Envelope larger(const Envelope& a, const Envelope& b) {
  return {std::max(a.size, b.size), std::max(a.degree, b.degree), std::max(a.rate, b.rate)};
}

Envelope sum(const Envelope& a, const Envelope& b) {
  return larger(larger(a, b), {sum_up(a.size, b.size)});
}

Envelope product(const Envelope& a, const Envelope& b) {
  if (a.size == kInfinity || b.size == kInfinity) return {};
  return {product_up(a.size, b.size), sum_up(a.degree, b.degree), sum_up(a.rate, b.rate)};
}

/// For every exponent from 0 to `most`.
Envelope power(const Envelope& a, double most) {
  if (a.size == kInfinity || most == kInfinity) return {};
  return {pow(Span(std::max(a.size, 1.0)), Span(most)).high, product_up(a.degree, most),
          product_up(a.rate, most)};
}

Envelope exponential(const Envelope& a) {
  if (a.size == kInfinity || a.degree > 1 || a.rate > 0) return {};
  return {enclose(fn::kExp, Span(a.size), {}, {}).high, 0, a.degree > 0 ? a.size : 0};
}

/// Of a function whose argument has this envelope, and the range x.
Envelope envelope_of_function(Op op, const Envelope& a, const Span& x) {
  const auto is = [op](const Function& function) { return op == Op(function); };
  if (is(fn::kAbs)) return a;
  if (is(fn::kFloor)) return sum(a, {1});
  if (is(fn::kSqrt)) return power(a, 0.5);
  if (is(fn::kLog) && x.low > 0) return sum(a, {log(Span(x.low)).magnitude()});
  return is(fn::kExp) || is(fn::kSinh) || is(fn::kCosh) ? exponential(a) : Envelope();
}

/// Of an operation whose arguments have these envelopes, and the first two the ranges x and y.
Envelope envelope_of(Op op, const std::array<Envelope, 3>& args, const Span& x, const Span& y) {
  const auto& [a, b, c] = args;
  // clang-format off
  switch (static_cast<Op::Kind>(op)) {
    case Op::kNeg: return a;
    case Op::kFunction: return envelope_of_function(op, a, x);
    case Op::kAdd: case Op::kSub: return sum(a, b);
    case Op::kMin: case Op::kMax: return larger(a, b);
    case Op::kIf: return larger(b, c);
    case Op::kMul: return product(a, b);
    case Op::kDiv: return product(a, {(1 / y).magnitude()});
    case Op::kPow:
      if (y.low >= 0 && y.is_bounded()) return power(a, y.high);
      return exponential(product(b, {log(abs(x)).magnitude()}));
    case Op::kConstant: case Op::kVariable: case Op::kPi: case Op::kEnclosed: case Op::kUndefined:
    case Op::kNot: case Op::kLess: case Op::kLessEqual: case Op::kEqual: case Op::kAnd: case Op::kOr: break;
  }
  // clang-format on
  return {};
}

}  // namespace

Growth growth_of(const Circuit& circuit, const std::vector<Span>& ranges, double radius) {
  std::vector<Envelope> envelopes;
  for (const Circuit::Step& step : circuit.steps()) {
    const Span& range = ranges[envelopes.size()];
    const auto [i, j, k] = step.args;
    if (range.is_bounded() || step.op == Op::kConstant) {
      envelopes.push_back({range.magnitude()});
    } else if (step.op == Op::kVariable) {
      envelopes.push_back({radius, 1});
    } else {
      envelopes.push_back(
          envelope_of(step.op, {envelopes[i], envelopes[j], envelopes[k]}, ranges[i], ranges[j]));
    }
  }
  // ρ ≤ exp(ρ − 1).
  return {envelopes.back().size, sum_up(envelopes.back().degree, envelopes.back().rate)};
}

}  // namespace lemmata::language
