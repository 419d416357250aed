#include "lemmata/language/core/terms/precise.hpp"

#include <bit>
#include <map>

#include "lemmata/certify/elementary.hpp"
#include "lemmata/language/core/terms/normal_form.hpp"
#include "lemmata/language/core/terms/taylor.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

bool is_current(Term term) {
  return !term || term->op == Op::kEnclosed || term->interval_bits >= working_bits();
}

template <class Of>
Interval from_arguments(Term term, Of&& of) {
  if (term->value) return Interval(*term->value);
  if (term->op == Op::kPi) return Interval::pi();
  if (term->op == Op::kUndefined) return Interval::indeterminate();
  const auto& [a, b, c] = term->args;
  const Work words = working_bits() / 64;
  spend(work_of(term->op) * (8 + words * words / 16) + 600 + 4 * words * words);
  return enclose(term->op, of(a), of(b ? b : a), of(c ? c : a));
}

class PreciseEncloser {
 public:
  explicit PreciseEncloser(std::vector<Interval> values) : values_(std::move(values)) {}

  const Interval& operator()(Term term) {
    if (term->is_closed()) return interval_of(term);
    if (term->op == Op::kVariable) return values_[std::countr_zero(term->uses)];
    if (const auto found = known_.find(term); found != known_.end()) return found->second;
    return known_.emplace(term, from_arguments(term, *this)).first->second;
  }

 private:
  std::vector<Interval> values_;
  std::map<Term, Interval> known_;
};

std::optional<int> sign_at(Term term, int bits) {
  const Precision precision(bits);
  const Interval& value = interval_of(term);
  if (less(0, value) == Truth::kTrue) return 1;
  if (less(value, 0) == Truth::kTrue) return -1;
  if (equal(value, 0) == Truth::kTrue) return 0;
  return std::nullopt;
}

}  // namespace

int finer_bits(int factor) {
  constexpr int kMostBits = 16384;
  return std::max(working_bits(), std::min(factor * working_bits(), kMostBits));
}

// A long sum is too deep for recursion.
const Interval& interval_of(Term term) {
  for (std::vector<Term> pending{term}; !pending.empty();) {
    const Term next = pending.back();
    const auto* missing = std::ranges::find_if_not(next->args, is_current);
    if (is_current(next)) {
      pending.pop_back();
    } else if (missing != next->args.end()) {
      pending.push_back(*missing);
    } else {
      TermPool::reserve((working_bits() - next->interval_bits) / 4 + (next->interval ? 0 : 160));
      next->interval = std::make_shared<const Interval>(
          from_arguments(next, [](Term part) -> const Interval& { return *part->interval; }));
      next->interval_bits = working_bits();
    }
  }
  return *term->interval;
}

Span tight_span(Term term) {
  return term->value ? term->span : lemmata::to_span(interval_of(term));
}

std::optional<int> sign_of(Term term) {
  if (term->value) return term->value->sign();
  if (term->span.defined && !term->span.contains_zero()) return term->span.low > 0 ? 1 : -1;
  if (const auto sign = sign_at(term, working_bits())) return sign;
  try {
    NormalForm normal{Box()};
    const Term simplified = normal.term_of(normal.of(term));
    if (normal.is_zero(term)) return 0;
    if (const auto sign = sign_at(simplified, working_bits())) return sign;
  } catch (const Unevaluable&) {
    // Too large to simplify; more precision may still tell.
  }
  if (const auto sign = sign_at(term, finer_bits(4))) return sign;
  return sign_at(term, finer_bits(16));
}

Span precise_taylor_enclosure(Term term, const Box& box, int order) {
  std::vector<Interval> sides(box.size());
  std::vector<Interval> centre(box.size());
  for (int i = 0; i < std::ssize(box); ++i) {
    if (!term->depends_on(i)) continue;
    if (!box[i].span().is_bounded()) return Span::indeterminate();
    sides[i] = hull(interval_of(box[i].low.at), interval_of(box[i].high.at));
    centre[i] = box[i].is_point() ? sides[i] : Interval(sides[i].midpoint());
  }
  PreciseEncloser over_box(sides);
  PreciseEncloser at_centre(centre);
  return lemmata::to_span(taylor_form<Interval>(term, box, order, over_box, at_centre,
                                                [&](int i) { return sides[i] - centre[i]; }));
}

Term floor_above(Term term) {
  const Interval& value = interval_of(term);
  if (!lemmata::to_span(value).is_bounded() || !(value.upper() - value.lower() < 1))
    throw Unevaluable("a number is too large to round");
  Rational whole;
  mpfr_get_z(mpq_numref(whole.backend().data()), value.upper().backend().data(), MPFR_RNDD);
  return Term(whole);
}

std::string approximate_text(Term term, int digits) {
  const Precision precision(std::max(working_bits(), 4 * digits + 64));
  const Interval& value = interval_of(term);
  return value.is_indeterminate() ? "out of range" : value.midpoint().str(digits);
}

}  // namespace lemmata::language
