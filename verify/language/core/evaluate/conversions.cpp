#include "lemmata/language/core/evaluate/conversions.hpp"

#include <fmt/format.h>

#include "lemmata/certify/elementary.hpp"
#include "lemmata/language/core/terms/precise.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

constexpr int kLargestCertified = 200;
constexpr Work kMostBitsOfAMatrix = 300'000'000;

}  // namespace

Matrix<Interval> to_matrix(const Value<Term>& a, int products) {
  const int side = std::min(a.rows, a.cols);
  if (side > kLargestCertified)
    throw Unevaluable(fmt::format("a spectrum is over the limit of {0} × {0}", kLargestCertified));
  if (Work{a.size()} * (working_bits() + 256) > kMostBitsOfAMatrix)
    throw Unevaluable("a matrix is too large to certify at this precision");
  const Work words = working_bits() / 64;
  spend(Work{products} * a.size() * side * (300 + 2 * words * words));
  return to_matrix<Interval>(a, [](Term entry) {
    if (!entry->is_closed()) throw Unevaluable("a spectrum depends on a variable");
    return interval_of(entry);
  });
}

Term result_of(std::string_view function, const Value<Term>& a, Index k, const Interval& value) {
  if (value.is_indeterminate()) throw Unevaluable("a spectrum could not be enclosed");
  std::string name = fmt::format("{} {} {}", function, k, a.rows);
  spend(Work{50} * a.size());
  for (const Term entry : a.entries) name += fmt::format(" {}", entry->id);
  return enclosed(name, lemmata::to_span(value), std::make_shared<const Interval>(value));
}

Value<Term> entries_of(std::string_view function, const Value<Term>& a,
                       const Matrix<Interval>& values, bool symmetric) {
  Value<Term> result = a;
  for (int i = 0; i < a.size(); ++i) {
    const int row = i / a.cols;
    const int col = i % a.cols;
    result.entries[i] =
        symmetric && col < row ? result(col, row) : result_of(function, a, i, values(row, col));
  }
  return result;
}

bool is_diagonal(const Value<Term>& a) {
  for (int i = 0; i < a.size(); ++i) {
    if (i / a.cols != i % a.cols && !a.entries[i]->is(0)) return false;
  }
  return true;
}

}  // namespace lemmata::language
