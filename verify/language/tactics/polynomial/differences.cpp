// From a goal to a cell of cones.hpp, and from its subdivision to a proof.

#include <bit>

#include "lemmata/language/tactics/bisection.hpp"
#include "lemmata/language/tactics/polynomial/cones.hpp"
#include "lemmata/language/tactics/polynomial/routes.hpp"

namespace lemmata::language {
namespace {

using cones::Cell;
using cones::Subdivision;

class SubdivisionProof {
 public:
  explicit SubdivisionProof(int variables)
      : orthant_(variables, Range{.low = {0, false}}), own_(own_point({orthant_})) {}

  /// For a goal whose wanted term is `times` the target of `part` at the point.
  Tactic through(const Subdivision& part, std::vector<Term> point, Term times = 1) {
    const auto prove = [this, &part](ProofSearch& search, const Goal& goal, int depth) {
      ProofTree& proof = proofs_[&part];
      if (!proof) proof = tactic_of(part, goal)(search, goal, depth);
      return proof;
    };
    return by_lemma(goal_of(part), std::move(point), prove, times);
  }

 private:
  const Goal& goal_of(const Subdivision& part) {
    Goal& goal = goals_[&part];
    if (goal.wanted.term) return goal;
    Polynomial target;
    for (const auto& [powers, coefficient] : part.cell.target) {
      Monomial monomial;
      for (std::size_t i = 0; i < powers.size(); ++i) {
        if (powers[i] > 0) monomial.emplace_back(own_[i], powers[i] * kWhole);
      }
      std::sort(monomial.rbegin(), monomial.rend());
      target.add(monomial, Rational(coefficient));
    }
    goal = {orthant_, {}, {horner_term(target)}};
    for (const cones::LinearFact& fact : part.cell.facts) {
      Term sum = 0;
      for (std::size_t i = 0; i < own_.size(); ++i)
        sum = sum + Term(Rational(fact.weights[i])) * own_[i];
      goal.given.push_back({sum, fact.strict ? Sign::kPositive : Sign::kNonNegative});
    }
    return goal;
  }

  [[nodiscard]] Term difference(const cones::Half& half) const {
    return own_[half.big] - Term(Rational(half.b, half.a)) * own_[half.small];
  }

  Tactic on_part(const Subdivision::Part& part, const std::vector<Term>& point) {
    std::vector<Term> reordered;
    reordered.reserve(point.size());
    for (const int i : part.order) reordered.push_back(point[i]);
    return through(*part.subdivision, reordered);
  }

  Tactic on_half(const Subdivision::Part& part, const cones::Half& half) {
    std::vector<Term> point = own_;
    point[std::min(half.big, half.small)] = difference(half);
    point[std::max(half.big, half.small)] = own_[half.small] / Term(Rational(half.a));
    return on_part(part, point);
  }

  Tactic tactic_of(const Subdivision& node, const Goal& goal) {
    using enum Subdivision::Reason;
    if (node.reason == kCoefficients) return with(rule::Enclosure{}, {});
    if (node.reason == kNoPoint) return known_proof(by_absurdity(goal));
    if (node.reason == kHalf) return on_half(node.parts[0], node.half);
    if (node.reason == kHalves) {
      return with(rule::SignCases{difference(node.half)},
                  {on_half(node.parts[0], node.half), on_half(node.parts[1], node.half.other())});
    }
    Goal face = goal;
    face.box[node.half.big].high = {0, false};
    return by_lemma(face, own_, with(rule::Pin{}, {on_part(node.parts[0], own_)}));
  }

  Box orthant_;
  std::vector<Term> own_;
  std::map<const Subdivision*, Goal> goals_;
  std::map<const Subdivision*, ProofTree> proofs_;
};

/// Measures each variable from an end of its range, and adds a last one, which stands for 1, unless
/// all is homogeneous without it.
class Orthant {
 public:
  Orthant(const Goal& goal, std::vector<int> free) : goal_(goal), free_(std::move(free)) {
    for (const int i : free_) {
      const Range& range = goal.box[i];
      const Term x = variable(i);
      const bool upper = !is_rational(range.low);
      point.push_back(inside(range, upper, x).term);
      old_values_.emplace_back(x, upper ? range.high.at - x : range.low.at + x);
    }
    target_ = measured(goal.wanted.term).value();
    std::vector<Fact> facts = goal.given;
    for (const int i : free_) {
      if (is_rational(goal.box[i].low) && is_rational(goal.box[i].high))
        facts.push_back(inside(goal.box[i], true, variable(i)));
    }
    bool is_homogeneous = parts_by_degree(target_).size() <= 1;
    for (const Fact& fact : facts) {
      const std::optional<Polynomial> p = measured(fact.term);
      if (!p || total_degree(*p) != 1) continue;
      is_homogeneous &= !p->parts.contains({});
      facts_.emplace_back(*p, fact.is_strict());
      if (fact.sign == Sign::kZero) facts_.emplace_back(Polynomial() - *p, false);
    }
    if (!is_homogeneous) point.emplace_back(1);
  }

