// That two expressions are equal. Each function is brought to the atoms of the kernel's normal form
// by one law at a time, and Coq's field tactic does the rest.

#include <numeric>

#include <fmt/format.h>

#include "lemmata/language/coq/scope.hpp"
#include "lemmata/language/core/terms/normal_form.hpp"

namespace lemmata::language::coq {
namespace {

Expression times(const Expression& a, const Expression& b) { return operation(Op::kMul, {a, b}); }

class Identity {
 public:
  /// An atom's roots are all powers of one, whose degree `degrees` keeps.
  Identity(Scope& scope, std::map<Term, Exponent>& degrees)
      : scope_(scope), normal_(scope.box()), degrees_(degrees) {}

  /// Empty if they are written alike.
  std::string equal(const Expression& left, const Expression& right) {
    if (left->text == right->text) return "";
    const Rewritten a = canonical(left);
    const Rewritten b = canonical(right);
    const std::string reduce = relations_.empty() ? "idtac"
                                                  : fmt::format("ring [{0}] || ring_simplify [{0}]",
                                                                fmt::join(relations_, " "));
    if (a.proof.empty() && b.proof.empty()) {
      return scope_.state(left->text + " = " + right->text,
                          fmt::format("algebra ltac:(idtac; {})", reduce));
    }
    return scope_.state(left->text + " = " + right->text,
                        fmt::format("refine (via _ {} {} _ {} {} _); algebra ltac:(idtac; {})",
                                    a.expression->operand(), b.expression->operand(),
                                    a.proof_term(), b.proof_term(), reduce));
  }

  /// Whether a degree grew after its root was written, so that it has to be done again.
  [[nodiscard]] bool is_outdated() const { return outdated_; }

 private:
  Rewritten canonical(const Expression& e) {
    if (!e->is_rational()) {
      if (const auto found = laws_.find(e->text); found != laws_.end()) return found->second;
      laws_[e->text] = {e};  // A law that comes back to it finds an atom.
      return laws_[e->text] = law(e);
    }
    if (const Expression below = denominator_of(e)) {
      const std::string apart = scope_.need(below, SignCondition::kNonZero);
      const Rewritten same = canonical(below);
      scope_.state(proposition(same.expression, SignCondition::kNonZero),
                   fmt::format("exact (eq_ind _ apart {} _ {})", apart, same.proof_term()));
    }
    return in_arguments(e, [this](const Expression& part) { return canonical(part); });
  }

  /// Goes on from `result`, which `proof` shows `e` to be.
  Rewritten then(const Expression& e, const Expression& result, const std::string& proof) {
    const Rewritten rest = canonical(result);
    return {rest.expression,
            scope_.state(e->text + " = " + rest.expression->text,
                         fmt::format("transitivity {}; [ exact ({}) | exact {} ]",
                                     result->operand(), proof, rest.proof_term()))};
  }

  /// The same, where `lemma` speaks of the function at `argument`, which equals its own.
  Rewritten through(const Expression& e, const Expression& argument, const Expression& result,
                    const std::string& lemma) {
    const Rewritten moved = in_arguments(e, [&](const Expression& own) {
      return Rewritten{argument, equal(own, argument)};
    });
    return then(e, result,
                fmt::format("@eq_trans R _ {} _ {} ({})", moved.expression->operand(),
                            moved.proof_term(), lemma));
  }

  Expression of_form(const Polynomial& p) { return written(normal_.term_of(p)); }

  Rewritten law(const Expression& e) {
    const Expression& u = e->args[0];
    const auto f = [&u](Op op) { return operation(op, {u}); };
    const Op op = e->op();
    if (op == fn::kExp) return exponential(e);
    if (op == fn::kLog) return logarithm(e);
    if (op == fn::kSqrt) return root(e, Rational(1, 2));
    if (op == Op::kPow) return power(e);
    if (op == fn::kSinh || op == fn::kCosh) {
      const Expression both = operation(op == fn::kSinh ? Op::kSub : Op::kAdd,
                                        {f(fn::kExp), operation(fn::kExp, {f(Op::kNeg)})});
      return then(e, operation(Op::kDiv, {both, number(2)}), "eq_refl");
    }
    if (op == fn::kTanh)
      return then(e, operation(Op::kDiv, {f(fn::kSinh), f(fn::kCosh)}), "eq_refl");
    if (op == fn::kTan) return then(e, operation(Op::kDiv, {f(fn::kSin), f(fn::kCos)}), "eq_refl");
    if (op == fn::kAcos) {
      return then(e, operation(Op::kSub, {written(make(Op::kPi) / 2), f(fn::kAsin)}),
                  "acos_from_asin _");
    }
    if (op == fn::kSin || op == fn::kCos) return wave(e);
    if (op == fn::kAsin || op == fn::kAtan) return inverse_wave(e);
    if (op == fn::kAbs) return size(e);
    return op == Op::kIf ? settle(scope_, e) : atom(e);
  }

