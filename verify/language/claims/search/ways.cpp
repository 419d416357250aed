#include "lemmata/language/claims/search/ways.hpp"

#include "lemmata/language/claims/reach.hpp"
#include "lemmata/language/claims/search/conditions.hpp"
#include "lemmata/language/claims/search/hypotheses.hpp"

namespace lemmata::language {
namespace {

constexpr std::size_t kMostWays = 16;
constexpr int kMostVisits = 2000;        ///< Definitions can double a condition at each level.
constexpr double kThinTolerance = 1e-3;  ///< A size that is at most this is also tried at 0.

/// Something that is true at a counterexample.
struct Requirement {
  enum class Origin { kHypothesis, kPremise, kConclusion };

  Expr condition;
  Origin origin;
};

using Origin = Requirement::Origin;
using Requirements = std::vector<Requirement>;

class WayFinder {
 public:
  explicit WayFinder(const Problem& problem) : problem_(problem), reals_(real_variables(problem)) {}

  Ways find() {
    std::vector<Requirements> all{{}};
    for (const Expr& assumption : problem_.assumptions)
      all = both(all, alternatives(assumption, true, true), assumption, true, true);
    const Expr& subject = problem_.subject;
    all = both(all, alternatives(subject, false, false), subject, false, false);
    for (Requirements& requirements : all) add_part(std::move(requirements));
    for (const Way& way : std::vector(ways_.all)) {
      if (way.role == Way::Role::kPart) add_thin_sets(way.problem);
    }
    for (Way& way : ways_.all) {
      declare_orthogonal(way.problem);
      way.is_whole = are_alike(way.problem.subject, subject) &&
                     std::ranges::equal(way.problem.assumptions, problem_.assumptions, are_alike);
    }
    return std::move(ways_);
  }

 private:
  [[nodiscard]] bool is_equation(const Expr& condition) const {
    return applies(condition, Op::kEqual) && (condition.uses & reals_) != 0;
  }

  [[nodiscard]] bool has_equation(const std::vector<Requirements>& all) const {
    return std::ranges::any_of(all, [this](const Requirements& requirements) {
      return std::ranges::any_of(requirements, [this](const Requirement& one) {
        return is_equation(one.condition) || !equations_in(problem_, one.condition).empty();
      });
    });
  }

  static Requirement as_it_is(const Expr& expr, bool truth, bool is_assumed) {
    const Origin in_statement = truth ? Origin::kPremise : Origin::kConclusion;
    return {truth ? expr : opposite_of(expr), is_assumed ? Origin::kHypothesis : in_statement};
  }

  /// Each of `first` with each of `second`, which are the alternatives of `expr`.
  std::vector<Requirements> both(const std::vector<Requirements>& first,
                                 std::vector<Requirements> second, const Expr& expr, bool truth,
                                 bool is_assumed) {
    if (first.size() * second.size() > kMostWays) {
      ways_.hides_equalities |= has_equation(second);
      second = {{as_it_is(expr, truth, is_assumed)}};
    }
    std::vector<Requirements> all;
    for (const Requirements& one : first) {
      for (const Requirements& other : second) {
        all.push_back(one);
        all.back().insert(all.back().end(), other.begin(), other.end());
      }
    }
    return all;
  }

  /// The disjunctive form of `typed` having this truth value.
  std::vector<Requirements> alternatives(const Expr& typed, bool truth, bool is_assumed) {
    const Expr& expr = unfolded(problem_, typed);
    const bool is_open = ++visits_ <= kMostVisits;
    ways_.hides_equalities |= !is_open;
    if (is_open && applies(expr, Op::kNot)) return alternatives(expr.args[0], !truth, is_assumed);
    if (!is_open || (!applies(expr, Op::kAnd) && !applies(expr, Op::kOr)))
      return {{as_it_is(expr, truth, is_assumed)}};
    std::vector<Requirements> first = alternatives(expr.args[0], truth, is_assumed);
    const std::vector<Requirements> second = alternatives(expr.args[1], truth, is_assumed);
    if ((expr.op == Op::kAnd) == truth) return both(first, second, expr.args[1], truth, is_assumed);
    first.insert(first.end(), second.begin(), second.end());
    // One margin serves for several conclusions, and integers meet a condition by chance.
    const bool is_plain = std::ranges::all_of(first, [](const Requirements& requirements) {
      return requirements.size() == 1 && requirements[0].origin == Origin::kConclusion;
    });
    const bool is_needless = (is_plain && !has_equation(first)) || (expr.uses & reals_) == 0;
    if (!is_needless && first.size() <= kMostWays) return first;
    ways_.hides_equalities |= !is_needless && has_equation(first);
    return {{as_it_is(expr, truth, is_assumed)}};
  }

