#include "lemmata/language/range.hpp"

#include <fmt/format.h>

#include "lemmata/language/audit.hpp"
#include "lemmata/language/infimum.hpp"
#include "lemmata/language/table.hpp"
#include "lemmata/language/terms/budget.hpp"
#include "lemmata/language/time_share.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::language {
namespace {

constexpr PerEffort<Work> kWork{2 * kBillion, 10 * kBillion, 100 * kBillion};
constexpr std::int64_t kMostRows = 100'000;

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

/// The problem as terms: in one piece, or else one for each value of its integer variables.
std::vector<Lowered> lower_all(const Problem& problem, const std::function<void()>& check_time) {
  Evaluator<Term> evaluator(problem, check_time);
  std::vector<Lowered> parts;
  const auto add = [&](const std::vector<Term>& fixed) {
    if (std::optional<Lowered> part = lower(problem, evaluator, fixed))
      parts.push_back(std::move(*part));
    return true;
  };
  Table table(problem, check_time);
  const std::optional<std::int64_t> rows = table.count(kMostRows);
  try {
    if (!rows || *rows > 256) add(std::vector<Term>(problem.size()));
    if (!parts.empty() || !rows) return parts;
  } catch (const Unevaluable&) {
    if (!rows) throw;
  }
  table.all_of([&](const std::vector<long>& row) { return add(table.terms_of(row)); });
  return parts;
}

}  // namespace

Extremes find_range(const ProblemText& text, const RunSettings& settings) {
  const std::shared_ptr<const Problem> problem = parse_problem(text, false);
  for (const Variable& variable : problem->variables) {
    if (!variable.is_scalar()) throw variable.where.error("'range' takes scalar variables only.");
  }
  const Precision precision(settings.bits);
  const Context context{settings.effort, Stream(settings.seed), settings.deadline()};
  const TermPool pool;
  try {
    const std::function<void()> check_time = [&context] { context.throw_if_out_of_time(); };
    const Work work = kWork.at(settings.effort);
    std::vector<Lowered> parts;
    const auto lower = [&] { parts = lower_all(*problem, check_time); };
    if (!fits_budget(work, check_time, lower))
      throw Unevaluable("it is over the budget of this --effort");
    const bool defined = is_defined(text, settings);
    Extremes extremes{infimum(*problem, parts, 1, with_share_of_time(context, 0.5), work),
                      infimum(*problem, parts, -1, context, work), defined};
    Extreme& greatest = extremes.greatest;
    std::tie(greatest.low, greatest.high) = std::pair(0 - greatest.high, 0 - greatest.low);
    return extremes;
  } catch (const Unevaluable& doubt) {
    throw BadInput(fmt::format("'range' cannot take this expression: {}.", doubt.what()));
  } catch (const OutOfTime&) {
    return {{-kInfinity, kInfinity}, {-kInfinity, kInfinity}};
  }
}

}  // namespace lemmata::language
