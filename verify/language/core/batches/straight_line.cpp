#include "lemmata/language/core/batches/straight_line.hpp"

#include <bit>
#include <unordered_map>

#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

using BatchFunction = SpanBatch (*)(const SpanBatch&);

/// Null if the operation has no vector kernel, or is no function.
BatchFunction vector_kernel_of(Op op) {
  static const std::array<std::pair<Op, BatchFunction>, 6> kernels{{{fn::kSqrt, lemmata::sqrt},
                                                                    {fn::kExp, lemmata::exp},
                                                                    {fn::kLog, lemmata::log},
                                                                    {fn::kSin, lemmata::sin},
                                                                    {fn::kCos, lemmata::cos},
                                                                    {fn::kAtan, lemmata::atan}}};
  for (const auto& [function, kernel] : kernels) {
    if (op == function) return kernel;
  }
  return nullptr;
}

}  // namespace

StraightLine::StraightLine(const std::vector<Term>& terms,
                           const std::function<Recipe(Term)>& recipe_of) {
  // At first each instruction has the register of its own number.
  std::unordered_map<int, int> number_of;
  std::vector<int> readers;
  const std::function<int(Term)> read = [&](Term part) {
    if (!number_of.contains(part->id)) {
      spend(200);
      const Recipe recipe = recipe_of(part);
      Instruction instruction{recipe.term};
      for (int k = 0; k < 3; ++k)
        instruction.operands[k] = recipe.operands[k] ? read(recipe.operands[k]) : -1;
      number_of[part->id] = static_cast<int>(instructions.size());
      instructions.push_back(instruction);
      readers.push_back(0);
    }
    ++readers[number_of[part->id]];
    return number_of[part->id];
  };
  for (const Term term : terms) results.push_back(read(term));

  std::vector<int> idle;
  for (Instruction& instruction : instructions) {
    if (idle.empty()) idle.push_back(registers++);
    instruction.result = idle.back();
    idle.pop_back();
    for (int& operand : instruction.operands) {
      const int source = operand;
      operand = source < 0 ? instruction.result : instructions[source].result;
      if (source >= 0 && --readers[source] == 0) idle.push_back(operand);
    }
  }
  for (int& result : results) result = instructions[result].result;
}

StraightLine::Recipe plain_recipe(Term term) {
  return {term, term->is_closed() ? std::array<Term, 3>() : term->args};
}

SpanBatch enclose_batch(Term term, const SpanBatch& a, const SpanBatch& b, const SpanBatch& c) {
  const Op op = term->op;
  if (op == Op::kAdd) return a + b;
  if (op == Op::kSub) return a - b;
  if (op == Op::kMul) return a * b;
  if (op == Op::kDiv) return a / b;
  if (op == Op::kNeg) return -a;
  if (op == Op::kPow && term->args[1]->is_closed()) return pow(a, term->args[1]->span);
  if (const BatchFunction kernel = vector_kernel_of(op)) return kernel(a);
  SpanBatch values{};
  values.set_each(kAllLanes, [&](int k) { return enclose(op, a[k], b[k], c[k]); });
  return values;
}

int work_of_batch(Term term) {
  const Op op = term->op;
  if (term->is_closed() || op <= Op::kNeg || (op >= Op::kAdd && op <= Op::kDiv)) return 10;
  if (op == fn::kSqrt || (op == Op::kPow && term->args[1]->is_integer())) return 20;
  if (vector_kernel_of(op) != nullptr || op == Op::kPow) return 100;
  return kBatchSize * work_of(op);
}

BatchEncloser::BatchEncloser(const std::vector<Term>& terms)
    : program_(terms, plain_recipe), registers_(program_.registers) {}

void BatchEncloser::enclose(std::span<const SpanBatch> ranges) {
  for (const auto& [term, result, operands] : program_.instructions) {
    if (term->is_closed()) {
      registers_[result] = SpanBatch::all(term->span);
    } else if (term->op == Op::kVariable) {
      registers_[result] = ranges[std::countr_zero(term->uses)];
    } else {
      const auto& [a, b, c] = operands;
      registers_[result] = enclose_batch(term, registers_[a], registers_[b], registers_[c]);
    }
  }
}

std::int64_t BatchEncloser::work() const {
  std::int64_t work = 0;
  for (const StraightLine::Instruction& instruction : program_.instructions)
    work += work_of_batch(instruction.term);
  return work;
}

}  // namespace lemmata::language
