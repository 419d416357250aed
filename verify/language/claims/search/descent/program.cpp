#include "lemmata/language/claims/search/descent/program.hpp"

#include "lemmata/language/core/evaluate/arithmetic.hpp"
#include "lemmata/language/core/functions/function.hpp"

namespace lemmata::language {
namespace {

constexpr std::size_t kMostSlots = 400'000;
constexpr std::size_t kMostParts = 64;
constexpr int kCostOfAFunction = 6;

double gap_between(double low, double high, double scale, bool strict) {
  if (low == high) return strict ? -kTie : kTie;
  const double gap = std::asinh(high / scale) - std::asinh(low / scale);
  return gap == 0 ? std::copysign(kTie, high - low) : gap;
}

double scale_for(double low, double high) {
  const double scale = low * high > 0 ? std::min(std::abs(low), std::abs(high)) / 100
                                      : std::max(std::abs(low), std::abs(high));
  return std::isnormal(scale) ? scale : 1;
}

bool is_gap(Op op) { return op == Op::kLess || op == Op::kLessEqual; }

}  // namespace

Slot Program::add(double value, int source) {
  if (values_.size() > kMostSlots) throw Unevaluable("the statement is too long to compile");
  values_.push_back(value);
  sources_.push_back(source);
  return static_cast<Slot>(values_.size()) - 1;
}

Slot Program::input(double start) { return inputs_.emplace_back(add(start, kInput)); }

Slot Program::constant(double value) { return add(value, kConstant); }

Slot Program::apply(Op op, Slot a, Slot b, Slot c) {
  if (op == Op::kPow && is_constant(b) && values_[b] == 2) return apply(Op::kMul, a, a);
  if (op == Op::kPow && is_constant(b) && values_[b] == -1) return apply(Op::kDiv, constant(1), a);
  Step step{op, 0, a, b, c};
  if (is_constant(a) && is_constant(b) && is_constant(c)) return constant(value_of(step));
  const std::size_t index = steps_.size();
  step.result = add(value_of(step), static_cast<int>(index));
  steps_.push_back(step);
  cost_ += op == Op::kFunction || op == Op::kPow || is_gap(op) ? kCostOfAFunction : 1;
  if (op == Op::kFunction && !is_in_derivative_) {
    const Slot slope = derivative(op.function(), a, step.result);
    steps_[index].c = slope;
  }
  return step.result;
}

Slot Program::derivative(const Function& function, Slot argument, Slot value) {
  const Term x = variable(0);
  const Term y = make(function, x);
  Term (*const rule)(Term, Term) = function.derivative;
  const std::function<Slot(Term)> emit = [&](Term term) {
    if (term == x || term == y) return term == x ? argument : value;
    if (term->is_closed()) return constant(term->span.defined ? term->span.midpoint() : 0);
    std::array<Slot, 3> args{};
    for (int i = 0; i < arity(term->op); ++i) args[i] = emit(term->args[i]);
    return is_gap(term->op) ? gap(args[0], args[1], term->op == Op::kLess)
                            : apply(term->op, args[0], args[1], args[2]);
  };
  is_in_derivative_ = true;
  const Slot slope = emit(rule(x, y));
  is_in_derivative_ = false;
  return slope;
}

Slot Program::gap(Slot low, Slot high, bool strict) {
  return apply(strict ? Op::kLess : Op::kLessEqual, low, high,
               constant(scale_for(values_[low], values_[high])));
}

Slots Program::block(Block::Kind kind, std::vector<Slots> args, const Value<double>& shape,
                     const Expr* expr) {
  const auto index = static_cast<int>(steps_.size());
  const Slots result = shape.map([&](double) { return add(0, index); });
  steps_.push_back({Op::kEnclosed, 0, static_cast<int>(blocks_.size()), 0, 0});
  Block& block = blocks_.emplace_back(Block{kind, std::move(args), expr, result});
  block.forward(values_);
  cost_ += block.cost();
  return result;
}

std::vector<Slot> Program::operands(Op op, Slot slot) const {
  std::vector<Slot> found;
  for (std::vector<Slot> open{slot}; !open.empty() && found.size() + open.size() <= kMostSlots;) {
    const Slot next = open.back();
    open.pop_back();
    if (sources_[next] < 0 || steps_[sources_[next]].op != op) {
      found.push_back(next);
    } else {
      open.insert(open.end(), {steps_[sources_[next]].a, steps_[sources_[next]].b});
    }
  }
  return found;
}

void Program::split(Slot condition, std::vector<Slot>& parts) {
  const Step step = sources_[condition] < 0 ? Step{} : steps_[sources_[condition]];
  const std::vector<Slot> lows = operands(Op::kMax, step.a);
  const std::vector<Slot> highs = operands(Op::kMin, step.b);
  if (!is_gap(step.op) || lows.size() * highs.size() > kMostParts)
    return parts.push_back(condition);
  for (const Slot low : lows) {
    for (const Slot high : highs) parts.push_back(gap(low, high, step.op == Op::kLess));
  }
}

Vector<double> Program::inputs() const {
  Vector<double> z(inputs_.size());
  for (Index i = 0; i < z.size(); ++i) z(i) = values_[inputs_[i]];
  return z;
}

double Program::value_of(const Step& step) const {
  const double a = values_[step.a];
  const double b = values_[step.b];
  if (step.op == Op::kAdd) return a + b;
  if (step.op == Op::kMul) return a * b;
  if (step.op == Op::kSub) return a - b;
  if (step.op == Op::kIf) return std::isnan(a) ? a : values_[a > 0 ? step.b : step.c];
  if (is_gap(step.op)) return gap_between(a, b, values_[step.c], step.op == Op::kLess);
  // What follows a condition that decides may be undefined.
  if (std::isnan(b) && (step.op == Op::kAnd ? a <= 0 : step.op == Op::kOr && a > 0)) return a;
  return Scalars<double>::apply(step.op, a, b);
}

void Program::run(const Vector<double>& inputs) {
  for (Index i = 0; i < inputs.size(); ++i) values_[inputs_[i]] = inputs(i);
  for (const Step& step : steps_) {
    if (step.op == Op::kEnclosed) {
      blocks_[step.a].forward(values_);
    } else {
      values_[step.result] = value_of(step);
    }
  }
  work += cost_ + inputs.size();
}

void Program::calibrate() {
  for (const Step& step : steps_) {
    if (is_gap(step.op)) values_[step.c] = scale_for(values_[step.a], values_[step.b]);
  }
  run(inputs());
}

// A partial derivative that is not finite, as that of a root at 0, counts as 0.
void Program::propagate(const Step& step, double adjoint) {
  const double a = values_[step.a];
  const double b = values_[step.b];
  const double y = values_[step.result];
  const auto pass = [&](Slot slot, double partial) {
    if (std::isfinite(partial)) adjoints_[slot] += adjoint * partial;
  };
  const auto both = [&](double by_a, double by_b) {
    pass(step.a, by_a);
    pass(step.b, by_b);
  };
  // clang-format off
  switch (step.op.kind()) {
    case Op::kNeg: case Op::kNot: return pass(step.a, -1);
    case Op::kFunction: return pass(step.a, values_[step.c]);
    case Op::kAdd: return both(1, 1);
    case Op::kSub: return both(1, -1);
    case Op::kMul: return both(b, a);
    case Op::kDiv: return both(1 / b, -y / b);
    case Op::kPow: return both(b * std::pow(a, b - 1), is_constant(step.b) ? 0 : y * std::log(a));
    case Op::kMin: case Op::kMax: case Op::kAnd: case Op::kOr: return pass(y == a ? step.a : step.b, 1);
    case Op::kLess: case Op::kLessEqual:
      return both(-1 / std::hypot(a, values_[step.c]), 1 / std::hypot(b, values_[step.c]));
    case Op::kIf: return pass(a > 0 ? step.b : step.c, 1);
    case Op::kConstant: case Op::kVariable: case Op::kPi: case Op::kEnclosed: case Op::kUndefined:
    case Op::kEqual: return;
  }
  // clang-format on
}

Program::Gradient Program::gradient(const std::vector<std::pair<Slot, double>>& weights) {
  adjoints_.assign(values_.size(), 0);
  int last = -1;
  for (const auto& [slot, weight] : weights) {
    adjoints_[slot] += weight;
    last = std::max(last, sources_[slot]);
  }
  double terms = 0;
  for (int i = last; i >= 0; --i) {
    const Step& step = steps_[i];
    if (step.op == Op::kEnclosed) {
      terms += blocks_[step.a].backward(values_, adjoints_);
    } else if (adjoints_[step.result] != 0) {
      propagate(step, adjoints_[step.result]);
    }
  }
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (adjoints_[i] != 0) terms += std::abs(adjoints_[i] * values_[i]);
  }
  Gradient result{Vector<double>(inputs_.size()), terms * 0x1p-53};
  for (Index i = 0; i < result.slope.size(); ++i) result.slope(i) = adjoints_[inputs_[i]];
  work += cost_ / 2 + std::ssize(values_) / 2;
  return result;
}

}  // namespace lemmata::language
