#include "lemmata/language/claims/sampling/integrand.hpp"

#include <fmt/format.h>

#include "lemmata/language/claims/sampling/circuit.hpp"

namespace lemmata::language {

Assignment<Span> Integrand::bind(Evaluator<Span>& evaluator) const {
  for (int i = 0; i < problem.size(); ++i)
    evaluator.bind(i, point[i].map([](const Rational& x) { return to_span(x); }));
  Assignment<Span> values;
  for (const Value<Constant>& local : locals)
    values.push_back(local.map([](const Constant& x) { return x.span; }));
  return values;
}

Assignment<Term> Integrand::bind(Evaluator<Term>& evaluator) const {
  for (int i = 0; i < problem.size(); ++i)
    evaluator.bind(i, point[i].map([](const Rational& x) { return Term(x); }));
  int count = 0;
  Assignment<Term> values;
  for (const Value<Constant>& local : locals) {
    values.push_back(local.map([&count](const Constant& x) {
      return x.exact ? Term(*x.exact) : number_within(x.span, fmt::format("local {}", ++count));
    }));
  }
  return values;
}

}  // namespace lemmata::language
