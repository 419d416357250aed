#include "lemmata/language/kernel/induction/indexed.hpp"

#include "lemmata/language/core/terms/normal_form.hpp"

namespace lemmata::language {
namespace {

constexpr int kFirstOpenCounter = kFirstReserved + kMostNestedFolds;
constexpr int kOpenPosition = kFirstOpenCounter + kMostNestedFolds;
constexpr int kPairMark = kOpenPosition + 1;
static_assert(kPairMark < kMostVariables);
constexpr Variables kBoundCounters = only(kFirstOpenCounter) - only(kFirstReserved);
constexpr int kLargestDistance = 1'000'000;

constexpr std::array kFoldOps{Op::kAdd, Op::kMul, Op::kMin, Op::kMax, Op::kAnd};

/// A pair is an `if` on this. It is not total, so that x − x and 0·x keep the domain of x.
Term pair_mark() { return 1 / variable(kPairMark); }
Term paired(Term a, Term b) { return make(Op::kIf, pair_mark(), a, b); }
bool is_pair(Term term) { return term->op == Op::kIf && term->args[0] == pair_mark(); }

/// The items of (a, (b, (c, ...))).
std::vector<Term> items_of_pairs(Term term) {
  std::vector<Term> items;
  for (; is_pair(term); term = term->args[2]) items.push_back(term->args[1]);
  return items;
}

Term normal_index(Term index) {
  NormalForm normal{Box(kMostVariables)};
  return normal.term_of(normal.of(index));
}

}  // namespace

Term Indexed::term() const {
  std::vector<Term> items{static_cast<int>(kind), source, index};
  if (kind == Kind::kFold) {
    items[1] = static_cast<int>(std::ranges::find(kFoldOps, op.kind()) - kFoldOps.begin());
    items.insert(items.end(), {from, counter, body});
  }
  Term list = 0;
  for (; !items.empty(); items.pop_back()) list = paired(items.back(), list);
  return list;
}

std::optional<Indexed> as_indexed(Term term) {
  if (!is_pair(term)) return std::nullopt;
  const std::vector<Term> items = items_of_pairs(term);
  const auto number = [&items](int i) { return items.at(i)->value.value().convert_to<int>(); };
  Indexed indexed{static_cast<Indexed::Kind>(number(0)), number(1), items.at(2)};
  if (indexed.kind != Indexed::Kind::kFold) return indexed;
  indexed.op = kFoldOps.at(indexed.source);
  indexed.from = items.at(3);
  indexed.counter = items.at(4);
  indexed.body = items.at(5);
  if (indexed.counter->op != Op::kVariable || (indexed.counter->uses & kBoundCounters) == 0)
    throw Unevaluable("a sum has lost its counter");
  return indexed;
}

bool has_indexed(Term term) { return term->depends_on(kPairMark); }

Term open_counter(int depth) {
  if (depth >= kMostNestedFolds) throw Unevaluable("its sums are nested too deeply");
  return variable(kFirstOpenCounter + depth);
}

Term open_position() { return variable(kOpenPosition); }

// The counter is one that no fold in the body binds, so nothing captures it.
Term fold_term(Op op, Term from, Term to, Term open, Term body) {
  int free = kFirstReserved;
  while (free < kFirstOpenCounter && body->depends_on(free)) ++free;
  if (free == kFirstOpenCounter) throw Unevaluable("its sums are nested too deeply");
  const Term counter = variable(free);
  return Indexed{Indexed::Kind::kFold, 0, to, op, from, counter, replace(body, {{open, counter}})}
      .term();
}

IndexAlgebra::IndexAlgebra(Variables integers) : integers_(integers | kBoundCounters) {}

bool IndexAlgebra::is_index(Term term) const {
  return (term->uses & ~integers_) == 0 && std::ranges::all_of(subterms(term), [](Term part) {
           const Op op = part->op;
           return part->is_integer() || op == Op::kVariable || op == Op::kNeg || op == Op::kAdd ||
                  op == Op::kSub || op == Op::kMul;
         });
}

std::optional<int> IndexAlgebra::distance(Term a, Term b) const {
  if (!is_index(a) || !is_index(b)) return std::nullopt;
  const Term difference = normal_index(a - b);
  if (!difference->value || abs(*difference->value) > kLargestDistance) return std::nullopt;
  return difference->value->convert_to<int>();
}

Term IndexAlgebra::tidy(Term term) const {
  std::vector<std::pair<Term, Term>> normal;
  for (const Term part : subterms(term)) {
    if ((part->op == Op::kAdd || part->op == Op::kSub) && is_index(part))
      normal.emplace_back(part, normal_index(part));
  }
  return replace(term, normal);
}

}  // namespace lemmata::language
