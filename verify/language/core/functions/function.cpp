#include "lemmata/language/core/functions/function.hpp"

#include "lemmata/certify/elementary.hpp"

namespace lemmata::language {

bool Function::is_total() const { return domain == &fn::everywhere; }

Span bounds_of(const Interval& x) { return lemmata::to_span(x); }

std::vector<const Function*> all_functions() {
  std::vector<const Function*> all;
  for (const fn::Family family :
       {fn::kPiecewise, fn::kExponential, fn::kTrigonometric, fn::kSpecial}) {
    all.insert(all.end(), family.begin(), family.end());
  }
  return all;
}

Term non_zero(Term u) {
  using Zeros = Function::Zeros;
  const Zeros zeros = u->op == Op::kFunction ? Zeros(u->op.function().zeros) : Zeros::kElsewhere;
  if (zeros == Zeros::kNone) return 1;
  if (u->op == Op::kMul) return make(Op::kAnd, non_zero(u->args[0]), non_zero(u->args[1]));
  if (zeros == Zeros::kOnlyAtZero || u->op == Op::kNeg || u->op == Op::kPow || u->op == Op::kDiv)
    return non_zero(u->args[0]);
  return make(Op::kNot, make(Op::kEqual, u, 0));
}

namespace fn {

Term everywhere(Term /*x*/) { return 1; }

Term no_exact_value(Term /*x*/) { return {}; }

Term no_derivative(Term /*x*/, Term /*value*/) { return undefined("the derivative of a jump"); }

Tendency no_limit(const Tendency& /*x*/) { return {}; }

Tendency follows_argument(const Tendency& x) { return {{}, x.infinity}; }

Tendency grows_both_ways(const Tendency& x) { return {{}, std::abs(x.infinity)}; }

Tendency levels_off(const Tendency& x, Term left, Term right) {
  if (x.infinity == 0) return {};
  return {x.infinity < 0 ? left : right};
}

}  // namespace fn
}  // namespace lemmata::language
