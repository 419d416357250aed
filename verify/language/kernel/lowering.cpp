#include "lemmata/language/kernel/lowering.hpp"

#include <fmt/format.h>

#include "lemmata/language/core/terms/precise.hpp"

namespace lemmata::language {
namespace {

using Exact = Scalars<Term>;

/// The end itself if it is a number, and otherwise a number beyond it over the box so far.
End end_of(const Variable& declared, bool upper, Evaluator<Term>& evaluator, const Box& box,
           bool& is_exact) {
  const Variable::Bound& bound = upper ? declared.high : declared.low;
  if (!bound.at) return {};
  End end{evaluator.scalar(*bound.at), bound.open};
  if (!end.at->is_closed() || !end.at->span.defined) {
    is_exact = false;
    const Encloser over_box(box);
    const double beyond = upper ? over_box(end.at).high : over_box(end.at).low;
    if (!std::isfinite(beyond)) return {};
    end.at = Term(Rational(beyond));
  }
  if (declared.domain != Variable::Domain::kInteger) return end;
  return {upper ? Exact::apply(fn::kFloor, end.at) : -Exact::apply(fn::kFloor, -end.at), false};
}

std::string end_text(Term end) {
  return is_writable(end) ? to_text(end) : approximate_text(end, 17);
}

}  // namespace

std::optional<Lowered> lower(const Problem& problem, Evaluator<Term>& evaluator,
                             const std::vector<Term>& fixed) {
  Lowered lowered{{}, 1, 1};
  for (int i = 0; i < problem.size(); ++i) {
    const Variable& declared = problem.variables[i];
    const Term x = fixed[i] ? fixed[i] : variable(i);
    bool is_exact = !fixed[i];
    Range range{{x, false}, {x, false}, declared.domain == Variable::Domain::kInteger, variable(i)};
    for (const bool upper : {false, true}) {
      if (!fixed[i]) range.end(upper) = end_of(declared, upper, evaluator, lowered.box, is_exact);
    }
    const std::optional<int> room =
        range.low.at && range.high.at ? sign_of(range.high.at - range.low.at) : 1;
    if (room == -1 || (room == 0 && (range.low.open || range.high.open))) {
      if (is_exact && lowered.hypotheses->total) return std::nullopt;
      throw Unevaluable("a range is empty or undefined");
    }
    if (room == 0) range.high = range.low;
    if (!is_exact)
      lowered.hypotheses = make(Op::kAnd, lowered.hypotheses, evaluator.within(declared, x));
    lowered.box.push_back(range);
    evaluator.bind(i, x);
  }
  lowered.hypotheses = evaluator.assumptions(lowered.hypotheses);
  if (lowered.hypotheses->is(0)) return std::nullopt;
  lowered.subject = evaluator.scalar(problem.subject);
  return lowered;
}

std::string box_text(const Problem& problem, const Box& box) {
  std::vector<std::string> parts;
  for (int i = 0; i < problem.size(); ++i) {
    const Range& range = box[i];
    const std::string low = range.low.at ? end_text(range.low.at) : "-inf";
    const std::string high = range.high.at ? end_text(range.high.at) : "inf";
    const std::string& name = problem.variables[i].name;
    if (range.is_point()) {
      parts.push_back(fmt::format("{} = {}", name, low));
    } else if (range.integer) {
      parts.push_back(fmt::format("{} in {}..{}", name, low, high));
    } else {
      parts.push_back(fmt::format("{} in {}{}, {}{}", name, range.low.open ? '(' : '[', low, high,
                                  range.high.open ? ')' : ']'));
    }
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace lemmata::language