  static bool is_rational(const End& end) { return end.at && end.at->value; }

  /// The wanted term is `scale` times the cell's target at `point`.
  Cell cell(Rational& scale) const {
    Cell cell{form_of(target_, scale)};
    for (const auto& [p, strict] : facts_) {
      Rational unused;
      cones::LinearFact fact{std::vector<cones::Integer>(point.size()), strict};
      for (const auto& [powers, weight] : form_of(p, unused)) fact.weights[powers.find(1)] = weight;
      cell.facts.push_back(std::move(fact));
    }
    return cell;
  }

  /// The goal's variables at a point of the cell.
  [[nodiscard]] Place place_of(const std::vector<double>& coordinates) const {
    Place place = centre_of(goal_.box);
    const double one = point.size() > free_.size() ? coordinates.back() : 1;
    for (std::size_t k = 0; k < free_.size(); ++k) {
      const Encloser at(std::vector<Span>(place.size(), coordinates[k] / one));
      place[free_[k]] = at(old_values_[k].second).low;
    }
    return place;
  }

  std::vector<Term> point;

 private:
  std::optional<Polynomial> measured(Term term) {
    // A term may be a polynomial only on the goal's box, as sqrt(x^2) is.
    const std::optional<Polynomial> p = polynomial_of(normal_, term);
    return p ? polynomial_of(normal_, replace(horner_term(*p), old_values_)) : std::nullopt;
  }

  /// With whole coefficients that share no factor.
  cones::Form form_of(const Polynomial& p, Rational& scale) const {
    cones::Integer top = 0;
    cones::Integer bottom = 1;
    for (const auto& part : p.parts) {
      top = gcd(top, numerator(part.second));
      bottom = lcm(bottom, denominator(part.second));
    }
    scale = Rational(top == 0 ? 1 : top, bottom);
    const int degree = total_degree(p);
    if (degree > cones::kHighestDegree) throw Unevaluable("a degree is too high");
    cones::Form form;
    for (const auto& [monomial, coefficient] : p.parts) {
      cones::Powers powers;
      for (const int i : free_)
        powers += static_cast<char8_t>(exponent_of(monomial, variable(i)) / kWhole);
      if (point.size() > free_.size())
        powers += static_cast<char8_t>(degree - total_degree(monomial));
      form[powers] = numerator(coefficient / scale);
    }
    return form;
  }

  const Goal& goal_;
  std::vector<int> free_;
  NormalForm normal_{goal_.box};
  std::vector<std::pair<Term, Term>> old_values_;
  Polynomial target_;
  std::vector<std::pair<Polynomial, bool>> facts_;  ///< With whether each is strict.
};

}  // namespace

ProofTree by_differences(ProofSearch& search, const Goal& goal, int depth) {
  std::vector<int> used;
  for (int i = 0; i < std::ssize(goal.box); ++i) {
    if ((goal.uses() & only(i)) == 0) continue;
    used.push_back(i);
    if (Orthant::is_rational(goal.box[i].low) || Orthant::is_rational(goal.box[i].high)) continue;
    return with(rule::Split{i, 0}, {by_differences, by_differences})(search, goal, depth);
  }
  if (used.size() >= kMostVariables) return nullptr;
  const Orthant orthant(goal, used);
  const auto variables = static_cast<int>(orthant.point.size());
  Rational scale;
  const cones::Outcome outcome = cones::subdivide(search, orthant.cell(scale), variables);
  if (!outcome.violation.empty())
    search.report(goal.box, orthant.place_of(outcome.violation), true);
  if (!outcome.subdivision) return nullptr;
  SubdivisionProof proof(variables);
  return proof.through(*outcome.subdivision, orthant.point, Term(scale))(search, goal, depth);
}

}  // namespace lemmata::language
