#include "lemmata/language/claims/range.hpp"

#include <fmt/format.h>

#include "lemmata/language/claims/audit.hpp"
#include "lemmata/language/tactics/minimiser.hpp"
#include "lemmata/numeric/budget.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::language {
namespace {

constexpr PerEffort<Work> kWorkOfARange{2 * kBillion, 10 * kBillion, 100 * kBillion};
/// For branch and bound, and again for each bound that the prover tries.
constexpr PerEffort<Work> kSearchWork{40'000'000, 200'000'000, 2 * kBillion};

/// Whether it is proved to be defined everywhere. Throws BadInput at a point where it is not.
bool is_defined(const ProblemText& text, RunSettings settings) {
  if (settings.timeout) *settings.timeout /= 3;
  UserClaim claim{.id = "range", .text = text};
  // This is false only where the expression is undefined.
  claim.text.subject.text = fmt::format("0*({}) == 0", text.subject.text);
  claim.problem = parse_problem(claim.text, true);
  const ClaimResult result = audit(claim, settings);
  if (result.verdict == Verdict::kVacuous)
    throw BadInput("no point of the domain meets the assumptions.");
  if (result.verdict != Verdict::kRefuted) return result.verdict == Verdict::kProved;
  std::string message = "the expression has no range. " + result.reason;
  for (const WitnessValue& value : result.witness)
    message += fmt::format("\n  {} = {}", value.name, witness_text(value));
  throw BadInput(message);
}

/// The infimum of `sign` times the subject.
Extreme least_of(const Problem& problem, const std::vector<Lowered>& parts, int sign, Effort effort,
                 double share) {
  Infimum infimum(parts, sign);
  const Budget budget({.work = kWorkOfARange.at(effort), .deadline = share_of_time(share)});
  const bool settled = minimise(infimum, kSearchWork.at(effort));
  Extreme extreme{infimum.low(), infimum.high(), settled};
  for (const Term x : infimum.place())
    extreme.place.emplace_back(problem.variables[extreme.place.size()].name, x->span.midpoint());
  return extreme;
}

}  // namespace

Extremes find_range(const ProblemText& text, const RunSettings& settings) {
  const std::shared_ptr<const Problem> problem = parse_problem(text, false);
  for (const Variable& variable : problem->variables) {
    if (!variable.is_scalar()) throw variable.where.error("'range' takes scalar variables only.");
  }
  const Budget budget(settings.limits());
  const TermPool pool;
  try {
    const Work work = kWorkOfARange.at(settings.effort);
    std::vector<Lowered> parts;
    const auto lower = [&] { parts = lower_all(*problem); };
    if (!fits_budget(work, lower)) throw Unevaluable("it is over the budget of this --effort");
    const bool defined = is_defined(text, settings);
    Extremes extremes{least_of(*problem, parts, 1, settings.effort, 0.5),
                      least_of(*problem, parts, -1, settings.effort, 1), defined};
    Extreme& greatest = extremes.greatest;
    std::tie(greatest.low, greatest.high) = std::pair(0 - greatest.high, 0 - greatest.low);
    return extremes;
  } catch (const Unevaluable& why) {
    throw BadInput(fmt::format("'range' cannot take this expression: {}.", why.what()));
  } catch (const OutOfTime&) {
    return {{-kInfinity, kInfinity}, {-kInfinity, kInfinity}};
  }
}

}  // namespace lemmata::language
