#include "lemmata/language/claims/search/equalities.hpp"

#include <Eigen/Core>

#include "lemmata/engine/search/shrink.hpp"
#include "lemmata/language/claims/search/generate.hpp"
#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/language/tactics/roots.hpp"

namespace lemmata::language {
namespace {

using Domain = Variable::Domain;

constexpr PerEffort<int> kCases = budget(3000);
constexpr std::int64_t kStepsPerCase = 4000;
constexpr std::size_t kClimbers = 4;
constexpr int kNewtonSteps = 30;

/// One number of a point.
struct Slot {
  int variable;
  int entry;

  bool operator==(const Slot&) const = default;
};

struct Candidate {
  Tape tape;
  double margin = kInfinity;  ///< Infinite outside the hypotheses.
  Assignment<double> point;
  std::vector<Slot> moved;
};

/// The hypotheses, taken apart at each 'and'.
struct Hypotheses {
  std::vector<const Expr*> equalities;
  std::vector<const Expr*> others;

  void add(const Expr& expr) {
    if (expr.kind == Expr::Kind::kOp && expr.op == Op::kAnd) {
      for (const Expr& part : expr.args) add(part);
    } else {
      (expr.kind == Expr::Kind::kOp && expr.op == Op::kEqual ? equalities : others)
          .push_back(&expr);
    }
  }
};

template <class S>
void set(const Problem& problem, Assignment<S>& point, Slot slot, const S& x) {
  Value<S>& value = point[slot.variable];
  value.entries[slot.entry] = x;
  if (problem.variables[slot.variable].is_symmetric())
    value(slot.entry % value.cols, slot.entry / value.cols) = x;
}

template <class S>
S gap(Evaluator<S>& evaluator, const Expr& equality) {
  return evaluator.scalar(equality.args[0]) - evaluator.scalar(equality.args[1]);
}

/// Generates points, and moves them onto the equalities in double precision.
class Projector {
 public:
  Projector(const Problem& problem, const Hypotheses& hypotheses, int cases)
      : problem_(problem), hypotheses_(hypotheses), evaluator_(problem) {
    evaluator_.most_steps = 2 * kStepsPerCase * cases;
  }

  Candidate attempt(Choices choices) {
    Candidate found;
    try {
      std::optional<Assignment<double>> point;
      if (evaluator_.steps < evaluator_.most_steps) point = generate(problem_, evaluator_, choices);
      if (point) found.point = std::move(*point);
      if (point && choose_slots(found, choices) && project(found)) found.margin = margin(found);
    } catch (const Unevaluable&) {
      // It is no candidate.
    } catch (const BadInput&) {
      // An equality of matrices ends here. A real mistake is met by the main search.
    }
    found.tape = choices.tape();
    return found;
  }

 private:
  bool choose_slots(Candidate& found, Choices& choices) const {
    for (const Expr* equality : hypotheses_.equalities) {
      std::vector<Slot> slots;
      for (int i = 0; i < problem_.size(); ++i) {
        const Domain domain = problem_.variables[i].domain;
        if ((equality->uses & only(i)) == 0 || domain == Domain::kInteger || domain > Domain::kPd)
          continue;
        for (int k = 0; k < found.point[i].size(); ++k) slots.push_back({i, k});
      }
      for (const Slot taken : found.moved) std::erase(slots, taken);
      if (slots.empty()) return false;
      found.moved.push_back(slots[choices.integer(0, static_cast<int>(slots.size()) - 1)]);
    }
    return true;
  }

  /// With one equality, the second unknown is a dummy that is already at its root.
  Eigen::Vector2d gaps(Candidate& found, const Eigen::Vector2d& x) {
    Eigen::Vector2d result = x;
    for (int k = 0; k < std::ssize(found.moved); ++k) {
      const Slot slot = found.moved[k];
      set(problem_, found.point, slot, x(k));
      evaluator_.bind(slot.variable, found.point[slot.variable]);
    }
    for (int k = 0; k < std::ssize(found.moved); ++k)
      result(k) = gap(evaluator_, *hypotheses_.equalities[k]);
    return result;
  }

  bool project(Candidate& found) {
    Eigen::Vector2d x(0, 0);
    for (int k = 0; k < std::ssize(found.moved); ++k)
      x(k) = found.point[found.moved[k].variable].entries[found.moved[k].entry];
    for (int step = 0; step < kNewtonSteps && x.allFinite(); ++step) {
      const double h = 1e-7 * (1e-3 + x.norm());
      const Eigen::Vector2d here = gaps(found, x);
      const Eigen::Vector2d a = (gaps(found, x + Eigen::Vector2d(h, 0)) - here) / h;
      const Eigen::Vector2d b = (gaps(found, x + Eigen::Vector2d(0, h)) - here) / h;
      const Eigen::Vector2d move =
          Eigen::Vector2d(here(0) * b(1) - here(1) * b(0), a(0) * here(1) - a(1) * here(0)) /
          (a(0) * b(1) - a(1) * b(0));
      x -= move;
      if (move.norm() < 1e-5 * h) return gaps(found, x).allFinite();
    }
    return false;
  }

