#include "lemmata/language/claims/search/exact/nearby.hpp"

#include "lemmata/language/claims/search/exact/equalities.hpp"
#include "lemmata/language/claims/search/hypotheses.hpp"

namespace lemmata::language {
namespace {

using Kind = Judgement::Kind;

constexpr auto kRoundings = std::to_array<Rounding>({{1, true},
                                                     {1, false},
                                                     {2, true},
                                                     {Rounding::kFractions, true},
                                                     {3, false},
                                                     {4, true},
                                                     {8, true},
                                                     {8, false},
                                                     {13, false}});

/// Offers the rounded point, and then the same with ridges if that differs.
template <class Take>
bool offer(const Problem& problem, const Assignment<double>& point, Rounding rounding,
           const Take& take) {
  const Assignment<Rational> plain = exact_point(problem, point, rounding);
  if (take(plain)) return true;
  if (std::ranges::none_of(problem.variables, &Variable::is_symmetric)) return false;
  rounding.adds_ridge = true;
  const Assignment<Rational> ridged = exact_point(problem, point, rounding);
  const auto entries = &Value<Rational>::entries;
  return !std::ranges::equal(plain, ridged, {}, entries, entries) && take(ridged);
}

class Neighbours {
 public:
  Neighbours(const Problem& problem, const Assignment<double>& point, Wanted wanted,
             Findings& findings)
      : problem_(problem), point_(point), wanted_(wanted), findings_(findings) {}

  Kind judge() {
    const auto is_inside = [this](const Assignment<Rational>& exact) {
      return (kind_ = findings_.consider(exact)) != Kind::kOutside;
    };
    if (offer(problem_, point_, {}, is_inside) && kind_ != Kind::kUndecided) return kind_;
    // What is undecided at a guess says nothing of the claim.
    const int undecided = findings_.undecided;
    const bool has_equalities = !Hypotheses(problem_).equalities.empty();
    if (!has_equalities && kind_ == Kind::kUndecided) return kind_;
    const bool found = std::ranges::any_of(kRoundings, [&](const Rounding& rounding) {
      kind_ = Kind::kOutside;
      return offer(problem_, point_, rounding, [&](const Assignment<Rational>& exact) {
        return has_equalities ? solve(exact, rounding) : take(exact);
      });
    });
    if (!found && has_equalities && kind_ != Kind::kHolds) snap();
    findings_.undecided = undecided;
    return kind_;
  }

 private:
  template <class Number>
  bool take(const Assignment<Number>& exact) {
    const Kind kind = findings_.consider(exact);
    if (kind != Kind::kOutside) kind_ = kind;
    return kind == Kind::kViolated || kind == Kind::kUndefined ||
           (kind == Kind::kHolds && wanted_ == Wanted::kAnyPoint);
  }

  /// Its equations are too many to solve entry by entry.
  [[nodiscard]] bool has_large_orthogonal() const {
    for (int i = 0; i < problem_.size(); ++i) {
      if (problem_.variables[i].orthogonal && point_[i].rows > 4) return true;
    }
    return false;
  }

  bool solve(const Assignment<Rational>& rounded, const Rounding& rounding) {
    const TermPool pool;
    const Proposals propose = [this](const Assignment<Term>& exact) { return take(exact); };
    try {
      const Assignment<Term> plain = converted<Term>(rounded);
      Assignment<Term> structured = plain;
      const Variables fixed = restore_structure(problem_, point_, rounding, structured);
      return (fixed != 0 && solve_equalities(problem_, structured, fixed, propose)) ||
             (!has_large_orthogonal() && solve_equalities(problem_, plain, 0, propose));
    } catch (const Unevaluable&) {
      return false;
    } catch (const BadInput&) {
      return false;  // A step off the equalities may leave a matrix without its symmetry.
    }
  }

  void snap() {
    const TermPool pool;
    try {
      const auto exact = snapped(problem_, point_, wanted_ == Wanted::kCounterexample);
      // The snapped point is not near, so it clears no suspect.
      if (exact && !take(*exact)) kind_ = Kind::kOutside;
    } catch (const Unevaluable&) {
      kind_ = Kind::kUndecided;
    }
  }

  const Problem& problem_;
  const Assignment<double>& point_;
  Wanted wanted_;
  Findings& findings_;
  Kind kind_ = Kind::kOutside;
};

}  // namespace

Kind judge_nearby(const Problem& problem, const Assignment<double>& point, Wanted wanted,
                  Findings& findings) {
  return Neighbours(problem, point, wanted, findings).judge();
}

void round_witness(const Problem& problem, const Assignment<double>& point, Findings& findings) {
  const auto take = [&](const Assignment<Rational>& exact) { return findings.prefer(exact); };
  // Many claims are homogeneous, and then each array can have 1 for its largest entry.
  Assignment<double> scaled = point;
  for (int i = 0; i < problem.size(); ++i) {
    const Variable& variable = problem.variables[i];
    const double largest = largest_entry(point[i]);
    if (variable.is_scalar() || variable.domain >= Variable::Domain::kStochastic || largest == 0)
      continue;
    for (double& entry : scaled[i].entries) entry /= largest;
  }
  for (const Rounding& rounding : kRoundings) {
    if (offer(problem, scaled, rounding, take) || offer(problem, point, rounding, take)) return;
  }
}

}  // namespace lemmata::language