  /// Writes each equality as a == b. That of a conclusion becomes a premise.
  [[nodiscard]] Requirements with_equations(const Requirements& requirements) const {
    Requirements result;
    for (const auto& [condition, origin] : requirements) {
      std::vector<Expr> equations = equations_in(problem_, condition);
      for (auto earlier = result.begin(); earlier != result.end() && equations.empty(); ++earlier) {
        if (std::optional<Expr> equation = equation_between(earlier->condition, condition)) {
          equations.push_back(std::move(*equation));
          result.erase(earlier);
          break;
        }
      }
      if (equations.empty()) result.push_back({condition, origin});
      for (Expr& equation : equations)
        result.push_back({std::move(equation), std::min(origin, Origin::kPremise)});
    }
    return result;
  }

  void add(const Requirements& requirements, Way::Role role) {
    Way way{problem_, role};
    way.problem.assumptions.clear();
    std::optional<Expr> subject;
    for (const auto& [condition, origin] : requirements) {
      if (origin != Origin::kConclusion) {
        way.problem.assumptions.push_back(condition);
      } else if (subject) {
        subject = combined(Op::kOr, {std::move(*subject), opposite_of(condition)});
      } else {
        subject = opposite_of(condition);
      }
    }
    way.problem.subject = subject ? std::move(*subject) : falsehood_at(problem_.subject.where);
    ways_.all.push_back(std::move(way));
  }

  /// A statement such as a != b has no conclusion but its last premise.
  void add_part(Requirements requirements) {
    const Requirements solved = with_equations(requirements);
    if (std::ranges::count(solved, Origin::kConclusion, &Requirement::origin) > 0)
      return add(solved, Way::Role::kPart);
    Requirement last{std::move(requirements.back().condition), Origin::kConclusion};
    requirements.pop_back();
    requirements = with_equations(requirements);
    requirements.push_back(std::move(last));
    add(requirements, Way::Role::kPart);
    if (is_equation(solved.back().condition)) add(solved, Way::Role::kThin);
  }

  /// Where a small tolerance is not used, and where an `if` takes the branch of an equality.
  void add_thin_sets(const Problem& part) {
    Problem exact = part;
    exact.assumptions.clear();
    for (const Expr& assumption : part.assumptions) {
      std::vector<Expr> equations = equations_in(problem_, assumption, kThinTolerance);
      if (equations.empty()) equations.push_back(assumption);
      exact.assumptions.insert(exact.assumptions.end(), equations.begin(), equations.end());
    }
    if (!std::ranges::equal(exact.assumptions, part.assumptions, are_alike))
      ways_.all.push_back({exact, Way::Role::kThin});
    add_branches(exact, exact.subject);
  }

  /// `expr` is a part of the subject of `part`, which is left as it was.
  void add_branches(Problem& part, Expr& expr) {
    // A condition under a counter has no meaning outside it.
    if (expr.kind == Expr::Kind::kFold || expr.kind == Expr::Kind::kTabulate) return;
    for (Expr& argument : expr.args) add_branches(part, argument);
    if (!applies(expr, Op::kIf)) return;
    const Expr choice = expr;
    for (const bool truth : {true, false}) {
      for (const Requirements& requirements : alternatives(choice.args[0], truth, true)) {
        if (!has_equation({requirements}) || ways_.all.size() >= 2 * kMostWays) continue;
        expr = choice.args[truth ? 1 : 2];
        Problem& branch = ways_.all.emplace_back(Way{part, Way::Role::kThin}).problem;
        for (const Requirement& one : with_equations(requirements))
          branch.assumptions.push_back(one.condition);
      }
    }
    expr = choice;
  }

  /// A square matrix that is assumed orthogonal gets that domain, whose equations come first.
  static void declare_orthogonal(Problem& problem) {
    for (auto one = problem.assumptions.begin(); one != problem.assumptions.end(); ++one) {
      const std::optional<int> index = orthogonal_in(*one);
      if (!index) continue;
      Variable& variable = problem.variables[*index];
      const auto leaves_room = [&](const Variable::Bound& end, int sign) {
        const double reach = sign * fixed_end(problem, end, sign).value_or(0);
        return end.open ? reach > 1 : reach >= 1;
      };
      if (variable.domain != Variable::Domain::kMatrix || variable.orthogonal ||
          !are_alike(variable.args.front(), variable.args.back()) ||
          !leaves_room(variable.low, -1) || !leaves_room(variable.high, 1)) {
        continue;
      }
      variable.orthogonal = true;
      std::rotate(problem.assumptions.begin(), one, one + 1);
    }
  }

  const Problem& problem_;
  Variables reals_;
  Ways ways_;
  int visits_ = 0;
};

}  // namespace

Ways ways_to_be_false(const Problem& problem) { return WayFinder(problem).find(); }

}  // namespace lemmata::language
