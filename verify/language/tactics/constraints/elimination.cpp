#include "lemmata/language/tactics/constraints/elimination.hpp"

#include "lemmata/language/core/terms/normal_form.hpp"
#include "lemmata/language/tactics/constraints/irreducible.hpp"
#include "lemmata/language/tactics/constraints/solutions.hpp"
#include "lemmata/language/tactics/constraints/system.hpp"
#include "lemmata/language/tactics/lemma.hpp"

namespace lemmata::language {
namespace {

constexpr std::size_t kMostPartsToEliminateFrom = 120;
constexpr double kShareOfAnElimination = 0.5;

/// A term, and how to show that it is not negative or, with `is_positive`, that it is positive.
struct SignedTerm {
  Term term;
  bool is_positive = false;
  Tactic tactic;
};

/// The tactic for `a` goes to the premise that wants it, which depends on the order of the terms.
Tactic on_parts(Term whole, const SignedTerm& a, const SignedTerm& b, bool strict_is_b) {
  const bool a_is_first = whole->args[0] == a.term;
  const bool is_sum = whole->op == Op::kAdd;
  // Parts lists last the premise that has the wanted sign.
  const bool a_leads = is_sum ? strict_is_b : a_is_first;
  return with(rule::Parts{is_sum && strict_is_b == a_is_first},
              {a_leads ? a.tactic : b.tactic, a_leads ? b.tactic : a.tactic});
}

SignedTerm signed_sum(const SignedTerm& a, const SignedTerm& b) {
  const Term sum = a.term + b.term;
  const bool is_positive = a.is_positive || b.is_positive;
  if (sum->is_closed()) return {sum, is_positive, by_side_condition};
  if (a.term->is(0) || b.term->is(0)) return a.term->is(0) ? b : a;
  return {sum, is_positive, on_parts(sum, a, b, b.is_positive)};
}

SignedTerm signed_product(const SignedTerm& a, const SignedTerm& b) {
  const Term product = a.term * b.term;
  const bool is_positive = a.is_positive && b.is_positive;
  if (a.term->is(1) || b.term->is(1)) return a.term->is(1) ? b : a;
  if (product->op != Op::kMul) return {product, is_positive, by_side_condition};
  return {product, is_positive, on_parts(product, a, b, false)};
}

/// a/b in lowest terms.
std::pair<Polynomial, Polynomial> cancelled(const Polynomial& a, const Polynomial& b) {
  Irreducibles top = factorisation_of(a);
  Irreducibles bottom = factorisation_of(b);
  Polynomial above(top.coefficient / bottom.coefficient);
  Polynomial below(1);
  for (auto& [factor, times] : top.factors) {
    for (auto& [other, count] : bottom.factors) {
      const int common = factor.parts == other.parts ? std::min(times, count) : 0;
      times -= common;
      count -= common;
    }
    for (int n = 0; n < times; ++n) above = above * factor;
  }
  for (const auto& [factor, times] : bottom.factors) {
    for (int n = 0; n < times; ++n) below = below * factor;
  }
  return {above, below};
}

class Eliminator {
 public:
  Eliminator(ProofSearch& search, const Goal& goal, int i, NormalForm& normal)
      : search_(search),
        goal_(goal),
        x_(variable(i)),
        i_(i),
        normal_(normal),
        g_(normal.of(goal.wanted.term)),
        powers_(g_.in_powers_of(x_)) {}

  ProofTree run(int depth) && {
    const Exponent degree = powers_.rbegin()->first / kWhole;
    if (degree != 1 && degree != 2) return nullptr;
    if (ProofTree proof = follow(by_coefficients(), depth)) return proof;
    if (ProofTree proof = degree == 2 ? follow(by_square(), depth) : nullptr) return proof;
    for (int k = 0; k < std::ssize(goal_.given) && degree == 1; ++k) {
      if (ProofTree proof = follow(by_fact(k), depth)) return proof;
    }
    return by_sign_of_slope(degree == 2, depth);
  }

 private:
  ProofTree follow(const std::optional<SignedTerm>& way, int depth) {
    if (!way || (goal_.wanted.is_strict() && !way->is_positive)) return nullptr;
    const Tactic tactic = with(rule::Rewrite{way->term}, {way->tactic});
    return within(kShareOfAnElimination, 0, tactic)(search_, goal_, depth);
  }

  /// Another way may serve on each side of where the coefficient of x is 0.
  ProofTree by_sign_of_slope(bool is_quadratic, int depth) {
    const Term slope = normal_.term_of(powers_[kWhole]);
    const auto bounds_x = [this](const Fact& fact) { return fact.term->depends_on(i_); };
    if (slope->is_closed() || (!is_quadratic && std::ranges::none_of(goal_.given, bounds_x)))
      return nullptr;
    bool has_square = false;
    for (const Term side : {slope, negative(slope)}) {
      if (seems_true(search_, wanting(goal_, {side}))) return nullptr;
      if (!is_quadratic) continue;
      Goal one_case = wanting(goal_, {normal_.term_of(rest_of_square())});
      one_case.given.push_back({side});
      has_square |= seems_true(search_, one_case);
    }
    if (is_quadratic && !has_square) return nullptr;
    const Tactic cases = with(rule::SignCases{slope}, {by_elimination, by_elimination});
    return within(kShareOfAnElimination, 0, cases)(search_, goal_, depth);
  }

