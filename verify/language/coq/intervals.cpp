// Brings a term into the form that Coq's interval tactic encloses as tightly as the kernel does.

#include <numbers>

#include <fmt/format.h>

#include "lemmata/language/coq/scope.hpp"
#include "lemmata/language/core/terms/precise.hpp"

namespace lemmata::language::coq {
namespace {

/// Functions that the tactic lacks are written by ones that it has. An operation that touches the
/// edge of its domain is hidden, and stands for a number with proved bounds.
class Preparation {
 public:
  explicit Preparation(Scope& scope) : scope_(scope) {}

  Rewritten of(const Expression& e) {
    if (e->args.empty()) return {e};
    const Expression& a = e->args[0];
    const Op op = e->op();
    if (op == Op::kDiv && span_of(e->args[1]).contains_zero()) return quotient(e);
    if (op == fn::kLog && span_of(a).low <= 0) return logarithm(e);
    if (op == Op::kPow) return power(e);
    if (op == fn::kSinh) return as(e, hyperbolic_sine(a), "eq_refl");
    if (op == fn::kCosh)
      return as(e, operation(fn::kSqrt, {sum(1, square(hyperbolic_sine(a)))}), "(cosh_tight _)");
    if (op == fn::kTanh) {
      const Expression below = operation(Op::kAdd, {square(operation(fn::kExp, {a})), number(1)});
      return as(e, operation(Op::kSub, {number(1), operation(Op::kDiv, {number(2), below})}),
                "(tanh_tight _)");
    }
    if (op == fn::kSin || op == fn::kCos) return wave(e);
    if (op == fn::kAsin) return arcsine(e);
    if (op == fn::kAcos) {
      return as(e, operation(Op::kSub, {written(make(Op::kPi) / 2), operation(fn::kAsin, {a})}),
                "(acos_from_asin _)");
    }
    if (op == fn::kFloor) return whole_part(e);
    if (op == Op::kMin || op == Op::kMax || op == Op::kIf) {
      throw NotExportable(
          fmt::format("its proof encloses '{}', which Coq's intervals lack", spelling(op)));
    }
    return plainly(e);
  }

  [[nodiscard]] const std::vector<std::string>& bounds() const { return bounds_; }

 private:
  static Expression square(const Expression& a) { return whole_power_of(a, 2); }
  static Expression sum(int n, const Expression& a) { return operation(Op::kAdd, {number(n), a}); }
  static Expression hyperbolic_sine(const Expression& a) {
    const Expression falling = operation(fn::kExp, {operation(Op::kNeg, {a})});
    return operation(Op::kDiv,
                     {operation(Op::kSub, {operation(fn::kExp, {a}), falling}), number(2)});
  }
  static Expression hidden(const Expression& e) {
    return leaf("opaque " + e->operand(), e->value, kApplication);
  }

  [[nodiscard]] Span span_of(const Expression& e) const {
    return e->value->is_closed() ? tight_span(e->value) : Encloser(scope_.box())(e->value);
  }

  Rewritten plainly(const Expression& e) {
    return in_arguments(e, [this](const Expression& part) { return of(part); });
  }

  Rewritten as(const Expression& e, const Expression& other, const std::string& proof) {
    const Rewritten rest = of(other);
    return {rest.expression, fmt::format("(@eq_trans R {} {} _ {} {})", e->operand(),
                                         other->operand(), proof, rest.proof_term())};
  }

  static Rewritten hide(const Expression& e, const Expression& form) {
    return {form, fmt::format("(eq_refl : {} = {})", e->text, form->text)};
  }

  /// A proof term for a comparison with 0, or between `e` and an end of its enclosure.
  std::string signed_proof(const Expression& e, int side, SignCondition relation) {
    const std::string name = scope_.need(side > 0 ? e : operation(Op::kNeg, {e}), relation);
    return fmt::format("ltac:(clear - {}; lra)", name);
  }
  std::string within(const Expression& e, int side, double end) {
    return signed_proof(operation(Op::kSub, {number(end), e}), side, SignCondition::kNonNegative);
  }

  void bound(const std::string& proposition, const std::string& proof) {
    bounds_.push_back(scope_.state(proposition, fmt::format("exact ({})", proof)));
  }

