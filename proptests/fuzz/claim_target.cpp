#include <sstream>

#include "fuzz/targets.hpp"
#include "lemmata/language/kernel/lowering.hpp"
#include "lemmata/language/syntax/problem.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::test {
namespace {

using namespace language;

constexpr std::int64_t kMostSteps = 20'000;

ProblemText text_of(std::string_view bytes) {
  ProblemText text{.folder = "/dev/null"};
  std::istringstream lines{std::string(bytes)};
  std::getline(lines, text.subject.text);
  for (std::string key, rest; lines >> key && std::getline(lines, rest);) {
    if (key == "for") text.ranges.push_back({rest, key});
    if (key == "assume") text.assumptions.push_back({rest, key});
    if (key == "let") text.definitions.push_back({rest, key});
    if (key == "draw") text.draws.push_back({rest, key});
  }
  return text;
}

/// With every entry of every variable at 1.
template <class S>
std::optional<bool> truth_in(const Problem& problem) {
  Evaluator<S> evaluator(problem);
  evaluator.most_steps = kMostSteps;
  try {
    for (int i = 0; i < problem.size(); ++i) {
      const auto [rows, cols] = evaluator.shape_of(problem.variables[i]);
      evaluator.bind(i, Value<S>(rows, cols, S(1), {rows * cols > 1, cols > 1}));
    }
    const S met = evaluator.assumptions(S(1));
    const S truth = evaluator.scalar(problem.subject);
    if constexpr (std::same_as<S, Term>) {
      if (Scalars<S>::is_undefined(truth)) return false;
    }
    return Scalars<S>::known(met) ? Scalars<S>::known(truth) : std::nullopt;
  } catch (const Unevaluable&) {
    return std::nullopt;
  }
}

void evaluate(const Problem& problem) {
  const TermPool pool;
  truth_in<double>(problem);
  const std::optional<bool> quick = truth_in<Span>(problem);
  const std::optional<bool> exact = truth_in<Term>(problem);
  if (quick && exact && quick != exact) throw std::logic_error("the arithmetics disagree");
  if (!problem.is_scalar()) return;
  Evaluator<Term> evaluator(problem);
  evaluator.most_steps = kMostSteps;
  const std::optional<Lowered> lowered =
      lower(problem, evaluator, std::vector<Term>(problem.size()));
  if (lowered) box_text(problem, lowered->box);
}

}  // namespace

bool read_claim(std::string_view bytes) {
  if (bytes.find("\"/") != std::string_view::npos) return false;  // It could load a real file.
  try {
    const std::shared_ptr<const Problem> problem = parse_problem(text_of(bytes), true);
    fits_budget(kBillion / 100, [&] { evaluate(*problem); });
    return true;
  } catch (const BadInput&) {
    return false;
  } catch (const Unevaluable&) {
    return true;  // But it is not for the prover.
  }
}

}  // namespace lemmata::test
