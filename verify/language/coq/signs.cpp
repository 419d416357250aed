// The kernel's plain enclosures. Coq's interval tactic knows neither open ends nor that a term is
// defined, so where an enclosure touches 0 the sign is argued from those of the parts.

#include <bit>

#include <fmt/format.h>

#include "lemmata/language/coq/scope.hpp"
#include "lemmata/language/core/terms/calculus.hpp"

namespace lemmata::language::coq {
namespace {

bool is_linear(Term term) {
  return std::ranges::all_of(subterms(term), [](Term part) {
    const auto& [a, b, c] = part->args;
    if (part->op == Op::kMul) return a->value || b->value;
    if (part->op == Op::kDiv) return b->value.has_value();
    return part->op <= Op::kVariable || part->op == Op::kNeg || part->op == Op::kAdd ||
           part->op == Op::kSub;
  });
}

bool has_rational_ends(const Box& box, Variables uses) {
  for (int i = 0; i < std::ssize(box); ++i) {
    for (const Term end : {box[i].low.at, box[i].high.at}) {
      if ((uses & only(i)) != 0 && end && !end->value) return false;
    }
  }
  return true;
}

/// Whether the prelude's `nonnegative` shows it.
bool has_no_negative_part(Term term, const Box& box) {
  const auto& [a, b, c] = term->args;
  if (term->op == Op::kAdd || term->op == Op::kMul)
    return has_no_negative_part(a, box) && has_no_negative_part(b, box);
  if (term->op == Op::kPow)
    return b->is(2) || (b->is_integer() && *b->value > 0 && has_no_negative_part(a, box));
  return term->op <= Op::kVariable && has_rational_ends(box, term->uses) && is_plain(box, {term});
}

/// Shows that `side` times a term has the sign, where `side` is 1 or −1.
class Signs {
 public:
  Signs(Scope& scope, const Assertion& assertion)
      : scope_(scope),
        assertion_(assertion),
        strict_(assertion.relation == SignCondition::kPositive),
        side_(assertion.term->op == Op::kNeg ? -1 : 1),
        term_(side_ < 0 ? assertion.term->args[0] : assertion.term) {}

  std::optional<std::string> run() {
    const auto& [a, b, c] = term_->args;
    switch (term_->op) {
      case Op::kAdd:
        return of_sum(signed_by(side_, a), signed_by(side_, b));
      case Op::kSub:
        return of_sum(signed_by(side_, a), signed_by(-side_, b));
      case Op::kMul:
      case Op::kDiv:
        return of_product(a, b);
      case Op::kPow:
        if (b->is_integer()) return of_whole_power(a, b->value->convert_to<long>());
        [[fallthrough]];
      default:
        return side_ > 0 ? of_function(a, b) : std::nullopt;
    }
  }

 private:
  static Term signed_by(int side, Term term) { return side > 0 ? term : -term; }
  static SignCondition relation(bool strict) {
    return strict ? SignCondition::kPositive : SignCondition::kNonNegative;
  }

  [[nodiscard]] bool holds(Term term, bool strict) const {
    const Assertion assertion{term, relation(strict)};
    if (scope_.has(assertion) || is_plain(scope_.box(), assertion)) return true;
    return strict && scope_.has({term, SignCondition::kNonZero}) && holds(term, false);
  }
  [[nodiscard]] int side_of(Term term, bool strict) const {
    if (holds(term, strict)) return 1;
    return holds(-term, strict) ? -1 : 0;
  }
  std::string need(Term term, bool strict) { return scope_.need({term, relation(strict)}); }

  /// By lra, from these proof terms alone.
  std::string from(const std::vector<std::string>& proofs) {
    return scope_.state(proposition(written(assertion_.term), assertion_.relation),
                        fmt::format("generalize {}; clear; signs", fmt::join(proofs, " ")));
  }

  std::optional<std::string> of_sum(Term a, Term b) {
    if (strict_ && !holds(a, true)) std::swap(a, b);
    if (!holds(a, strict_) || !holds(b, false)) return std::nullopt;
    return from({need(a, strict_), need(b, false)});
  }

  /// A proof that the reciprocal of `term`, times `side`, is positive.
  std::string inverse(Term term, int side) {
    const std::string apart = scope_.need({term, SignCondition::kNonZero});
    const std::string sign = need(signed_by(side, term), false);
    return fmt::format("({} {} ltac:(clear - {} {}; unfold apart in *; lra))",
                       side > 0 ? "Rinv_0_lt_compat" : "inverse_neg", written(term)->operand(),
                       apart, sign);
  }

  std::optional<std::string> of_product(Term a, Term b) {
    const bool divides = term_->op == Op::kDiv;
    const int right = side_of(b, strict_ && !divides);
    if (right == 0 || !holds(signed_by(side_ * right, a), strict_)) return std::nullopt;
    const std::string first = need(signed_by(side_ * right, a), strict_);
    std::string second = divides ? inverse(b, right) : need(signed_by(right, b), strict_);
    if (divides && !strict_) second = fmt::format("(Rlt_le _ _ {})", second);
    return from({fmt::format("({} _ _ {} {})", strict_ ? "Rmult_lt_0_compat" : "Rmult_le_pos",
                             first, second)});
  }