  /// The function of its arguments' normal forms.
  Rewritten atom(const Expression& e) {
    const Rewritten moved = in_arguments(e, [this](const Expression& own) {
      const Expression form = of_form(normal_.of(own->value));
      return Rewritten{form, equal(own, form)};
    });
    const Rewritten settled = settle(scope_, moved.expression);
    if (e->op() == fn::kCos && !settled.expression->value->value) {
      relations_.push_back(fmt::format("(cos_square {})", moved.expression->args[0]->operand()));
    }
    if (settled.expression->text == e->text) return {e};
    return {settled.expression,
            equation(scope_, e, moved, settled.expression, "exact " + settled.proof)};
  }

  Rewritten exponential(const Expression& e) {
    const Polynomial p = normal_.of(e->args[0]->value);
    if (p.parts.size() == 1 && p.parts.begin()->second == 1 && of_form(p)->op() != fn::kLog)
      return atom(e);
    Expression sum = number(0);
    Expression product = number(1);
    std::string proof = "exp_0";
    for (const auto& [monomial, coefficient] : p.parts) {
      const Rational c = as_exponent(coefficient) ? coefficient : Rational(coefficient.sign());
      const Expression m = of_form(Polynomial(coefficient / c, monomial));
      const bool cancels = m->op() == fn::kLog;
      const Expression base = cancels ? m->args[0] : operation(fn::kExp, {m});
      const std::string is_base =
          cancels ? fmt::format("(exp_ln _ {})", scope_.need(base, SignCondition::kPositive))
                  : "eq_refl";
      const bool whole = denominator(c) == 1;
      sum = operation(Op::kAdd, {sum, times(number(c), m)});
      product = times(product, whole ? whole_power_of(base, c) : root_of(base, number(c)));
      proof =
          fmt::format("exp_sum _ _ _ _ ({}) (exp_{} {} {} {} {})", proof, whole ? "whole" : "root",
                      base->operand(), m->operand(), number(c)->operand(), is_base);
    }
    return through(e, sum, product, proof);
  }

  Rewritten logarithm(const Expression& e) {
    const Expression sum = of_form(normal_.of(e->value));
    const Expression whole = of_form(normal_.of(e->args[0]->value));
    if (sum->value == make(fn::kLog, whole->value)) return atom(e);
    const std::string same = equal(e->args[0], operation(fn::kExp, {sum}));
    return then(e, sum, "ln_is _ _ " + (same.empty() ? "eq_refl" : same));
  }

  Rewritten power(const Expression& e) {
    const Expression& a = e->args[0];
    const Expression& b = e->args[1];
    const bool is_root = e->form.format.starts_with("root");
    if (is_root && as_exponent(*b->value->value)) return root(e, *b->value->value);
    if (!is_root && normal_.of(b->value).constant()) {
      const Rewritten simpler = atom(e);
      return then(e, simpler.expression, simpler.proof_term());
    }
    if (!is_plain(scope_.box(), {a->value, SignCondition::kPositive})) return atom(e);
    return then(e, operation(fn::kExp, {times(b, operation(fn::kLog, {a}))}),
                fmt::format("{}_exp _ _ {}", is_root ? "root" : "power",
                            scope_.need(a, SignCondition::kPositive)));
  }

  /// The atom's one root, to the power that gives this exponent.
  Expression power_of_root(Term atom, Exponent exponent) {
    Exponent& degree = degrees_.try_emplace(atom, 1).first->second;
    const Exponent wanted = std::lcm(degree, kWhole / std::gcd(kWhole, exponent));
    const bool is_new = degree != wanted || !rooted_.contains(atom);
    outdated_ |= degree != wanted && rooted_.contains(atom);
    degree = wanted;
    const Expression radicand = written(atom);
    const Expression root = root_of(radicand, number(Rational(1, degree)));
    if (is_new) {
      rooted_[atom] = degree;
      laws_[root->text] = {root};
      const std::string sign = scope_.need({atom});
      const Rewritten same = canonical(radicand);
      relations_.push_back(
          scope_.state(fmt::format("{} ^ {} = {}", root->text, wanted, same.expression->text),
                       fmt::format("exact (eq_trans (root_power _ 1 {} {} ltac:(discriminate)) "
                                   "(eq_trans (pow_1 {}) {}))",
                                   wanted, sign, radicand->operand(), same.proof_term())));
    }
    return whole_power_of(root, Rational(exponent * wanted, kWhole));
  }

  /// A product of roots is the root if it is not negative, and their powers agree.
  Rewritten root(const Expression& e, const Rational& exponent) {
    const Expression& u = e->args[0];
    const Factored parts = normal_.factor(normal_.of(e->value));
    Expression product = times(number(parts.coefficient), of_form(parts.rest));
    for (const auto& [base, count] : parts.monomial) {
      product = times(product, count % kWhole == 0 ? whole_power_of(written(base), count / kWhole)
                                                   : power_of_root(base, count));
    }
    if (e->op() == Op::kPow && rooted_.contains(u->value) && exponent * rooted_.at(u->value) == 1 &&
        written(e->value)->text == e->text)
      return {e};
    const std::string inside = scope_.need(u, SignCondition::kNonNegative);
    const std::string outside = scope_.need(product, SignCondition::kNonNegative);
    const std::string powers = equal(whole_power_of(product, denominator(exponent)),
                                     whole_power_of(u, numerator(exponent)));
    if (e->op() == fn::kSqrt)
      return then(e, product, fmt::format("sqrt_is _ _ {} {} {}", inside, outside, powers));
    return then(
        e, product,
        fmt::format("root_is _ ({}) {} _ {} {} {} ltac:(discriminate)", numerator(exponent).str(),
                    denominator(exponent).str(), inside, outside, powers));
  }

