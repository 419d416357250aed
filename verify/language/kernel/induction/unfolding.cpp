#include "lemmata/language/kernel/induction/unfolding.hpp"

#include <bit>

#include "lemmata/language/core/evaluate/arithmetic.hpp"

namespace lemmata::language {
namespace {

constexpr int kDeepestUnfolding = 400;

bool reads(Term term, Term variable) { return (term->uses & variable->uses) != 0; }

Term value_of_empty(Op op) {
  if (op == Op::kAdd) return 0;
  return op == Op::kMul || op == Op::kAnd ? 1 : undefined("the least or greatest of no numbers");
}

}  // namespace

Unfolding::Unfolding(const Problem& problem, const IndexAlgebra& algebra, Box box, Term moving,
                     std::vector<Term> known)
    : problem_(problem),
      algebra_(algebra),
      box_(std::move(box)),
      moving_(moving),
      known_(std::move(known)) {}

Term Unfolding::scalar(Term term) {
  if (!term) return term;
  if (const auto found = images_.find(term); found != images_.end()) return found->second;
  if (++depth_ > kDeepestUnfolding) throw Unevaluable("a sum or a sequence has no recurrence");
  const Term image = compute(term);
  --depth_;
  return images_[term] = image;
}

Term Unfolding::compute(Term term) {
  const std::optional<Indexed> indexed = as_indexed(term);
  if (std::ranges::count(known_, term) > 0) {
    const Term value = new_variable({});
    return indexed && indexed->op == Op::kAnd ? make(Op::kLess, 0, value) : value;
  }
  if (indexed && indexed->kind == Indexed::Kind::kEntry) return entry(*indexed);
  if (indexed) return scalar(recurrence(*indexed));
  if (term->op == Op::kVariable) {
    const int i = std::countr_zero(term->uses);
    if (i > problem_.size() || (i < problem_.size() && !problem_.variables[i].is_scalar()))
      throw Unevaluable("a variable is not the claim's");
  }
  if (arity(term->op) == 0) return term;
  if (const Term product = from_known_power(term)) return scalar(product);
  const Term a = scalar(term->args[0]);
  const Term b = scalar(term->args[1]);
  return Scalars<Term>::apply(term->op, a, b, scalar(term->args[2]));
}

Term Unfolding::new_variable(Range range) {
  if (box_.size() == kFirstReserved) throw Unevaluable("it needs too many variables");
  range.original = variable(static_cast<int>(box_.size()));
  return box_.emplace_back(range).original;
}

void Unfolding::require_order(Term low, Term high) {
  if (!algebra_.is_index(low) || !algebra_.is_index(high))
    throw Unevaluable("an index is not a polynomial in integers");
  conditions_ = make(Op::kAnd, conditions_, make(Op::kLessEqual, 0, algebra_.tidy(high - low)));
}

// Entries whose indices differ as terms get variables of their own, though they may be one entry.
Term Unfolding::entry(const Indexed& entry) {
  const Variable& vector = problem_.variables.at(entry.source);
  if (vector.domain != Variable::Domain::kVector) throw Unevaluable("it is not a vector");
  if (vector.is_sequence()) {
    require_order(indexed_term(problem_, vector.args[1]), entry.index);
  } else {
    require_order(1, entry.index);
    require_order(entry.index, indexed_term(problem_, vector.args[0]));
  }
  if ((taken_ & only(entry.source)) == 0) {
    taken_ |= only(entry.source);
    return variable(entry.source);
  }
  const Term value = new_variable(box_[entry.source]);
  for (const bool upper : {false, true}) {
    const Variable::Bound& bound = upper ? vector.high : vector.low;
    if (!bound.at || bound.at->uses == 0) continue;
    const Term end = scalar(algebra_.tidy(indexed_term(problem_, *bound.at)));
    const Op order = bound.open ? Op::kLess : Op::kLessEqual;
    facts_ = make(Op::kAnd, facts_, upper ? make(order, value, end) : make(order, end, value));
  }
  return value;
}

Term Unfolding::recurrence(const Indexed& indexed) {
  if (!algebra_.is_index(indexed.index))
    throw Unevaluable("an index is not a polynomial in integers");
  return algebra_.tidy(indexed.kind == Indexed::Kind::kFold ? last_term_apart(indexed)
                                                            : element(indexed));
}

// The general rule gives the elements that come after all those with a rule of their own.
Term Unfolding::element(const Indexed& element) {
  const Definition& sequence = problem_.definitions.at(element.source);
  for (const Definition::Rule& rule : sequence.rules) {
    if (!rule.general && element.index == from_long<Term>(rule.offset))
      return indexed_term(problem_, rule.body);
  }
  Term value;
  for (const Definition::Rule& rule : sequence.rules) {
    const Term offset = from_long<Term>(rule.offset);
    if (rule.general) value = indexed_term(problem_, rule.body, {element.index - offset});
    if (!rule.general) require_order(offset + 1, element.index);
  }
  if (!value || conditions_->is(0)) throw Unevaluable("a sequence has no such element");
  return value;
}

// If each term but the last is `factor` times what it was one step before, so is their sum, and
// for a factor that is not negative their maximum or minimum.
Term Unfolding::last_term_apart(const Indexed& fold) {
  const std::optional<int> span = algebra_.distance(fold.index, fold.from);
  if (span && *span < 0) return value_of_empty(fold.op);
  const Term last = fold.body_at(fold.index);
  if (span == 0) return last;
  require_order(fold.from, fold.index);
  Indexed rest = fold;
  rest.index = fold.index - 1;
  const bool has_known_start = std::ranges::any_of(known_, [&fold](Term known) {
    const std::optional<Indexed> other = as_indexed(known);
    return other && other->body == fold.body;
  });
  if (span || has_known_start || !reads(fold.body, moving_))
    return make(fold.op, rest.term(), last);
  if (fold.op == Op::kMul || fold.op == Op::kAnd) throw Unevaluable("a product has no recurrence");
  const Term factor = growth(fold.body, fold);
  if (fold.op != Op::kAdd) {
    if (has_indexed(factor)) throw Unevaluable("a maximum has no recurrence");
    conditions_ = make(Op::kAnd, conditions_, make(Op::kLessEqual, 0, factor));
  }
  rest.body = before(fold.body);
  return make(fold.op, factor * rest.term(), last);
}

/// A factor r without the fold's counter. For each value of that below the fold's upper end, if r
/// and before(term) are defined, then `term` is defined and is r·before(term).
Term Unfolding::growth(Term term, const Indexed& fold) {
  if (!reads(term, moving_)) return 1;
  const auto& [a, b, c] = term->args;
  // Where a^e is defined, so is a^(e + d) for a natural d, and it is a^d·a^e.
  if (term->op == Op::kPow && !reads(a, moving_) && !reads(a, fold.counter)) {
    if (const std::optional<int> d = algebra_.distance(b, before(b)); d >= 0) return pow(a, *d);
  }
  if (!reads(term, fold.counter)) return term / before(term);
  if (term->op == Op::kNeg) return growth(a, fold);
  if (term->op == Op::kMul || term->op == Op::kDiv) {
    const Term first = growth(a, fold);
    return make(term->op, first, growth(b, fold));
  }
  if (term->op == Op::kPow && b->is_integer()) return pow(growth(a, fold), b);
  if (const std::optional<Indexed> inner = as_indexed(term); inner && inner->op == Op::kMul)
    return growth_of_product(*inner, fold);
  throw Unevaluable("the terms of a sum depend on its end, with no common factor");
}

// A product from the counter plus a constant gains one factor, unless it is empty.
Term Unfolding::growth_of_product(const Indexed& product, const Indexed& fold) {
  const std::optional<int> lead = algebra_.distance(product.from, fold.counter);
  const Term last = product.body_at(product.index);
  if (!lead || reads(product.body, moving_) || reads(last, fold.counter) ||
      algebra_.distance(product.index, before(product.index)) != 1 ||
      reads(product.index, fold.counter)) {
    throw Unevaluable("a product inside a sum has no recurrence");
  }
  require_order(fold.index - 1 + *lead, product.index);
  return last;
}

/// As a^d·a^e, for a known a^e and a natural d. None if it is no such power.
Term Unfolding::from_known_power(Term power) const {
  for (const Term known : known_) {
    if (power->op != Op::kPow || known->op != Op::kPow || known->args[0] != power->args[0])
      continue;
    const std::optional<int> d = algebra_.distance(power->args[1], known->args[1]);
    if (d > 0) return pow(power->args[0], *d) * known;
  }
  return {};
}

}  // namespace lemmata::language
