// The tactic for a range with no end. Far out, log(1 + eˣ) − x is ∞ − ∞ to an enclosure and to a
// limit. With the largest part of the sum taken out it is log(1 + e⁻ˣ), which both can handle.

#include "lemmata/language/tactics/algebra.hpp"
#include "lemmata/language/tactics/planners.hpp"

namespace lemmata::language {
namespace {

constexpr double kFar = 16;  ///< Far enough to tell the largest part, with exp(x²) still a double.

std::vector<Span> far_point(const Box& box, int i, bool upper) {
  std::vector<Span> point;
  for (const Range& range : box) point.push_back(range.is_point() ? range.span() : cut_of(range));
  point[i] = upper ? kFar : -kFar;
  return point;
}

class Tail {
 public:
  Tail(const Box& box, int i, bool upper)
      : normal_(box), far_away_(far_point(box, i, upper)), variable_(i) {}

  /// None if the term has no sum to scale. Horner's form would multiply a large factor by a small
  /// one.
  Term rewritten(Term term) {
    const Polynomial p = scaled(normal_.of(term));
    return changed_ ? monomial_sum(p) : Term();
  }

 private:
  Polynomial scaled(const Polynomial& p) {
    Polynomial sum;
    for (const auto& [monomial, coefficient] : p.parts) {
      Polynomial part(coefficient);
      for (const auto& [atom, exponent] : monomial) part = part * scaled(atom, exponent);
      sum = std::move(sum) + part;
    }
    return sum;
  }

  /// A power of a sum, or its logarithm, in terms of the sum over its largest part.
  Polynomial scaled(Term atom, Exponent exponent) {
    const bool is_log = atom->op == fn::kLog && exponent == kWhole;
    const Polynomial& inside = normal_.of(is_log ? atom->args[0] : atom);
    if (!atom->depends_on(variable_) || inside.parts.size() < 2)
      return Polynomial(1, {{atom, exponent}});
    const Polynomial sum = scaled(inside);
    const Polynomial largest = largest_part(sum);
    const auto& [monomial, sign] = *largest.parts.begin();
    const Term ratio = monomial_sum(sum * Polynomial(sign, product({}, monomial, -1)));
    changed_ |= !monomial.empty();
    if (is_log) {
      return Polynomial(1, {{make(fn::kLog, ratio), kWhole}}) +
             normal_.of(make(fn::kLog, monomial_sum(largest)));
    }
    return Polynomial(1, {{ratio, exponent}}) *
           normal_.of(pow(monomial_sum(largest), Term(Rational(exponent, kWhole))));
  }

  /// The monomial that is largest far away, with the sign that makes it positive there.
  [[nodiscard]] Polynomial largest_part(const Polynomial& sum) const {
    Polynomial largest(1);
    double most = 0;
    for (const auto& part : sum.parts) {
      const Span value = far_away_(monomial_sum(Polynomial(1, part.first)));
      if (!value.defined || value.magnitude() <= most) continue;
      most = value.magnitude();
      largest = Polynomial(value.high < 0 ? -1 : 1, part.first);
    }
    return largest;
  }

  NormalForm normal_;
  Encloser far_away_;
  int variable_;
  bool changed_ = false;
};

}  // namespace

std::vector<Plan> scale_tails(const Goal& goal, const std::vector<Place>& /*hints*/) {
  std::vector<Plan> plans;
  for (const int i : free_variables(goal.wanted.term->uses, goal.box)) {
    const bool upper = !goal.box[i].high.at;
    if (upper == !goal.box[i].low.at) continue;
    const Term scaled = Tail(goal.box, i, upper).rewritten(goal.wanted.term);
    if (!scaled) continue;
    plans.push_back({{rule::Rewrite{scaled}, rule::Enclosure{}}, 0});
    plans.push_back(
        {{rule::Rewrite{scaled}, rule::RiseFromEnd{i, upper, goal.wanted.is_strict()}}});
  }
  return plans;
}

}  // namespace lemmata::language