  Expression reciprocal(const Expression& b) {
    const Expression atom = hidden(leaf("/ " + b->operand(), 1 / b->value, kUnary));
    const Span span = span_of(b);
    if (span.low < 0 && span.high > 0) return atom;
    const int side = span.high > 0 ? 1 : -1;
    const double far = side > 0 ? span.high : span.low;
    const Term signed_b = side > 0 ? b->value : -b->value;
    scope_.remember(scope_.need({signed_b, SignCondition::kNonZero}),
                    {signed_b, SignCondition::kNonZero});
    const std::string sign = signed_proof(b, side, SignCondition::kPositive);
    std::string least = "0";
    std::string proof =
        fmt::format("Rlt_le _ _ ({} {} {})", side > 0 ? "Rinv_0_lt_compat" : "Rinv_lt_0_compat",
                    b->operand(), sign);
    if (std::isfinite(far)) {
      least = "/ " + number(far)->operand();
      proof = fmt::format("inverse_{} {} {} {} {}", side > 0 ? "above" : "below", b->operand(),
                          number(far)->operand(), sign, within(b, side, far));
    }
    bound(side > 0 ? least + " <= " + atom->text : atom->text + " <= " + least, proof);
    return atom;
  }

  Rewritten quotient(const Expression& e) {
    return as(e, operation(Op::kMul, {e->args[0], reciprocal(e->args[1])}), "eq_refl");
  }

  Rewritten logarithm(const Expression& e) {
    const Expression& a = e->args[0];
    if (const double high = span_of(a).high; std::isfinite(high)) {
      const std::string end = number(high)->operand();
      bound(fmt::format("{} <= ln {}", hidden(e)->text, end),
            fmt::format("ln_mono {} {} {} {}", a->operand(), end,
                        signed_proof(a, 1, SignCondition::kPositive), within(a, 1, high)));
    }
    return hide(e, hidden(e));
  }

  /// The tactic is tight only in the first turn, so whole turns are taken off.
  Rewritten wave(const Expression& e) {
    const Span angle = span_of(e->args[0]);
    if (e->value->is_closed() || angle.magnitude() < 3 || !(angle.width() < 7)) return plainly(e);
    const Expression pi = written(make(Op::kPi));
    const bool is_sine = e->op() == fn::kSin;
    const Expression turns =
        number(std::round(angle.midpoint() / (2 * std::numbers::pi) - (is_sine ? 0.25 : 0)));
    const Expression from =
        is_sine ? operation(Op::kSub, {e->args[0], written(pi->value / 2)}) : e->args[0];
    const Expression whole = operation(Op::kMul, {turns, operation(Op::kMul, {number(2), pi})});
    const Rewritten rest = plainly(operation(fn::kCos, {operation(Op::kSub, {from, whole})}));
    return {rest.expression,
            fmt::format("(eq_trans ({}_turns {} {}) {})", spelling(e->op()), e->args[0]->operand(),
                        turns->operand(), rest.proof_term())};
  }

  Rewritten whole_part(const Expression& e) {
    const Expression& a = e->args[0];
    const Span span = span_of(e);
    if (std::isfinite(span.low)) {
      const std::string least = number(span.low)->operand();
      bound(least + " <= " + e->text,
            fmt::format("floor_above {} {} {}", a->operand(), least, within(a, -1, span.low)));
    }
    if (std::isfinite(span.high)) {
      const std::string most = number(span.high)->operand();
      const Expression room = operation(Op::kSub, {sum(1, number(span.high)), a});
      bound(e->text + " <= " + most, fmt::format("floor_below {} {} {}", a->operand(), most,
                                                 signed_proof(room, 1, SignCondition::kPositive)));
    }
    return {e};
  }

  Rewritten arcsine(const Expression& e) {
    const Expression& a = e->args[0];
    const Expression room = operation(Op::kSub, {number(1), square(a)});
    const Expression tangent = operation(Op::kDiv, {a, sum(1, operation(fn::kSqrt, {room}))});
    return as(e, operation(Op::kMul, {number(2), operation(fn::kAtan, {tangent})}),
              fmt::format("(asin_tight _ {})", scope_.need(room, SignCondition::kNonNegative)));
  }

