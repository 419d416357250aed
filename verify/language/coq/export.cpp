#include "lemmata/language/coq/export.hpp"

#include <bit>
#include <set>

#include <fmt/format.h>

#include "lemmata/language/coq/scope.hpp"
#include "lemmata/language/coq/statement.hpp"
#include "lemmata/language/kernel/lowering.hpp"

namespace lemmata::language {
namespace coq {
namespace {

constexpr std::size_t kMostWays = 256;

constexpr std::string_view kPrelude =
#include "language/coq/Prelude.v.inc"
    ;

/// A comparison, or that a number is an integer, with the truth value that it is taken to have.
struct Literal {
  Expression formula;
  bool truth = true;
  bool reversed = false;  ///< Which of the two ways in which an equation is false.

  [[nodiscard]] Op op() const { return formula->op(); }
  [[nodiscard]] Expression difference() const {
    const bool turned = op() == Op::kEqual ? !reversed : !truth;
    return operation(Op::kSub, {formula->args[turned ? 0 : 1], formula->args[turned ? 1 : 0]});
  }
  [[nodiscard]] Sign sign() const {
    if (op() == Op::kEqual) return truth ? Sign::kZero : Sign::kPositive;
    return (op() == Op::kLess) == truth ? Sign::kPositive : Sign::kNonNegative;
  }
  [[nodiscard]] Fact fact() const { return {difference()->value, sign()}; }
  [[nodiscard]] std::string text() const {
    return proposition(difference(), static_cast<SignCondition>(sign()));
  }
};

using Ways = std::vector<std::vector<Literal>>;

Ways both(const Ways& a, const Ways& b) {
  if (a.size() * b.size() > kMostWays) throw NotExportable("its statement has too many cases");
  Ways result;
  for (const auto& first : a) {
    for (const auto& second : b) {
      std::vector<Literal>& way = result.emplace_back(first);
      way.insert(way.end(), second.begin(), second.end());
    }
  }
  return result;
}

/// Proves the theorem as the kernel's goals_of_truth does: each way in which a clause could be
/// false is refuted, and lra does the logic.
class TheoremScript {
 public:
  TheoremScript(Library& library, const Box& box)
      : box_(box), scope_(library, draft_, Box(box.size())) {}

  std::string script(const TheoremText& statement) && {
    for (int i = 0; i < std::ssize(box_); ++i) scope_.say("intro " + variable_name(i));
    scope_.say(fmt::format("change (\n{})", statement.text(&Phrase::plain)));
    for (std::size_t k = 0; k < statement.clauses.size(); ++k) {
      const Clause& clause = statement.clauses[k];
      for (const Phrase& condition : clause.defined) {
        scope_.say("split");
        scope_.block([&](Scope& inner) { prove(inner, condition.plain); });
      }
      if (k + 1 == statement.clauses.size()) {
        prove(scope_, clause.formula.plain);
      } else if (k < statement.ranges.size()) {
        enter_range(clause.formula.plain, statement.ranges[k].first, statement.ranges[k].second);
      } else {
        scope_.say("intro " + scope_.fresh("assumed"));
        assumed_ = both(assumed_, ways(true, clause.formula.plain));
      }
    }
    return std::move(draft_.script);
  }

 private:
  [[nodiscard]] bool is_known_integer(Term term) const {
    return term->op == Op::kVariable ? box_[std::countr_zero(term->uses)].integer
                                     : term->is_integer();
  }

  Ways ways(bool truth, const Expression& formula) {
    const Op op = formula->op();
    if (op == Op::kNot) return ways(!truth, formula->args[0]);
    if (op == fn::kFloor) return Ways(is_known_integer(formula->args[0]->value) && !truth ? 0 : 1);
    if (op == Op::kEqual && !truth) return {{{formula, false, false}}, {{formula, false, true}}};
    if (op != Op::kAnd && op != Op::kOr) return {{{formula, truth}}};
    const bool is_implication = static_cast<bool>(formula->form.value);
    Ways first = ways(truth != is_implication, formula->args[0]);
    const Ways second = ways(truth, formula->args[1]);
    if ((op == Op::kAnd) == truth) return both(first, second);
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }

  void enter_range(const Expression& bound, int i, std::optional<bool> upper) {
    Range range = scope_.box()[i];
    const std::string name = upper ? scope_.fresh("range") : fmt::format("whole{}", i);
    scope_.say("intro " + name);
    scope_.add_bound(name);
    range.integer = box_[i].integer;
    if (upper) {
      const Expression& end = bound->args[*upper ? 1 : 0];
      const Term outer = (range.end(*upper) = box_[i].end(*upper)).at;
      if (const std::string same = settle(scope_, end).proof; !same.empty()) scope_.add_bound(same);
      if (outer && outer != end->value)
        scope_.add_bound(scope_.need({*upper ? outer - end->value : end->value - outer}));
      if (outer != end->value) assumed_ = both(assumed_, ways(true, bound));
    }
    scope_.set_range(i, range);
  }