  Polynomial rest_of_square() {
    return Polynomial(4) * powers_[2 * kWhole] * powers_[0] - powers_[kWhole] * powers_[kWhole];
  }

  /// None unless it seems not to be negative. It does without the facts about x if it can.
  std::optional<SignedTerm> signed_term(const Polynomial& p) {
    const Term term = normal_.term_of(p);
    if (!seems_true(search_, wanting(goal_, {term}))) return std::nullopt;
    Goal rest = wanting(goal_, {term, goal_.wanted.sign});
    const bool is_positive = rest.wanted.is_strict() && seems_true(search_, rest);
    if (!is_positive) rest.wanted.sign = Sign::kNonNegative;
    Tactic without_x = by_side_condition;
    for (int k = 0; k < std::ssize(goal_.given); ++k) {
      if (goal_.given[k].term->depends_on(i_)) without_x = with(rule::Weakening{k}, {without_x});
    }
    std::erase_if(rest.given, [this](const Fact& fact) { return fact.term->depends_on(i_); });
    const bool drops = rest.given.size() < goal_.given.size() && seems_true(search_, rest);
    return SignedTerm{term, is_positive, drops ? without_x : by_side_condition};
  }

  /// In powers of the distance from the one end of x's range.
  std::optional<SignedTerm> by_coefficients() {
    const Range& range = goal_.box[i_];
    const bool upper = !range.low.at;
    if (upper == !range.high.at) return std::nullopt;
    const Term end = range.end(upper).at;
    const Term shifted = replace(goal_.wanted.term, {{x_, upper ? end - x_ : end + x_}});
    const Fact distance = inside(range, upper, x_);
    SignedTerm sum{0};
    for (const auto& [exponent, coefficient] : normal_.of(shifted).in_powers_of(x_)) {
      const std::optional<SignedTerm> part = signed_term(coefficient);
      if (!part) return std::nullopt;
      const SignedTerm power{power_term(distance.term, exponent),
                             exponent == 0 || distance.is_strict(), by_side_condition};
      sum = signed_sum(sum, signed_product(*part, power));
    }
    return sum;
  }

  /// 4a·g = (2a·x + b)² + 4ac − b²
  std::optional<SignedTerm> by_square() {
    const Polynomial& a = powers_[2 * kWhole];
    const Polynomial& b = powers_[kWhole];
    const std::optional<SignedTerm> rest = signed_term(rest_of_square());
    if (!rest || b.is_zero()) return std::nullopt;
    const Term square = pow(2 * normal_.term_of(a) * x_ + normal_.term_of(b), 2);
    return over(signed_sum({square, false, by_side_condition}, *rest), Polynomial(4) * a);
  }

  /// c·g = a·h + rest, where a/c is the ratio of the slopes of g and of the fact h.
  std::optional<SignedTerm> by_fact(int k) {
    const Fact& fact = goal_.given[k];
    if (fact.sign == Sign::kZero || !is_polynomial_in_form(fact.term)) return std::nullopt;
    const Polynomial& h = normal_.of(fact.term);
    const std::map<Exponent, Polynomial> of_fact = h.in_powers_of(x_);
    if (of_fact.empty() || of_fact.rbegin()->first != kWhole) return std::nullopt;
    auto [a, c] = cancelled(powers_[kWhole], of_fact.at(kWhole));
    if (!seems_true(search_, wanting(goal_, {normal_.term_of(c)}))) {
      a = Polynomial() - a;
      c = Polynomial() - c;
    }
    const std::optional<SignedTerm> multiple = signed_term(a);
    const std::optional<SignedTerm> rest = multiple ? signed_term(c * g_ - a * h) : std::nullopt;
    if (!rest) return std::nullopt;
    const SignedTerm given{fact.term, fact.is_strict(), by_side_condition};
    return over(signed_sum(signed_product(*multiple, given), *rest), c);
  }

  std::optional<SignedTerm> over(const SignedTerm& numerator, const Polynomial& denominator) {
    const Term below = normal_.term_of(denominator);
    if (below->is(1)) return numerator;
    if (!seems_true(search_, wanting(goal_, {below, Sign::kPositive}))) return std::nullopt;
    return SignedTerm{numerator.term / below, numerator.is_positive,
                      with(rule::Parts{}, {numerator.tactic})};
  }

  ProofSearch& search_;
  const Goal& goal_;
  Term x_;
  int i_;
  NormalForm& normal_;
  const Polynomial& g_;
  std::map<Exponent, Polynomial> powers_;
};

}  // namespace

ProofTree by_elimination(ProofSearch& search, const Goal& goal, int depth) {
  const std::vector<int> free = free_variables(goal.wanted.term->uses, goal.box);
  const auto is_unbounded = [&goal](int i) { return !goal.box[i].span().is_bounded(); };
  if (free.size() < 2 || std::ranges::none_of(free, is_unbounded) ||
      !is_polynomial_in_form(goal.wanted.term)) {
    return nullptr;
  }
  NormalForm normal(goal.box);
  const std::size_t parts = normal.of(goal.wanted.term).parts.size();
  if (parts == 0 || parts > kMostPartsToEliminateFrom) return nullptr;
  for (const int i : free) {
    if (!is_unbounded(i)) continue;
    if (ProofTree proof = Eliminator(search, goal, i, normal).run(depth)) return proof;
  }
  return nullptr;
}

}  // namespace lemmata::language