  std::optional<std::string> of_whole_power(Term a, long n) {
    const int base = side_of(a, strict_ && n > 0);
    if (n % 2 == 0 ? side_ < 0 : base != side_) return std::nullopt;
    if (n == -1) {
      return scope_.state(
          proposition(written(assertion_.term), assertion_.relation),
          fmt::format("rewrite pow_1; generalize {}; clear; lra", inverse(a, side_)));
    }
    if (n < 0) return from({inverse(pow(a, Term(Rational(-n))), side_)});
    if (n % 2 == 0 && (!strict_ || base == 0)) {
      const std::string even = fmt::format("(even_power {} {} : 0 <= {})", written(a)->operand(),
                                           n / 2, written(term_)->text);
      if (!strict_) return from({even});
      if (!scope_.has({a, SignCondition::kNonZero})) return std::nullopt;
      return from({even, fmt::format("(pow_nonzero _ {} {})", n,
                                     scope_.need({a, SignCondition::kNonZero}))});
    }
    return from({fmt::format("({} _ {} {})", strict_ ? "pow_lt" : "pow_le", n,
                             need(signed_by(base, a), strict_))});
  }

  std::optional<std::string> of_function(Term a, Term b) {
    const auto by = [this](const std::string& lemma, const std::string& premise = "") {
      return scope_.state(proposition(written(term_), assertion_.relation),
                          fmt::format("apply {}{}", lemma, premise.empty() ? "" : ", " + premise));
    };
    const auto from_base = [&](const std::string& name) -> std::optional<std::string> {
      if (!holds(a, strict_)) return std::nullopt;
      return by(name, need(a, strict_));
    };
    const Op op = term_->op;
    if (op == fn::kExp) return from({fmt::format("(exp_pos {})", written(a)->operand())});
    if (op == fn::kSqrt) return strict_ ? from_base("sqrt_lt_R0") : by("sqrt_pos");
    if (op == fn::kAbs) {
      if (!strict_) return by("Rabs_pos");
      if (side_of(a, true) == 0 && !scope_.has({a, SignCondition::kNonZero})) return std::nullopt;
      return by("Rabs_pos_lt", scope_.need({a, SignCondition::kNonZero}));
    }
    if (op != Op::kPow) return std::nullopt;
    if (b->value) return strict_ ? from_base("root_pos") : by("root_nonneg");
    return from_base(strict_ ? "power_pos" : "power_nonneg");
  }

  Scope& scope_;
  Assertion assertion_;
  bool strict_;
  int side_;
  Term term_;
};

/// The step, with each premise left to the prover.
std::optional<std::string> by_step(Scope& scope, const Assertion& assertion, const Step& step) {
  const Goal goal{scope.box(), {}, {assertion.term, static_cast<Sign>(assertion.relation)}};
  if (!premises_of(goal, step)) return std::nullopt;
  std::string name = scope.use(scope.library().lemma_by(goal, {step}));
  scope.remember(name, assertion);
  return name;
}

/// For a term that is 0 only at an open end.
std::optional<std::string> from_open_end(Scope& scope, const Assertion& assertion) {
  for (const int i : free_variables(assertion.term->uses, scope.box())) {
    const Span slope = Encloser(scope.box())(derivative(assertion.term, i));
    const bool upper = slope.high < 0;
    if (slope.contains_zero() || !scope.box()[i].end(upper).open) continue;
    const rule::Monotonicity step{i, upper};
    if (std::optional<std::string> name = by_step(scope, assertion, step)) return name;
  }
  return std::nullopt;
}

}  // namespace

bool is_plain(const Box& box, const Assertion& assertion) {
  const Encloser over_box(box);
  return assertion.relation == SignCondition::kPositive ? over_box.is_positive(assertion.term)
                                                        : over_box.is_non_negative(assertion.term);
}

std::optional<std::string> by_signs(Scope& scope, const Assertion& assertion) {
  return Signs(scope, assertion).run();
}

std::string enclose(Scope& scope, const Assertion& assertion) {
  const Term term = assertion.term;
  if (is_linear(term) && has_rational_ends(scope.box(), term->uses))
    return scope.state(proposition(written(term), assertion.relation), scope.from_bounds("lra"));
  if (assertion.relation == SignCondition::kNonNegative && has_no_negative_part(term, scope.box()))
    return scope.state(proposition(written(term), assertion.relation),
                       scope.from_bounds("nonnegative"));
  const Span span = Encloser(scope.box())(term);
  const std::vector<Term> parts = subterms(term);
  const auto corner = std::ranges::find_if(parts.rbegin(), parts.rend(), [](Term part) {
    return part->op == Op::kMin || part->op == Op::kMax || part->op == Op::kIf;
  });
  std::optional<std::string> name;
  const bool has_point =
      std::ssize(free_variables(term->uses, scope.box())) < std::popcount(term->uses);
  if (has_point && (span.low == 0 || !span.defined)) return *by_step(scope, assertion, rule::Pin{});
  if (span.low == 0 || !span.defined || corner != parts.rend()) name = by_signs(scope, assertion);
  if (!name && corner != parts.rend()) name = by_step(scope, assertion, rule::Branches{*corner});
  if (!name && span.low == 0 && assertion.relation == SignCondition::kPositive)
    name = from_open_end(scope, assertion);
  return name ? *name : by_interval(scope, assertion, 0);
}

}  // namespace lemmata::language::coq
