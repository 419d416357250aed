#include "lemmata/language/core/batches/modeller.hpp"

#include <bit>

#include "lemmata/language/core/terms/calculus.hpp"

namespace lemmata::language {
namespace {

std::vector<int> variables_in(const std::vector<Term>& terms) {
  Variables uses = 0;
  for (const Term term : terms) uses |= term->uses;
  if (std::popcount(uses) > kMostModelVariables) throw Unevaluable("it has too many variables");
  std::vector<int> variables;
  for (; uses != 0; uses &= uses - 1) variables.push_back(std::countr_zero(uses));
  return variables;
}

bool is_corner(Op op) { return op == fn::kAbs || op == Op::kMin || op == Op::kMax; }

bool is_square(Term term) { return term->op == Op::kPow && term->args[1]->is(2); }

/// A quotient is a product, and a comparison is one with 0. A corner is its first operand where the
/// third is at least 0, and its second where that is at most 0. A power with a third operand equals
/// it where the base is positive.
StraightLine::Recipe model_recipe(Term term) {
  if (term->is_closed()) return {term};
  const Op op = term->op;
  const auto& [a, b, c] = term->args;
  if (op == Op::kDiv) return model_recipe(a * pow(b, -1));
  if (op >= Op::kLess && op <= Op::kEqual && !a->is(0)) return model_recipe(make(op, 0, b - a));
  if (op == fn::kAbs) return {term, {a, -a, a}};
  if (is_corner(op)) return {term, {a, b, op == Op::kMax ? a - b : b - a}};
  if (is_square(term) && a->op == fn::kSqrt) return {term, {a, b, a->args[0]}};
  if (op == Op::kMul && a->is_closed()) return {term, {b}};
  if ((op == Op::kMul || op == Op::kPow) && b->is_closed()) return {term, {a}};
  if (op == Op::kPow) return {term, {a, b, make(fn::kExp, b * make(fn::kLog, a))}};
  return plain_recipe(term);
}

template <class Test>
LaneSet lanes_where(const SpanBatch& x, const Test& test) {
  LaneSet lanes = 0;
  for (int lane = 0; lane < kBatchSize; ++lane) lanes |= test(x[lane]) ? 1U << lane : 0;
  return lanes;
}

/// For a term that is not a composition. Returns the lanes in which it leaves no model.
LaneSet set_model(Term term, const ModelBatch& a, const ModelBatch& b, const ModelBatch& c,
                  ModelBatch& out) {
  const Op op = term->op;
  if (op == Op::kAdd || op == Op::kSub) {
    out.set_sum(a, op == Op::kAdd ? 1 : -1, b);
  } else if (op == Op::kMul) {
    out.set_product(a, b);
  } else if (op == Op::kIf) {
    out.set_choice(b, lanes_where(a.range(), [](const Span& x) { return x.low > 0; }), c,
                   lanes_where(a.range(), [](const Span& x) { return x.high < 1; }));
  } else if (is_corner(op)) {
    out.set_choice(a, lanes_where(c.range(), [](const Span& x) { return x.low >= 0; }), b,
                   lanes_where(c.range(), [](const Span& x) { return x.high <= 0; }));
  } else if (op == Op::kPow) {
    out = c;
    return lanes_where(a.range(), [](const Span& x) { return x.low <= 0; });
  } else {
    return kAllLanes;
  }
  return 0;
}

/// The number by which a term multiplies its only operand, if that is what it does.
std::optional<Span> factor_of(Term term) {
  if (term->op == Op::kNeg) return -1;
  if (term->op != Op::kMul) return std::nullopt;
  const Term factor = term->args[term->args[0]->is_closed() ? 0 : 1];
  return factor->is_closed() ? std::optional(factor->span) : std::nullopt;
}

}  // namespace

Modeller::Modeller(const std::vector<Term>& terms)
    : variables_(variables_in(terms)),
      program_(terms, model_recipe),
      registers_(program_.registers, ModelBatch(static_cast<int>(variables_.size()))),
      spare_{registers_.at(0), registers_.at(0)} {
  const auto n = std::ssize(variables_);
  const std::int64_t work_of_a_model = 20 + (n + 2) * (n + 4) / 2;
  for (const StraightLine::Instruction& instruction : program_.instructions) {
    const Derivatives* phi = function_of_.emplace_back(derivatives_of(instruction.term));
    unsigned& uses = uses_.emplace_back();
    for (int i = 0; i < n; ++i) uses |= instruction.term->depends_on(variables_[i]) ? 1U << i : 0;
    work_ += phi == nullptr
                 ? work_of_a_model + work_of_batch(instruction.term)
                 : 4 * work_of_a_model + phi->up_to_second.work() + phi->up_to_third.work();
  }
}

Modeller::Derivatives* Modeller::derivatives_of(Term term) {
  const Op op = term->op;
  const bool is_fixed_power = op == Op::kPow && term->args[1]->is_closed() && !is_square(term);
  if (term->is_closed() || is_corner(op) || (op != Op::kFunction && !is_fixed_power))
    return nullptr;
  const Term f = make(op, variable(0), term->args[1]);
  if (const auto found = functions_.find(f); found != functions_.end()) return &found->second;
  const auto next = [](Term g) { return g->op == Op::kUndefined ? g : derivative(g, 0); };
  const Term first = next(f);
  const Term second = next(first);
  Derivatives derivatives{BatchEncloser({f, first, second / 2}),
                          BatchEncloser({f, first, second, next(second)})};
  return &functions_.emplace(f, std::move(derivatives)).first->second;
}

void Modeller::model(std::span<const ModelCell> cells) {
  for (const StraightLine::Instruction& instruction : program_.instructions)
    execute(instruction, cells);
}

void Modeller::execute(const StraightLine::Instruction& instruction,
                       std::span<const ModelCell> cells) {
  const Term term = instruction.term;
  const auto number = &instruction - program_.instructions.data();
  const unsigned uses = uses_[number];
  ModelBatch& out = registers_[instruction.result];
  const ModelBatch& a = registers_[instruction.operands[0]];
  const ModelBatch& b = registers_[instruction.operands[1]];
  const ModelBatch& c = registers_[instruction.operands[2]];
  if (term->is_closed()) {
    out.set_constant(SpanBatch::all(term->span));
  } else if (term->op == Op::kVariable) {
    const int i = std::countr_zero(uses);
    SpanBatch ranges{};
    ranges.set_each(kAllLanes, [&](int lane) { return cells[lane % cells.size()][i]; });
    out.set_variable(i, ranges);
  } else if (Derivatives* phi = function_of_[number]) {
    out.settle(compose(*phi, a, out), uses);
  } else if (const std::optional<Span> factor = factor_of(term)) {
    out.set_affine(a, SpanBatch::all(*factor), SpanBatch::all(0));
    out.settle(SpanBatch::all(*factor) * a.range(), uses);
  } else if (is_square(term) && term->args[0]->op != fn::kSqrt) {
    out.set_product(a, a);
    out.settle(pow(a.range(), 2), uses);
  } else {
    const LaneSet unknown = set_model(term, a, b, c, out);
    out.settle(enclose_batch(term, a.range(), b.range(), c.range()), uses, unknown);
  }
}

/// Returns the plain enclosure.
SpanBatch Modeller::compose(Derivatives& phi, const ModelBatch& a, ModelBatch& out) {
  const SpanBatch point = a.centre();
  BatchEncloser& at_point = phi.up_to_second;
  BatchEncloser& on_range = phi.up_to_third;
  at_point.enclose({&point, 1});
  on_range.enclose({&a.range(), 1});
  Expansion expansion{point, {at_point[0], at_point[1], at_point[2]}, on_range[3]};
  expansion.third.defined &= on_range[0].defined & on_range[1].defined & on_range[2].defined;
  out.set_composition(a, expansion, spare_);
  SpanBatch range = on_range[0];
  range.defined &= a.range().defined;  // A power of 0 does not read its argument.
  return range;
}

}  // namespace lemmata::language