  Rewritten power(const Expression& e) {
    const Expression& a = e->args[0];
    const Span base = span_of(a);
    if (const Term n = e->form.exponent) {
      if (*n->value >= 0 || !base.contains_zero()) return plainly(e);
      return hide(e, reciprocal(whole_power_of(a, -*n->value)));
    }
    const Expression& b = e->args[1];
    if (base.low > 0) {
      return as(e, operation(fn::kExp, {operation(Op::kMul, {b, operation(fn::kLog, {a})})}),
                fmt::format("({}_exp _ _ {})", b->value->value ? "root" : "power",
                            scope_.need(a, SignCondition::kPositive)));
    }
    bounds_.push_back(scope_.need(e, SignCondition::kNonNegative));
    if (std::isfinite(base.high)) bound_at_far_end(e, base.high);
    return {e};
  }

  /// Of a power whose base runs from 0 to `high`.
  void bound_at_far_end(const Expression& e, double high) {
    const Expression& a = e->args[0];
    const Expression& b = e->args[1];
    const Span exponent = span_of(b);
    const auto at = [](const Expression& c, double h) {
      return fmt::format("exp ({} * ln {})", c->operand(), number(h)->operand());
    };
    const std::string operands = fmt::format("{} {}", a->operand(), b->operand());
    if (b->value->value && exponent.low >= 0) {
      bound(e->text + " <= " + at(b, high),
            fmt::format("root_below {} {} ltac:(clear; lra) {}", operands, number(high)->operand(),
                        within(a, 1, high)));
    } else if (b->value->value) {
      bound(
          at(b, high) + " <= " + e->text,
          fmt::format("root_above {} {} ltac:(clear; lra) {} {}", operands, number(high)->operand(),
                      signed_proof(a, 1, SignCondition::kPositive), within(a, 1, high)));
    } else if (const double most = (exponent * log(Span(high))).high;
               exponent.low >= 0 && std::isfinite(most)) {
      bound(fmt::format("{} <= exp {}", e->text, number(most)->operand()),
            fmt::format(
                "power_below {} {} {} {} {} {} {}", operands, number(high)->operand(),
                number(most)->operand(), signed_proof(a, 1, SignCondition::kNonNegative),
                signed_proof(b, 1, SignCondition::kNonNegative), within(a, 1, high),
                within(operation(Op::kMul, {b, operation(fn::kLog, {number(high)})}), 1, most)));
    }
  }

  Scope& scope_;
  std::vector<std::string> bounds_;
};

/// The cheap way first. Coq's functions are a little wider than ours, which more bits or a few more
/// cuts make up for.
std::string interval_tactic(const std::vector<int>& free, int order) {
  std::string cuts = fmt::format("i_depth {}", kMostHalvings + 2);
  for (const int i : free) cuts += ", i_bisect " + variable_name(i);
  std::vector<std::string> options{"i_prec 80", "i_prec 400", "i_prec 2000"};
  if (!free.empty()) options = {"i_prec 80", "i_prec 80, " + cuts, "i_prec 400"};
  if (order > 0 && !free.empty()) {
    const std::string x = variable_name(free.front());
    if (free.size() == 1)
      cuts += order == 1 ? ", i_autodiff " + x
                         : fmt::format(", i_taylor {}, i_degree {}", x, order + 1);
    options = {cuts, cuts + ", i_prec 100", cuts + ", i_prec 400"};
  }
  return fmt::format("first [ {}interval with ({}) ]", order == 0 ? "interval | " : "",
                     fmt::join(options, ") | interval with ("));
}

}  // namespace

std::string by_interval(Scope& scope, const Assertion& assertion, int order) {
  const Expression expression = written(assertion.term);
  Preparation preparation(scope);
  const Rewritten prepared = preparation.of(expression);
  const std::vector<int> free = free_variables(assertion.term->uses, scope.box());
  std::string tactic = scope.from_bounds(interval_tactic(free, order), preparation.bounds());
  if (!prepared.proof.empty()) {
    tactic = fmt::format("refine (eq_ind_r (fun a => {}) _ ({} : {} = {})); {}",
                         proposition(leaf("a", assertion.term), assertion.relation), prepared.proof,
                         expression->text, prepared.expression->text, tactic);
  }
  return scope.state(proposition(expression, assertion.relation), tactic);
}

}  // namespace lemmata::language::coq
