#include "lemmata/language/tactics/constraints/elimination.hpp"

#include "lemmata/language/tactics/algebra.hpp"
#include "lemmata/language/tactics/constraints/irreducible.hpp"
#include "lemmata/language/tactics/constraints/solutions.hpp"
#include "lemmata/language/tactics/signed_terms.hpp"

namespace lemmata::language {
namespace {

constexpr std::size_t kMostPartsToEliminateFrom = 120;
constexpr std::size_t kLargestTermToEliminateFrom = 400;
constexpr double kShareOfAnElimination = 0.5;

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

/// The one atom through which p depends on variable i, if it has degree 1 or 2 in it.
Term only_atom_of(const Polynomial& p, int i) {
  std::vector<Term> atoms = p.atoms();
  std::erase_if(atoms, [i](Term atom) { return !atom->depends_on(i); });
  const auto is_low = [](const auto& power) {
    return power.first == 0 || power.first == kWhole || power.first == 2 * kWhole;
  };
  return atoms.size() == 1 && std::ranges::all_of(p.in_powers_of(atoms[0]), is_low) ? atoms[0]
                                                                                    : Term();
}

/// For the atom x, through which alone the wanted term g depends on variable i.
class Eliminator {
 public:
  Eliminator(ProofSearch& search, const Goal& goal, int i, Term x, NormalForm& normal)
      : search_(search),
        goal_(goal),
        x_(x),
        i_(i),
        normal_(normal),
        g_(normal.of(goal.wanted.term)),
        powers_(g_.in_powers_of(x_)) {}

  ProofTree run(int depth) && {
    const Exponent degree = powers_.rbegin()->first / kWhole;
    if (ProofTree proof = follow(by_coefficients(), depth)) return proof;
    if (ProofTree proof = degree == 2 ? follow(by_square(), depth) : nullptr) return proof;
    for (int k = 0; k < std::ssize(goal_.given) && degree == 1; ++k) {
      if (ProofTree proof = follow(by_fact(k), depth)) return proof;
    }
    return by_sign_of_slope(degree == 2, depth);
  }

 private:
  ProofTree follow(const std::optional<SignedTerm>& way, int depth) {
    if (!way) return nullptr;
    return search_.within(kShareOfAnElimination, kLeastForAPlan,
                          [&] { return by_signed_term(*way, search_, goal_, depth); });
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
    return within(kShareOfAnElimination, kLeastForAPlan, cases)(search_, goal_, depth);
  }

  Polynomial rest_of_square() {
    return Polynomial(4) * powers_[2 * kWhole] * powers_[0] - powers_[kWhole] * powers_[kWhole];
  }

  /// As signed_term, but it does without the facts about the variable if it can.
  std::optional<SignedTerm> signed_part(const Polynomial& p) {
    std::optional<SignedTerm> part = signed_term(search_, goal_, normal_.term_of(p));
    if (!part) return part;
    part->term = factored(normal_, goal_, part->term);
    Goal rest =
        wanting(goal_, {part->term, part->is_positive ? Sign::kPositive : Sign::kNonNegative});
    Tactic without_x = by_side_condition;
    for (int k = 0; k < std::ssize(goal_.given); ++k) {
      if (goal_.given[k].term->depends_on(i_)) without_x = with(rule::Weakening{k}, {without_x});
    }
    std::erase_if(rest.given, [this](const Fact& fact) { return fact.term->depends_on(i_); });
    if (rest.given.size() < goal_.given.size() && seems_true(search_, rest))
      part->tactic = without_x;
    return part;
  }

  /// In powers of the distance from the one end of x's range.
  std::optional<SignedTerm> by_coefficients() {
    const Range& range = goal_.box[i_];
    const bool upper = !range.low.at;
    if (x_ != variable(i_) || upper == !range.high.at) return std::nullopt;
    const Term end = range.end(upper).at;
    const Term shifted = replace(goal_.wanted.term, {{x_, upper ? end - x_ : end + x_}});
    const Fact distance = inside(range, upper, x_);
    SignedTerm sum{0};
    for (const auto& [exponent, coefficient] : normal_.of(shifted).in_powers_of(x_)) {
      const std::optional<SignedTerm> part = signed_part(coefficient);
      if (!part) return std::nullopt;
      const SignedTerm power{power_term(distance.term, exponent),
                             exponent == 0 || distance.is_strict()};
      sum = signed_sum(sum, signed_product(*part, power));
    }
    return sum;
  }

  /// 4a·g = (2a·x + b)² + 4ac − b²
  std::optional<SignedTerm> by_square() {
    const Polynomial& a = powers_[2 * kWhole];
    const Polynomial& b = powers_[kWhole];
    const std::optional<SignedTerm> rest = signed_part(rest_of_square());
    if (!rest || b.is_zero()) return std::nullopt;
    const Term square = pow(2 * normal_.term_of(a) * x_ + normal_.term_of(b), 2);
    return over(signed_sum({square, false}, *rest), Polynomial(4) * a);
  }

  /// c·g = a·h + rest, where a/c is the ratio of the slopes of g and of the fact h.
  std::optional<SignedTerm> by_fact(int k) {
    const Fact& fact = goal_.given[k];
    if (fact.sign == Sign::kZero || !fact.term->depends_on(i_)) return std::nullopt;
    const Polynomial& h = normal_.of(fact.term);
    if (only_atom_of(h, i_) != x_) return std::nullopt;
    const std::map<Exponent, Polynomial> of_fact = h.in_powers_of(x_);
    if (of_fact.rbegin()->first != kWhole) return std::nullopt;
    const Term ratio = normal_.term_of(powers_[kWhole]) / normal_.term_of(of_fact.at(kWhole));
    auto [a, c] = goal_.wanted.term->total && fact.term->total
                      ? cancelled(powers_[kWhole], of_fact.at(kWhole))
                      : std::pair(normal_.of(ratio), Polynomial(1));
    if (!seems_true(search_, wanting(goal_, {normal_.term_of(c)}))) {
      a = Polynomial() - a;
      c = Polynomial() - c;
    }
    const std::optional<SignedTerm> multiple = signed_part(a);
    const std::optional<SignedTerm> rest = multiple ? signed_part(c * g_ - a * h) : std::nullopt;
    if (!rest) return std::nullopt;
    const SignedTerm given{fact.term, fact.is_strict()};
    return over(signed_sum(signed_product(*multiple, given), *rest), c);
  }

  std::optional<SignedTerm> over(const SignedTerm& numerator, const Polynomial& denominator) {
    const Term below = normal_.term_of(denominator);
    if (below->is(1)) return numerator;
    if (!seems_true(search_, wanting(goal_, {below, Sign::kPositive}))) return std::nullopt;
    return SignedTerm{numerator.term / factored(normal_, goal_, below), numerator.is_positive,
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
      subterms(goal.wanted.term).size() > kLargestTermToEliminateFrom) {
    return nullptr;
  }
  NormalForm normal(goal.box);
  const std::size_t parts = normal.of(goal.wanted.term).parts.size();
  if (parts == 0 || parts > kMostPartsToEliminateFrom) return nullptr;
  for (const int i : free) {
    const Term x = only_atom_of(normal.of(goal.wanted.term), i);
    if (!x || Encloser(goal.box)(x).is_bounded()) continue;
    if (ProofTree proof = Eliminator(search, goal, i, x, normal).run(depth)) return proof;
  }
  return nullptr;
}

}  // namespace lemmata::language
