#include "lemmata/language/tactics/polynomial/forms.hpp"

#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/tactics/probe.hpp"

namespace lemmata::language {

Term horner_term(const Polynomial& p) { return NormalForm({}).term_of(p); }

bool is_proper(const Monomial& monomial) {
  return std::ranges::all_of(monomial, [](const auto& factor) { return factor.second > 0; });
}

bool is_in_variables(const Polynomial& p) {
  return std::ranges::all_of(p.parts, [](const auto& part) {
    return std::ranges::all_of(part.first, [](const auto& factor) {
      return factor.first->op == Op::kVariable && factor.second > 0 && factor.second % kWhole == 0;
    });
  });
}

bool has_roots(const Polynomial& p) {
  return std::ranges::any_of(p.parts, [](const auto& part) {
    return std::ranges::any_of(part.first, [](const auto& f) { return f.second % kWhole != 0; });
  });
}

int total_degree(const Monomial& monomial) {
  Exponent sum = 0;
  for (const auto& factor : monomial) sum += factor.second;
  return static_cast<int>(sum / kWhole);
}

int total_degree(const Polynomial& p) {
  int most = 0;
  for (const auto& part : p.parts) most = std::max(most, total_degree(part.first));
  return most;
}

std::map<int, Polynomial> parts_by_degree(const Polynomial& p) {
  std::map<int, Polynomial> parts;
  for (const auto& [monomial, coefficient] : p.parts)
    parts[total_degree(monomial)].add(monomial, coefficient);
  return parts;
}

std::optional<Polynomial> polynomial_of(NormalForm& normal, Term term) {
  if (!is_algebraic(term)) return std::nullopt;
  const Polynomial& p = normal.of(term);
  return is_in_variables(p) ? std::optional(p) : std::nullopt;
}

bool is_algebraic(Term term) {
  return std::ranges::all_of(subterms(term), [](Term part) {
    const Op op = part->op;
    if (op == Op::kPow) return part->args[1]->value && as_exponent(*part->args[1]->value);
    return op <= Op::kVariable || op == Op::kNeg || op == fn::kSqrt ||
           (op >= Op::kAdd && op <= Op::kDiv);
  });
}

int likely_sign(const Goal& goal, Term term) {
  Goal loose = goal;
  std::erase_if(loose.given, [](const Fact& fact) { return fact.sign == Sign::kZero; });
  for (const int sign : {1, -1}) {
    loose.wanted = {sign * term};
    if (!probe(loose).violation) return sign;
  }
  return 0;
}

}  // namespace lemmata::language
