#include "lemmata/language/kernel/rules/algebra.hpp"

#include "lemmata/language/core/terms/normal_form.hpp"

namespace lemmata::language::rule {

Premises Rewrite::premises(const Goal& goal) const {
  if (!NormalForm(goal.box).is_zero(goal.wanted.term - term)) return std::nullopt;
  std::vector<Goal> all{wanting(goal, {term, goal.wanted.sign})};
  require_defined(all, goal, term);
  return all;
}

Premises Parts::premises(const Goal& goal) const {
  const Sign sign = goal.wanted.sign;
  const Op op = goal.wanted.term->op;
  const auto& [a, b, c] = goal.wanted.term->args;
  if (op == Op::kAdd) {
    return {{wanting(goal, {second_is_strict ? a : b}),
             wanting(goal, {second_is_strict ? b : a, sign})}};
  }
  if (op == Op::kMul) return {{wanting(goal, {a, sign}), wanting(goal, {b, sign})}};
  if (op == Op::kDiv) return {{wanting(goal, {a, sign}), wanting(goal, {b})}};
  if (op == fn::kSqrt || op == Op::kPow) return {{wanting(goal, {a, sign})}};
  return std::nullopt;
}

Premises Powers::premises(const Goal& goal) const {
  if (goal.wanted.term->op != Op::kSub || degree < 1) return std::nullopt;
  const auto& [a, b, c] = goal.wanted.term->args;
  return {{wanting(goal, {pow(a, degree) - pow(b, degree), goal.wanted.sign}), wanting(goal, {a})}};
}

Premises Logarithms::premises(const Goal& goal) const {
  if (goal.wanted.term->op != Op::kSub) return std::nullopt;
  const auto& [a, b, c] = goal.wanted.term->args;
  return {{wanting(goal, {make(fn::kLog, a) - make(fn::kLog, b), goal.wanted.sign}),
           wanting(goal, {a, Sign::kPositive}), wanting(goal, {b, Sign::kPositive})}};
}

}  // namespace lemmata::language::rule
