#include "lemmata/language/claims/induction_outline.hpp"

#include <bit>

#include <fmt/format.h>

namespace lemmata::language {
namespace {

/// Writes terms with the claim's own names, and with short ones for the running folds.
class OutlineWriter {
 public:
  OutlineWriter(const Induction& induction, const InductionPlan& plan)
      : induction_(induction), problem_(induction.problem()), plan_(plan) {
    names_[induction.counter()] = new_name("kmti");
  }

  std::string outline() && {
    if (plan_.invariant->is(1)) return "";
    const Term k = induction_.counter();
    std::vector<std::string> definitions;
    for (const Term value : plan_.running) {
      const std::optional<Indexed> fold = as_indexed(value);
      if (!fold || fold->kind != Indexed::Kind::kFold) continue;
      const std::string meaning = text(value);
      names_[value] = new_name(fold->op == Op::kAdd ? "SUVW" : "PQMA");
      definitions.push_back(fmt::format("{} = {}", names_[value], meaning));
    }
    std::string all = fmt::format("It is by induction on {} from {} to {}", text(k),
                                  text(induction_.algebra().tidy(plan_.start())),
                                  problem_.variables[plan_.count].name);
    if (plan_.by_cases > 0) all += ", with the earlier cases checked one by one";
    all += fmt::format(". The hypothesis is {}", text(plan_.invariant));
    if (!definitions.empty()) all += fmt::format(", where {}", fmt::join(definitions, ", "));
    const std::vector<std::string> steps = recurrences();
    return steps.empty() ? all + '.'
                         : fmt::format("{}. The step uses {}.", all, fmt::join(steps, ", and "));
  }

 private:
  static constexpr int kMostParts = 600;

  std::vector<std::string> recurrences() {
    const Term k = induction_.counter();
    const IndexAlgebra& algebra = induction_.algebra();
    Unfolding unfolding(problem_, algebra, induction_.box(), k, plan_.running);
    std::vector<std::string> steps;
    for (const Term value : plan_.running) {
      const Term next = algebra.at(value, k, k + 1);
      const std::optional<Indexed> indexed = as_indexed(next);
      if (!indexed || std::ranges::count(plan_.running, next) > 0) continue;
      if (names_.contains(value)) names_[next] = names_[value] + '\'';
      steps.push_back(fmt::format("{} = {}", text(next), text(unfolding.recurrence(*indexed))));
    }
    return steps;
  }

  std::string new_name(std::string_view letters) {
    const auto is_free = [this](const std::string& name) {
      return std::ranges::count(problem_.variables, name, &Variable::name) == 0 &&
             std::ranges::count(problem_.definitions, name, &Definition::name) == 0 &&
             std::ranges::none_of(names_, [&name](const auto& one) { return one.second == name; });
    };
    for (std::size_t i = 0;; ++i) {
      std::string name(1, letters[i % letters.size()]);
      if (i >= letters.size()) name += std::to_string(i / letters.size());
      if (is_free(name)) return name;
    }
  }

  /// How tightly its outermost operation binds.
  static int binding_of(Term term) {
    if (term->value) return to_text(term).find_first_of("-/") == std::string::npos ? 8 : 5;
    if (term->op == Op::kOr) return term->args[0]->op == Op::kNot ? 0 : 1;
    if (term->op == Op::kAnd) return 2;
    if (term->op == Op::kNot) return 3;
    if (term->op >= Op::kLess && term->op <= Op::kEqual) return 4;
    if (term->op == Op::kAdd || term->op == Op::kSub || term->op == Op::kNeg) return 5;
    if (term->op == Op::kMul || term->op == Op::kDiv) return 6;
    return term->op == Op::kPow ? 7 : 8;
  }

  /// In brackets if it binds less tightly than `least`.
  std::string text(Term term, int least = 0) {
    if (const auto named = names_.find(term); named != names_.end()) return named->second;
    if (++parts_ > kMostParts) return "...";
    if (const std::optional<Indexed> indexed = as_indexed(term)) return indexed_text(*indexed);
    if (term->op == Op::kVariable) return problem_.variables.at(std::countr_zero(term->uses)).name;
    const std::string bare = arity(term->op) == 0 ? to_text(term) : operation_text(term);
    return binding_of(term) < least ? '(' + bare + ')' : bare;
  }

  std::string operation_text(Term term) {
    auto [a, b, c] = term->args;
    const Op op = term->op;
    const int binding = binding_of(term);
    if (op == Op::kNeg) return '-' + text(a, binding + 1);
    if (op == Op::kNot) return "not " + text(a, binding);
    if (op == Op::kOr && a->op == Op::kNot)
      return fmt::format("{} => {}", text(a->args[0], 2), text(b, 2));
    if (binding == 8) {
      std::string list = text(a);
      for (const Term more : {b, c}) list += more ? ", " + text(more) : "";
      return fmt::format("{}({})", spelling(op), list);
    }
    if ((op == Op::kAdd && a->value) || (op == Op::kMul && b->value)) std::swap(a, b);
    if (op == Op::kAdd && b->value && *b->value < 0) return text(a, binding) + " - " + text(-b);
    const bool groups = op == Op::kAdd || op == Op::kMul || op == Op::kAnd;
    const std::string left = text(a, op == Op::kPow ? 8 : binding);
    return fmt::format("{0}{1}{2}{1}{3}", left, binding < 6 ? " " : "", spelling(op),
                       text(b, groups ? binding : binding + 1));
  }

  std::string indexed_text(const Indexed& indexed) {
    if (indexed.kind != Indexed::Kind::kFold) {
      return fmt::format("{}[{}]",
                         indexed.kind == Indexed::Kind::kEntry
                             ? problem_.variables[indexed.source].name
                             : problem_.definitions[indexed.source].name,
                         text(indexed.index));
    }
    if (indexed.op != Op::kMin && indexed.op != Op::kMax &&
        induction_.algebra().distance(indexed.index, indexed.from) == -1) {
      return indexed.op == Op::kAdd ? "0" : "1";
    }
    if (!names_.contains(indexed.counter)) names_.emplace(indexed.counter, new_name("jils"));
    const std::map<Op, std::string_view> words{{Op::kAdd, "sum"},
                                               {Op::kMul, "prod"},
                                               {Op::kAnd, "all"},
                                               {Op::kMin, "min"},
                                               {Op::kMax, "max"}};
    const std::string range = text(indexed.from) + ".." + text(indexed.index);
    return fmt::format("{}({} = {}, {})", words.at(indexed.op), text(indexed.counter), range,
                       text(indexed.body));
  }

  const Induction& induction_;
  const Problem& problem_;
  const InductionPlan& plan_;
  std::map<Term, std::string> names_;
  int parts_ = 0;
};

}  // namespace

std::string outline_of(const Induction& induction, const InductionPlan& plan) {
  return OutlineWriter(induction, plan).outline();
}

}  // namespace lemmata::language
