// multiplier·g = Σ (a product of facts)·(a sum of squares) + Σ (any polynomial)·(an equation).
// The degree rises until the work is spent.

#include <span>

#include "lemmata/language/tactics/polynomial/rounding.hpp"
#include "lemmata/language/tactics/polynomial/routes.hpp"

namespace lemmata::language {
namespace {

constexpr int kMostReductions = 5;
constexpr int kMostExtraDegree = 6;
constexpr std::size_t kMostWeights = 48;
constexpr double kMostRows = 1400;

/// In pairs, so that no partial sum is long for long.
Term balanced_sum(std::span<const Term> terms) {
  if (terms.size() <= 1) return terms.empty() ? 0 : terms[0];
  return balanced_sum(terms.first(terms.size() / 2)) +
         balanced_sum(terms.subspan(terms.size() / 2));
}

class SquaresSearch {
 public:
  SquaresSearch(ProofSearch& search, const Goal& goal)
      : search_(search), goal_(goal), free_(free_variables(goal.uses(), goal.box)) {
    NormalForm normal(goal.box);
    target_ = normal.of(goal.wanted.term);
    is_homogeneous_ = parts_by_degree(target_).size() == 1;
    highest_ = total_degree(target_);
    std::vector<Fact> facts = goal.given;
    for (const int i : free_) {
      for (const bool upper : {false, true})
        facts.push_back(inside(goal.box[i], upper, variable(i)));
    }
    for (int k = 0; k < std::ssize(facts); ++k) {
      const std::optional<Polynomial> p = polynomial_of(normal, facts[k].term);
      if (!p || p->constant()) continue;
      is_homogeneous_ &= parts_by_degree(*p).size() == 1;
      highest_ = std::max(highest_, total_degree(*p));
      if (facts[k].sign == Sign::kZero) {
        equations_.push_back(*p);
        equation_numbers_.push_back(k);
      } else {
        add_factor(facts[k].term, *p);
      }
    }
  }

  /// Null if it finds none.
  Tactic run() {
    const int least = total_degree(target_);
    Polynomial multiplier(1);
    bool denies = false;
    for (int extra = 0; least + extra <= highest_ + kMostExtraDegree; ++extra) {
      const int degree = least + extra;
      if (monomials(degree) > kMostRows) break;
      if (!is_homogeneous_ && degree % 2 != 0) continue;
      if (is_homogeneous_ && total_degree(multiplier) < extra) {
        multiplier = multiplier * positive_form();
        if (multiplier.is_zero()) break;
      }
      if (is_homogeneous_ && total_degree(multiplier) > extra) continue;
      // Where g ≤ 0 is given, its weight acts as a multiplier of g that the program chooses.
      if (!is_homogeneous_ && extra >= 2 && !std::exchange(denies, true))
        add_factor(negative(goal_.wanted.term), Polynomial() - target_);
      if (Tactic tactic = attempt(multiplier, degree))
        return denies ? with(rule::SignCases{goal_.wanted.term}, {by_side_condition, tactic})
                      : tactic;
    }
    return nullptr;
  }

 private:
  /// Adds the fact as a weight, and while there are few, its products with the others.
  void add_factor(Term term, const Polynomial& p) {
    Rational largest = 0;
    for (const auto& part : p.parts) largest = std::max(largest, abs(part.second));
    const Rational unit(
        std::ldexp(1.0, -std::clamp(std::ilogb(largest.convert_to<double>()), -900, 900)));
    const std::size_t before = weights_.size();
    for (std::size_t k = 0; k < before && (k == 0 || weights_.size() < kMostWeights); ++k) {
      const GramBlock& old = weights_[k];
      if (k > 0 &&
          total_degree(old.expanded) + total_degree(p) > total_degree(target_) + kMostExtraDegree)
        continue;
      weights_.push_back({old.weight * (Term(unit) * term), old.expanded * (Polynomial(unit) * p)});
    }
  }

  /// Σx or Σx², or 0 if that is not positive on the box.
  [[nodiscard]] Polynomial positive_form() const {
    const auto is_non_negative = [this](int i) { return goal_.box[i].span().low >= 0; };
    const bool is_linear = std::ranges::all_of(free_, is_non_negative);
    Polynomial sum;
    for (const int i : free_) sum.add({{variable(i), is_linear ? kWhole : 2 * kWhole}}, 1);
    return Encloser(goal_.box).is_positive(horner_term(sum)) ? sum : Polynomial();
  }

  [[nodiscard]] double monomials(int degree) const {
    double count = 1;
    for (int k = 1; k < std::ssize(free_) + (is_homogeneous_ ? 0 : 1); ++k)
      count *= 1.0 * (degree + k) / k;
    return count;
  }

