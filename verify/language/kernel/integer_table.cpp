#include "lemmata/language/kernel/integer_table.hpp"

namespace lemmata::language {

std::optional<std::int64_t> IntegerTable::count(std::int64_t limit) {
  if (std::ranges::none_of(problem_.variables, &Variable::is_integer)) return std::nullopt;
  std::int64_t rows = 0;
  try {
    const bool within = walk(0, [&](int /*last*/, long from, long to) {
      rows += std::max(to - from + 1, 1L);
      return rows <= limit;
    });
    return within ? std::optional(rows) : std::nullopt;
  } catch (const Unevaluable&) {
    return std::nullopt;
  }
}

bool IntegerTable::all_of(const std::function<bool(const std::vector<long>&)>& visit) {
  return walk(0, [&](int last, long from, long to) {
    for (row_[last] = from; row_[last] <= to; ++row_[last]) {
      if (!visit(row_)) return false;
    }
    return true;
  });
}

std::vector<Term> IntegerTable::terms_of(const std::vector<long>& row) const {
  std::vector<Term> terms(row.size());
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (problem_.variables[i].is_integer()) terms[i] = Term(Rational(row[i]));
  }
  return terms;
}

long IntegerTable::end_of(const Variable::Bound& bound, int sign) {
  if (!bound.at) throw Unevaluable("a range has no end");
  const Term end = Scalars<Term>::apply(fn::kFloor, sign * evaluator_.scalar(*bound.at));
  return sign * Matrices<Term>::integer(*bound.at, end);
}

bool IntegerTable::walk(int i, const std::function<bool(int, long, long)>& run) {
  const std::vector<Variable>& variables = problem_.variables;
  for (; !variables[i].is_integer(); ++i) evaluator_.bind(i, variable(i));
  const long from = end_of(variables[i].low, -1);
  const long to = end_of(variables[i].high, 1);
  if (std::ranges::none_of(variables.begin() + i + 1, variables.end(), &Variable::is_integer))
    return run(i, from, to);
  for (row_[i] = from; row_[i] <= to; ++row_[i]) {
    evaluator_.bind(i, Term(Rational(row_[i])));
    if (!walk(i + 1, run)) return false;
  }
  return true;
}

}  // namespace lemmata::language
