#include "lemmata/language/claims/sampling/circuit.hpp"

#include <map>

#include <fmt/format.h>

#include "lemmata/certify/interval.hpp"
#include "lemmata/language/core/evaluate/arithmetic.hpp"
#include "lemmata/language/core/terms/precise.hpp"

namespace lemmata::language {

Term number_within(const Span& span, const std::string& name) {
  if (!span.defined) return undefined(name);
  if (span.is_point()) return Term(Rational(span.low));
  const Interval interval =
      span.is_bounded() ? hull(Interval(span.low), Interval(span.high)) : Interval::indeterminate();
  return enclosed(name, span, std::make_shared<const Interval>(interval));
}

Term Unknowns::add() {
  const Term any = number_within({-kInfinity, kInfinity}, fmt::format("unknown {}", terms_.size()));
  return terms_.emplace_back(variable(0) + any);
}

Circuit::Circuit(Term term, const Unknowns& unknowns) {
  std::map<Term, int> numbers;
  for (const Term unknown : unknowns.terms()) numbers.emplace(unknown, numbers.size());
  std::map<Term, int> places;
  const std::function<int(Term)> place_of = [&](Term part) {
    if (const auto found = places.find(part); found != places.end()) return found->second;
    Step step{.op = part->op};
    if (const auto unknown = numbers.find(part); unknown != numbers.end()) {
      step = {.op = Op::kVariable, .args = {unknown->second}};
    } else if (part->is_closed()) {
      const bool is_tight = part->span.defined && part->span.width() <= 1e-14 * abs(part->span).low;
      step = {.op = Op::kConstant, .constant = is_tight ? part->span : tight_span(part)};
    } else if (part->op == Op::kVariable) {
      step = {.op = Op::kConstant, .constant = 0};  // It only marks the unknowns.
    } else {
      for (int i = 0; i < arity(part->op); ++i) step.args.at(i) = place_of(part->args.at(i));
    }
    steps_.push_back(step);
    return places[part] = static_cast<int>(steps_.size()) - 1;
  };
  place_of(term);
}

std::vector<Span> Circuit::enclosures(const std::vector<Span>& unknowns) const {
  std::vector<Span> values;
  values.reserve(steps_.size());
  for (const auto& [op, args, constant] : steps_) {
    if (arity(op) == 0)
      values.push_back(op == Op::kConstant ? constant : unknowns[args[0]]);
    else
      values.push_back(enclose(op, values[args[0]], values[args[1]], values[args[2]]));
  }
  return values;
}

std::vector<double> Circuit::values(const std::vector<double>& unknowns) const {
  std::vector<double> values;
  // A constant condition is 0 or 1, where a margin is negative or positive.
  const auto truth = [&](int i) {
    return steps_[i].op == Op::kConstant ? 2 * values[i] - 1 : values[i];
  };
  for (const auto& [op, args, constant] : steps_) {
    if (op == Op::kConstant) {
      values.push_back(constant.defined ? std::clamp(constant.midpoint(), -1e308, 1e308) : NAN);
    } else if (op == Op::kVariable) {
      values.push_back(unknowns[args[0]]);
    } else if (op == Op::kIf) {
      values.push_back(values[args[truth(args[0]) > 0 ? 1 : 2]]);
    } else if (op >= Op::kAnd) {
      const double first = truth(args[0]);
      const double second = truth(args[1]);
      values.push_back(op == Op::kAnd ? std::min(first, second) : std::max(first, second));
    } else {
      values.push_back(Scalars<double>::apply(op, values[args[0]], values[args[1]]));
    }
  }
  return values;
}

double Circuit::margin(const std::vector<double>& unknowns) const {
  const double last = values(unknowns).back();
  return steps_.back().op == Op::kConstant ? 2 * last - 1 : last;
}

}  // namespace lemmata::language
