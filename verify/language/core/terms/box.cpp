#include "lemmata/language/core/terms/box.hpp"

#include <atomic>
#include <bit>

#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/core/terms/taylor.hpp"

namespace lemmata::language {
namespace {

std::vector<Span> spans_of(const Box& box) {
  std::vector<Span> spans;
  spans.reserve(box.size());
  for (const Range& range : box) spans.push_back(range.span());
  return spans;
}

}  // namespace

std::vector<int> free_variables(Variables uses, const Box& box) {
  std::vector<int> free;
  for (int i = 0; i < std::ssize(box); ++i) {
    if ((uses & only(i)) != 0 && !box[i].is_point()) free.push_back(i);
  }
  return free;
}

Encloser::Encloser(std::vector<Span> spans) : spans_(std::move(spans)) {
  // Each thread counts in a block of its own, since a pool may pass from one to another.
  static std::atomic<std::uint64_t> blocks = 0;
  thread_local std::uint64_t made = blocks++ << 44;
  serial_ = ++made;
}

Encloser::Encloser(const Box& box) : Encloser(spans_of(box)) { box_ = &box; }

Span Encloser::operator()(Term term) const {
  if (term->is_closed() || term->span_owner == serial_) return term->span;
  if (term->op == Op::kVariable) return spans_[std::countr_zero(term->uses)];
  const auto& [a, b, c] = term->args;
  const Span first = (*this)(a);
  term->span = enclose(term->op, first, b ? (*this)(b) : first, c ? (*this)(c) : first);
  if (term->op == fn::kFloor && stays_below_its_top(a)) term->span.high -= 1;
  term->span_owner = serial_;
  return term->span;
}

// Past 2^53 the integer below may not be a double.
bool Encloser::stays_below_its_top(Term term) const {
  const Span span = (*this)(term);
  return box_ != nullptr && span.low < span.high && std::abs(span.high) < 0x1p53 &&
         span.high == std::floor(span.high) && is_positive(Term(Rational(span.high)) - term);
}

bool Encloser::is_positive(Term term) const {
  const Span span = (*this)(term);
  if (span.low != 0) return span.low > 0;
  const auto& [a, b, c] = term->args;
  if (term->op == Op::kFunction) {
    const Function::Zeros zeros = term->op.function().zeros;
    if (zeros == Function::Zeros::kNone) return true;
    if (zeros == Function::Zeros::kOnlyAtZero && is_positive(a)) return true;
  }
  if (term->op == Op::kPow) return is_positive(a);
  if (term->op == Op::kDiv) return is_positive(a) && is_non_negative(b);
  if (term->op == Op::kMul && is_positive(a) && is_positive(b)) return true;
  if (term->op == Op::kAdd && is_non_negative(a) && is_non_negative(b))
    return is_positive(a) || is_positive(b);
  return span.defined && falls_to_an_open_end(term);
}

// From any point the term falls strictly towards that end, and never goes below 0.
bool Encloser::falls_to_an_open_end(Term term) const {
  if (box_ == nullptr) return false;
  return std::ranges::any_of(free_variables(term->uses, *box_), [&](int i) {
    const Range& range = (*box_)[i];
    if (!range.low.open && !range.high.open) return false;
    const Span slope = (*this)(derivative(term, i));
    return slope.defined && !slope.contains_zero() && range.end(slope.high < 0).open;
  });
}

Span taylor_enclosure(Term term, const Box& box, int order) {
  const std::vector<Span> spans = spans_of(box);
  std::vector<Span> centre = spans;
  for (const int i : free_variables(term->uses, box)) {
    if (!spans[i].is_bounded()) return Span::indeterminate();
    centre[i] = spans[i].midpoint();
  }
  const Encloser over_box(spans);
  const Encloser at_centre(centre);
  const Span result = taylor_form<Span>(term, box, order, over_box, at_centre,
                                        [&](int i) { return spans[i] - centre[i]; });
  return result.defined ? result : Span::indeterminate();
}

}  // namespace lemmata::language