  /// Adds to the context that the literals are not all true.
  static void refute(Scope& scope, std::vector<Literal> way, std::set<std::string>& refuted) {
    const auto is_absurd = [&scope](const Literal& literal) {
      const Fact fact = literal.fact();
      return is_plain(scope.box(), fact.sign == Sign::kZero
                                       ? Assertion{fact.term, SignCondition::kPositive}
                                       : assertion_of(negation(fact)));
    };
    if (const auto absurd = std::ranges::find_if(way, is_absurd); absurd != way.end())
      way.erase(absurd + 1, way.end());
    std::string text;
    for (const Literal& literal : way) text += literal.text() + " -> ";
    if (way.empty() || !refuted.insert(text).second) return;
    scope.say(fmt::format("assert ({}False)", text));
    scope.block([&way](Scope& inner) {
      Fact last;
      for (const Literal& literal : way) {
        const std::string name = inner.fresh();
        inner.say("intro " + name);
        const std::string same = settle(inner, literal.difference()).proof;
        last = literal.fact();
        const bool is_last = &literal == &way.back();
        if (is_last && last.sign != Sign::kZero) break;
        if (is_last) last.sign = Sign::kNonNegative;
        inner.add_given(inner.state(proposition(written(last.term), assertion_of(last).relation),
                                    fmt::format("clear - {} {}; lra", name, same)),
                        last);
        if (is_last) last.term = negative(last.term);
      }
      inner.need(assertion_of(negation(last)));
      inner.say("lra");
    });
  }

  void prove(Scope& scope, const Expression& formula) {
    std::set<std::string> refuted;
    for (const std::vector<Literal>& way : both(assumed_, ways(false, formula)))
      refute(scope, way, refuted);
    whole_numbers(scope, formula);
    scope.say("logic");
  }

  /// States `integer` of each exponent that comes to a whole number.
  static void whole_numbers(Scope& scope, const Expression& formula) {
    if (formula->op() == fn::kFloor && formula->value->is(1)) {
      scope.state(formula->text, "eexists; exact " + settle(scope, formula->args[0]).proof_term());
    } else if (formula->op() == Op::kOr) {
      for (const Expression& part : formula->args) whole_numbers(scope, part);
    }
  }

  Box box_;
  Draft draft_;
  Scope scope_;
  Ways assumed_ = Ways(1);
};

/// Text that cannot end a comment, or start a comment or a string in one.
std::string commented(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    const std::string pair{safe.empty() ? ' ' : safe.back(), c};
    if (pair == "(*" || pair == "*)") safe += ' ';
    if (c == '"') safe += '\'';
    const bool is_control = static_cast<unsigned char>(c) < ' ';
    safe += c == '"' ? '\'' : (is_control ? ' ' : c);
  }
  return safe;
}

std::string comment_of(const std::vector<std::pair<std::string_view, std::string>>& heading) {
  std::string text;
  for (const auto& [label, value] : heading) {
    if (!value.empty())
      text += fmt::format("{:4}{:11}{}\n", text.empty() ? "(**" : "", std::string(label) + ':',
                          commented(value));
  }
  return text +
         "\n    For Coq with the Interval library. To trust it, read the\n"
         "    first section and the theorem at the end, and run coqc on this file. *)\n\n";
}

std::string source_of(const Problem& problem, const Theorem& theorem, Work work) {
  if (theorem.is_by_induction()) throw NotExportable("its proof is by induction");
  const TheoremText statement = statement_of(problem);
  Evaluator<Term> evaluator(problem);
  const std::optional<Lowered> lowered =
      lower(problem, evaluator, std::vector<Term>(problem.size()));
  if (!lowered) throw NotExportable("its domain is empty");
  Library library(theorem, work);
  const std::string script = TheoremScript(library, lowered->box).script(statement);
  return fmt::format(
      "{}\n(** * The prover's steps *)\n\n{}(** * The claim *)\n\n"
      "Theorem {} :\n{}{}.\nProof.\n{}Qed.\n",
      kPrelude, library.text(), kExportedTheorem, statement.binders, statement.text(&Phrase::shown),
      script);
}

}  // namespace
}  // namespace coq

CoqExport export_to_coq(const Problem& problem, const Theorem& theorem,
                        const std::vector<std::pair<std::string_view, std::string>>& heading,
                        Work work) {
  const TermPool pool(theorem.terms());
  try {
    return {.source = coq::comment_of(heading) + coq::source_of(problem, theorem, work)};
  } catch (const coq::NotExportable& obstacle) {
    return {.obstacle = obstacle.what()};
  } catch (const Unevaluable& obstacle) {
    return {.obstacle = obstacle.what()};
  }
}

}  // namespace lemmata::language