  bool is_in_domain(const Variable& variable, const Value<double>& value) {
    if (variable.domain == Domain::kPsd || variable.domain == Domain::kPd)
      return Scalars<double>::eigenvalues(value).value().front() >= 0;
    return std::ranges::all_of(value.entries,
                               [&](double x) { return evaluator_.within(variable, x) > 0; });
  }

  double margin(const Candidate& found) {
    for (int i = 0; i < problem_.size(); ++i) {
      if (!is_in_domain(problem_.variables[i], found.point[i])) return kInfinity;
    }
    for (const Expr* other : hypotheses_.others) {
      if (!(evaluator_.scalar(*other) > 0)) return kInfinity;
    }
    const double result = evaluator_.scalar(problem_.subject);
    return std::isnan(result) ? -1 : result;
  }

  const Problem& problem_;
  const Hypotheses& hypotheses_;
  Evaluator<double> evaluator_;
};

/// Exact values of the unknowns, which are variables 0 and 1, at which all the gaps may be 0.
std::vector<std::vector<Term>> solutions(const std::vector<Term>& gaps) {
  std::vector<std::vector<Term>> found;
  if (gaps.size() == 1) {
    for (const Term root : roots_of(gaps[0], 0)) found.push_back({root});
    return found;
  }
  // Of two equalities one must be linear in an unknown, which is then eliminated.
  for (const int which : {0, 1, 2, 3}) {
    const int i = which % 2;
    const Term linear = gaps[which / 2];
    const Term at_zero = replace(linear, {{variable(i), 0}});
    const Term value = at_zero / (at_zero - replace(linear, {{variable(i), 1}}));
    for (const Term root : roots_of(replace(gaps[1 - which / 2], {{variable(i), value}}), 1 - i)) {
      std::vector<Term>& solution = found.emplace_back(2, root);
      solution[i] = replace(value, {{variable(1 - i), root}});
    }
  }
  return found;
}

/// Puts to `findings` the exact points near the candidate whose other numbers have these digits.
void confirm(const Problem& problem, const Hypotheses& hypotheses, const Candidate& candidate,
             int digits, Findings& findings) {
  const TermPool pool;
  Assignment<Term> point;
  for (const Value<double>& value : candidate.point) {
    const Domain domain = problem.variables[point.size()].domain;
    const bool is_fixed = domain == Domain::kInteger || domain > Domain::kPd;
    point.push_back(
        value.map([&](double x) { return Term(is_fixed ? Rational(x) : rounded(x, digits)); }));
  }
  for (int k = 0; k < std::ssize(candidate.moved); ++k)
    set(problem, point, candidate.moved[k], variable(k));
  try {
    Evaluator<Term> evaluator(problem);
    for (int i = 0; i < problem.size(); ++i) evaluator.bind(i, point[i]);
    std::vector<Term> gaps;
    gaps.reserve(hypotheses.equalities.size());
    for (const Expr* equality : hypotheses.equalities) gaps.push_back(gap(evaluator, *equality));
    for (const std::vector<Term>& solution : solutions(gaps)) {
      if (!std::ranges::all_of(solution, [](Term x) { return x->is_closed() && x->span.defined; }))
        continue;
      for (std::size_t k = 0; k < solution.size(); ++k)
        set(problem, point, candidate.moved[k], solution[k]);
      const int undecided = findings.undecided;
      findings.consider(point);
      findings.undecided = undecided;
    }
  } catch (const Unevaluable&) {
    // There is no closed form to be had.
  }
}

}  // namespace

void hunt_on_equalities(const Problem& problem, const Context& context, Findings& findings) {
  Hypotheses hypotheses;
  for (const Expr& assumption : problem.assumptions) hypotheses.add(assumption);
  if (hypotheses.equalities.empty() || hypotheses.equalities.size() > 2) return;
  const int cases = kCases.at(context.effort);
  Stream stream = context.stream.fork("equalities");

  std::vector<Candidate> worst;
  Projector sampler(problem, hypotheses, cases);
  for (int i = 0; i < cases; ++i) {
    Candidate next = sampler.attempt(Choices([&stream] { return stream.word(); }));
    if (next.margin == kInfinity) continue;
    ++findings.cases.fast;
    const auto place = std::ranges::upper_bound(worst, next.margin, {}, &Candidate::margin);
    worst.insert(place, std::move(next));
    if (worst.size() > kClimbers) worst.pop_back();
  }
  for (Candidate& best : worst) {
    Projector climber(problem, hypotheses, cases / 2);
    for (int i = 0; i < cases / 2 && best.margin > -1e-2; ++i) {
      Candidate next = climber.attempt(Choices::replaying(mutate(best.tape, stream)));
      if (next.margin < best.margin) best = std::move(next);
    }
    for (const int digits : {1, 2, 3, 5, 9, 17}) {
      if (findings.is_violated() || (findings.met_hypotheses && best.margin > 0)) break;
      confirm(problem, hypotheses, best, digits, findings);
    }
  }
}

}  // namespace lemmata::language
