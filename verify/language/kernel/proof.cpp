#include "lemmata/language/kernel/proof.hpp"

#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {

Premises premises_of(const Goal& goal, const Step& step) {
  return std::visit([&goal](const auto& rule) { return rule.premises(goal); }, step);
}

ProofTree infer(const Step& step, std::vector<ProofTree> premises) {
  return std::make_shared<const Inference>(Inference{step, std::move(premises)});
}

std::optional<std::int64_t> check_proof(const Goal& goal, const ProofTree& proof) {
  if (!proof) return std::nullopt;
  check_time();
  const Premises premises = premises_of(goal, proof->step);
  if (!premises || premises->size() != proof->premises.size()) return std::nullopt;
  std::int64_t steps = 1;
  for (std::size_t i = 0; i < premises->size(); ++i) {
    const std::optional<std::int64_t> more = check_proof((*premises)[i], proof->premises[i]);
    if (!more) return std::nullopt;
    steps += *more;
  }
  return steps;
}

}  // namespace lemmata::language
