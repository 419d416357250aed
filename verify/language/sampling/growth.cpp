#include "lemmata/language/sampling/growth.hpp"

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
  return {enclose(Op::kExp, Span(a.size), {}, {}).high, 0, a.degree > 0 ? a.size : 0};
}

/// Of an operation whose arguments have these envelopes, and the first two the ranges x and y.
Envelope envelope_of(Op op, const std::array<Envelope, 3>& args, const Span& x, const Span& y) {
  const auto& [a, b, c] = args;
  // clang-format off
  switch (op) {
    case Op::kNeg: case Op::kAbs: return a;
    case Op::kFloor: return sum(a, {1});
    case Op::kAdd: case Op::kSub: return sum(a, b);
    case Op::kMin: case Op::kMax: return larger(a, b);
    case Op::kIf: return larger(b, c);
    case Op::kMul: return product(a, b);
    case Op::kDiv: return product(a, {(1 / y).magnitude()});
    case Op::kSqrt: return power(a, 0.5);
    case Op::kLog: return x.low > 0 ? sum(a, {log(Span(x.low)).magnitude()}) : Envelope();
    case Op::kExp: case Op::kSinh: case Op::kCosh: return exponential(a);
    case Op::kPow:
      if (y.low >= 0 && y.is_bounded()) return power(a, y.high);
      return exponential(product(b, {log(abs(x)).magnitude()}));
    default: return {};
  }
  // clang-format on
}

}  // namespace

Growth growth_of(const Formula& formula, const std::vector<Span>& ranges, double radius) {
  std::vector<Envelope> envelopes;
  for (const Formula::Step& step : formula.steps()) {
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