  /// For an odd or even function whose argument leads with a minus.
  Rewritten reflected(const Expression& e, const Polynomial& p, const std::string& lemma) {
    const Expression opposite = of_form(Polynomial() - p);
    const Expression there = with_form(e->form, {opposite});
    const bool even = e->op() == fn::kCos || e->op() == fn::kAbs;
    return through(e, operation(Op::kNeg, {opposite}), even ? there : operation(Op::kNeg, {there}),
                   lemma + ' ' + opposite->operand());
  }

  Rewritten size(const Expression& e) {
    const Expression& u = e->args[0];
    const Polynomial p = normal_.of(u->value);
    if (is_plain(scope_.box(), {normal_.term_of(p)})) {
      const Expression form = of_form(p);
      return through(e, form, form,
                     "Rabs_pos_eq _ " + scope_.need(form, SignCondition::kNonNegative));
    }
    const bool turns = is_plain(scope_.box(), {normal_.term_of(Polynomial() - p)});
    return turns || p.parts.begin()->second < 0 ? reflected(e, p, "Rabs_Ropp") : atom(e);
  }

  Rewritten inverse_wave(const Expression& e) {
    const Polynomial p = normal_.of(e->args[0]->value);
    const std::string name(spelling(e->op()));
    if (!p.is_zero() && p.parts.begin()->second < 0) return reflected(e, p, name + "_opp");
    if (p.constant() != 1) return atom(e);
    return through(e, number(1), written(make(Op::kPi) / (e->op() == fn::kAtan ? 4 : 2)),
                   name + "_1");
  }

  /// At π/n, for an n of 2, 3, 4 or 6.
  Rewritten special_angle(const Expression& e, int n) {
    const bool is_sine = e->op() == fn::kSin;
    Expression value = number(is_sine ? 1 : 0);
    if (n == 4) value = written(1 / make(fn::kSqrt, 2));
    if (n % 3 == 0)
      value = written(is_sine == (n == 3) ? make(fn::kSqrt, 3) / 2 : Term(Rational(1, 2)));
    return through(e, written(make(Op::kPi) / n), value,
                   fmt::format("{}_PI{}", spelling(e->op()), n));
  }

  Rewritten wave(const Expression& e) {
    constexpr int kLargestMultiple = 8;
    const Polynomial p = normal_.of(e->args[0]->value);
    if (p.is_zero()) return atom(e);
    const std::string name(spelling(e->op()));
    const auto& [monomial, coefficient] = *p.parts.begin();
    if (coefficient < 0) return reflected(e, p, name + "_neg");
    const bool is_special =
        monomial == Monomial{{make(Op::kPi), kWhole}} &&
        (denominator(4 * coefficient) == 1 || denominator(6 * coefficient) == 1);
    Rational share = coefficient;
    if (!monomial.empty() && denominator(share) == 1 && share <= kLargestMultiple) share = 1;
    if (is_special) share = std::min(coefficient, Rational(1, 2));
    const Polynomial rest = p - Polynomial(share, monomial);
    if (rest.is_zero())
      return is_special ? special_angle(e, denominator(share).convert_to<int>()) : atom(e);
    const Expression a = of_form(Polynomial(share, monomial));
    const Expression b = of_form(rest);
    const auto pair = [&](Op f, Op g) { return times(operation(f, {a}), operation(g, {b})); };
    const Expression sum =
        e->op() == fn::kSin
            ? operation(Op::kAdd, {pair(fn::kSin, fn::kCos), pair(fn::kCos, fn::kSin)})
            : operation(Op::kSub, {pair(fn::kCos, fn::kCos), pair(fn::kSin, fn::kSin)});
    return through(e, operation(Op::kAdd, {a, b}), sum, name + "_plus _ _");
  }

  Scope& scope_;
  NormalForm normal_;
  std::map<Term, Exponent>& degrees_;
  std::map<Term, Exponent> rooted_;  ///< The degrees of the roots that are written so far.
  std::map<std::string, Rewritten> laws_;
  std::vector<std::string> relations_;
  bool outdated_ = false;
};

}  // namespace

std::string identity(Scope& scope, const Expression& left, const Expression& right) {
  std::map<Term, Exponent> degrees;
  const std::size_t length = scope.draft().script.size();
  for (;;) {
    Scope trial = scope;
    Identity attempt(trial, degrees);
    std::string name = attempt.equal(left, right);
    if (!attempt.is_outdated()) {
      scope = trial;
      return name;
    }
    scope.draft().script.resize(length);
  }
}

}  // namespace lemmata::language::coq