  /// The monomials for squares of this degree that no equation reduces.
  [[nodiscard]] std::vector<Polynomial> basis(int degree) const {
    if (degree < 0 || (is_homogeneous_ && degree % 2 != 0)) return {};
    std::vector<Monomial> all{{}};
    for (const int i : free_) {
      for (std::size_t k = 0; k < all.size(); ++k) {
        if (total_degree(all[k]) < degree / 2)
          all.push_back(product(all[k], {{variable(i), kWhole}}));
      }
    }
    std::vector<Polynomial> kept;
    for (const Monomial& monomial : all) {
      if (is_homogeneous_ && total_degree(monomial) < degree / 2) continue;
      const Polynomial p(1, monomial);
      if (divided(p, equations_).remainder.parts.contains(monomial)) kept.push_back(p);
    }
    return kept;
  }

  Tactic attempt(const Polynomial& multiplier, int degree) {
    const Polynomial whole = multiplier * target_;
    std::optional<std::vector<GramBlock>> blocks = weights_;
    for (GramBlock& block : *blocks) block.basis = basis(degree - total_degree(block.expanded));
    for (int round = 0; round <= kMostReductions && blocks; ++round) {
      for (const GramBlock& block : *blocks) {
        const auto size = std::ssize(block.basis);
        search_.spend(size * size * std::ssize(block.expanded.parts) *
                      (round == 0 && equations_.empty() ? 60 : 400));
      }
      const GramSystem system(whole, std::move(*blocks), equations_);
      if (system.scale() == 0) return proof_of(multiplier, {}, {});
      if (!system.is_solvable()) return nullptr;
      const semidefinite::Program program = system.program();
      const Work step = semidefinite::work_of_a_step(program) / kWorkOfAnOperation;
      const semidefinite::Solution solution = solve(program, [&] { search_.spend(step); });
      if (solution.status == semidefinite::Solution::Status::kInfeasible) {
        report_moments(system, solution.y);
        return nullptr;
      }
      if (solution.status == semidefinite::Solution::Status::kInterior) {
        if (const auto squares = exact_squares(system, solution.x))
          return proof_of(multiplier, system.blocks(), *squares);
      }
      blocks = on_their_face(system.blocks(), solution.x);
    }
    return nullptr;
  }

  /// A dual solution is like a measure on points where the goal fails.
  void report_moments(const GramSystem& system, const Vector<double>& y) const {
    const double mass = system.moment(y, {});
    if (!(mass > 0)) return;
    Place place = centre_of(goal_.box);
    for (const int i : free_) place[i] = system.moment(y, {{variable(i), kWhole}}) / mass;
    search_.report(goal_.box, place, true);
  }

  [[nodiscard]] Tactic proof_of(const Polynomial& multiplier, const std::vector<GramBlock>& blocks,
                                const std::vector<WeightedSquares>& squares) const {
    const Term below = horner_term(multiplier);
    Polynomial rest = multiplier * target_;
    std::vector<Term> parts;
    for (std::size_t k = 0; k < blocks.size(); ++k) {
      std::vector<Term> terms;
      Polynomial sum;
      for (const auto& [times, base] : squares[k]) {
        terms.push_back(Term(times) * pow(horner_term(base), 2));
        if (!equations_.empty()) sum = std::move(sum) + Polynomial(times) * base * base;
      }
      parts.push_back(blocks[k].weight * balanced_sum(terms));
      rest = std::move(rest) - blocks[k].expanded * sum;
    }
    const Tactic each = by_summands(parts);
    const Term sum = balanced_sum(parts);
    Tactic tactic = multiplier.constant() ? each : with(rule::Parts{}, {each});
    tactic = with(rule::Rewrite{sum / below}, {tactic});
    const std::vector<Polynomial> quotients = divided(rest, equations_).quotients;
    for (std::size_t k = 0; k < quotients.size(); ++k) {
      if (quotients[k].is_zero()) continue;
      tactic =
          with(rule::Multiplier{equation_numbers_[k], horner_term(quotients[k]) / below}, {tactic});
    }
    return tactic;
  }

  /// For a sum of these parts, each a product of facts and a sum of squares.
  static Tactic by_summands(const std::vector<Term>& parts) {
    return [parts](ProofSearch& search, const Goal& goal, int depth) {
      const Term g = goal.wanted.term;
      if (g->op != Op::kAdd || std::ranges::count(parts, g) > 0)
        return by_side_condition(search, goal, depth);
      const Tactic again = by_summands(parts);
      return with(rule::Parts{}, {again, again})(search, goal, depth);
    };
  }

  ProofSearch& search_;
  const Goal& goal_;
  std::vector<int> free_;
  Polynomial target_;
  bool is_homogeneous_ = false;
  int highest_ = 0;  ///< The degree of the target, or of a fact if that is higher.
  std::vector<GramBlock> weights_{{1, Polynomial(1)}};  ///< With no bases yet.
  std::vector<Polynomial> equations_;
  std::vector<int> equation_numbers_;
};

}  // namespace

ProofTree by_squares(ProofSearch& search, const Goal& goal, int depth) {
  if (free_variables(goal.uses(), goal.box).empty()) return nullptr;
  const Tactic tactic = SquaresSearch(search, goal).run();
  return tactic ? tactic(search, goal, depth) : nullptr;
}

}  // namespace lemmata::language
