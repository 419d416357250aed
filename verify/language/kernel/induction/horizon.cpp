#include "lemmata/language/kernel/induction/horizon.hpp"

namespace lemmata::language {
namespace {

bool is_endless_all(const Expr& expr) {
  return expr.kind == Expr::Kind::kFold && expr.args[1].kind == Expr::Kind::kInfinity;
}

std::optional<int> free_count_of(const Problem& problem) {
  Variables read = 0;
  for (const Expr& assumption : problem.assumptions) read |= assumption.uses;
  for (int i = problem.size() - 1; i >= 0; --i) {
    const Variable& declared = problem.variables[i];
    if (declared.is_integer() && declared.low.at && !declared.high.at && (read & only(i)) == 0)
      return i;
    for (const Expr& argument : declared.args) read |= argument.uses;
    for (const Variable::Bound* end : {&declared.low, &declared.high})
      read |= end->at ? end->at->uses : 0;
  }
  return std::nullopt;
}

void end_at_horizon(Expr& all, int count, int lead) {
  const Excerpt where = all.args[1].where;
  const Expr horizon{
      .kind = Expr::Kind::kVariable, .where = where, .index = count, .uses = only(count)};
  all.args[1] = {.kind = Expr::Kind::kOp,
                 .where = where,
                 .args = {horizon, literal_expr(lead, where)},
                 .op = Op::kAdd,
                 .uses = only(count)};
  all.uses |= only(count);
}

}  // namespace

bool is_endless(const Problem& problem) {
  return std::ranges::any_of(problem.variables, &Variable::is_sequence) ||
         has_part(problem, is_endless_all);
}

Horizon with_horizon(const Problem& problem, int lead) {
  if (!problem.draws.empty()) throw Unevaluable("it has random variables");
  const Expr& subject = problem.subject;
  const std::optional<int> own = is_endless_all(subject) ? std::nullopt : free_count_of(problem);
  Horizon finite{problem, own.value_or(problem.size())};
  if (!own) {
    Variable horizon{.name = "N", .domain = Variable::Domain::kInteger, .where = subject.where};
    while (std::ranges::count(problem.variables, horizon.name, &Variable::name) > 0)
      horizon.name += '0';
    horizon.low = {is_endless_all(subject) ? subject.args[0] : literal_expr(1, subject.where),
                   false};
    finite.problem.variables.push_back(horizon);
  }
  if (is_endless_all(subject)) end_at_horizon(finite.problem.subject, finite.count, 0);
  for (Expr& assumption : finite.problem.assumptions) {
    if (is_endless_all(assumption)) end_at_horizon(assumption, finite.count, lead);
  }
  return finite;
}

}  // namespace lemmata::language
