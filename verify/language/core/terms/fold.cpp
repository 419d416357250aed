#include "lemmata/language/core/terms/fold.hpp"

#include <fmt/format.h>

#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/core/terms/cost.hpp"

namespace lemmata::language {
namespace {

using Integer = boost::multiprecision::mpz_int;

/// Larger results stay expressions, which intervals handle in fixed time.
constexpr std::size_t kMostBits = 1 << 17;

std::size_t bits_of(const Rational& x) {
  return mpz_sizeinbase(mpq_numref(x.backend().data()), 2) +
         mpz_sizeinbase(mpq_denref(x.backend().data()), 2);
}

Term truth(bool value) { return value ? 1 : 0; }

Term fold_power(Term a, Term b) {
  const Rational& x = *a->value;
  const Rational& y = *b->value;
  if ((x == 0 && y < 0) || (x < 0 && !b->is_integer())) {
    return undefined(fmt::format("the power ({})^({})", to_text(a), to_text(b)));
  }
  if (y == 0 || x == 1) return 1;
  if (x == 0) return 0;
  if (x == -1) return numerator(y) % 2 == 0 ? 1 : -1;
  if (abs(numerator(y)) * bits_of(x) > kMostBits || denominator(y) > kMostBits) return {};
  const Term root = b->is_integer() ? a : exact_root(x, denominator(y).convert_to<unsigned long>());
  return root ? Term(whole_power(*root->value, numerator(y).convert_to<long>())) : root;
}

Term fold_function(const Function& f, Term x) {
  if (x->value && !f.is_total() && f.domain(x)->is(0))
    return undefined(fmt::format("{}({})", f.name, to_text(x)));
  return x->is_closed() ? f.exact_value(x) : Term();
}

Term fold_operator(Op op, Term a, Term b) {
  const Rational& x = *a->value;
  const Rational& y = *b->value;
  if (op <= Op::kDiv && bits_of(x) + bits_of(y) > kMostBits) return {};
  spend_on(x, y);
  // clang-format off
  switch (op.kind()) {
    case Op::kAdd: return Term(x + y);
    case Op::kSub: return Term(x - y);
    case Op::kMul: return Term(x * y);
    case Op::kDiv: return Term(x / y);
    case Op::kPow: return fold_power(a, b);
    case Op::kMin: return x < y ? a : b;
    case Op::kMax: return x < y ? b : a;
    case Op::kLess: return truth(x < y);
    case Op::kLessEqual: return truth(x <= y);
    case Op::kEqual: return truth(x == y);
    case Op::kConstant: case Op::kVariable: case Op::kPi: case Op::kEnclosed: case Op::kUndefined:
    case Op::kNeg: case Op::kFunction: case Op::kNot: case Op::kAnd: case Op::kOr: case Op::kIf: break;
  }
  // clang-format on
  return {};
}

Term fold_product(Term a, Term b) {
  if (b->value) std::swap(a, b);
  if (a->is(1)) return b;
  if (a->is(-1)) return -b;
  if (a->is(0) && b->total) return a;
  return a == b ? pow(a, 2) : Term();
}

Term fold_identity(Op op, Term a, Term b) {
  if (op == Op::kMul) return fold_product(a, b);
  if ((op == Op::kAdd || op == Op::kSub) && b->is(0)) return a;
  if (op == Op::kAdd && a->is(0)) return b;
  if (op == Op::kSub && a->is(0)) return -b;
  if (op == Op::kSub && a == b && a->total) return 0;
  if ((op == Op::kDiv || op == Op::kPow) && b->is(1)) return a;
  if (op == Op::kPow && b->is(0) && a->total) return 1;
  return {};
}

Term fold_choice(Op op, Term a, Term b, Term c) {
  if (!a->value) return {};
  if (op == Op::kIf) return a->is(0) ? c : b;
  return a->is(0) == (op == Op::kAnd) ? a : b;
}

}  // namespace

Term fold(Op op, Term a, Term b, Term c) {
  if (!a || a->op == Op::kUndefined) return a;
  if (op >= Op::kAnd) return fold_choice(op, a, b, c);
  if (op == Op::kFunction) return fold_function(op.function(), a);
  if (arity(op) == 1) {
    if (a->value) return op == Op::kNeg ? Term(-*a->value) : truth(a->is(0));
    return a->op == op ? a->args[0] : Term();
  }
  if (b->op == Op::kUndefined) return b;
  if (op == Op::kDiv && b->is(0)) return undefined("a division by zero");
  return a->value && b->value ? fold_operator(op, a, b) : fold_identity(op, a, b);
}

Term exact_root(const Rational& x, unsigned long degree) {
  Integer top;
  Integer bottom;
  const bool exact = mpz_root(top.backend().data(), mpq_numref(x.backend().data()), degree) != 0 &&
                     mpz_root(bottom.backend().data(), mpq_denref(x.backend().data()), degree) != 0;
  return exact ? Term(Rational(top, bottom)) : Term();
}

Rational floor_of(const Rational& x) {
  Integer result;
  mpz_fdiv_q(result.backend().data(), mpq_numref(x.backend().data()),
             mpq_denref(x.backend().data()));
  return {result};
}

Rational whole_power(const Rational& base, long exponent) {
  const auto n = static_cast<unsigned long>(std::abs(exponent));
  if (n > 16 * kMostBits / bits_of(base)) throw Unevaluable("a power is too large to write out");
  spend(static_cast<Work>(2 * n * bits_of(base)));
  Rational power;  // Powers of coprime integers are coprime, so there is nothing to cancel.
  mpz_pow_ui(mpq_numref(power.backend().data()), mpq_numref(base.backend().data()), n);
  mpz_pow_ui(mpq_denref(power.backend().data()), mpq_denref(base.backend().data()), n);
  return exponent < 0 ? 1 / power : power;
}

Rational rounded(double x, int digits) {
  if (x == 0) return 0;
  const Rational unit =
      whole_power(10, std::lround(std::floor(std::log10(std::abs(x)))) + 1 - digits);
  return floor_of(Rational(x) / unit + Rational(1, 2)) * unit;
}

Rational simplest_between(const Rational& low, const Rational& high) {
  if (low <= 0 && high >= 0) return 0;
  if (high < 0) return -simplest_between(-high, -low);
  Rational whole = floor_of(low);
  if (whole == low) return whole;
  if (whole + 1 <= high) return whole + 1;
  return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole));
}

}  // namespace lemmata::language
