#include "lemmata/language/claims/search/descent/compiler.hpp"

#include "lemmata/language/core/evaluate/elimination.hpp"

namespace lemmata::language {
namespace {

using Doubles = Matrices<double>;

constexpr int kMostDepth = 600;
constexpr std::int64_t kMostSteps = 2'000'000;

Slot entry_of(const Slots& a, int i) { return a.entries[a.is_scalar() ? 0 : i]; }

Slots list(const std::vector<Slots>& items) {
  Slots result(static_cast<int>(items.size()), items[0].size(), 0,
               {true, items[0].axes != kNumberAxes});
  for (int i = 0; i < result.rows; ++i) {
    if (items[i].size() != result.cols) throw Unevaluable("the rows differ in length");
    for (int j = 0; j < result.cols; ++j) result(i, j) = items[i].entries[j];
  }
  return result;
}

}  // namespace

Compiler::Compiler(const Problem& problem, Program& program)
    : problem_(problem),
      program_(program),
      evaluator_(problem),
      variables_(problem.variables.size()),
      memory_(problem.definitions.size()) {
  evaluator_.most_steps = kMostSteps;
}

void Compiler::bind(int variable, Slots slots) {
  if (!is_constant(slots)) reals_ |= only(variable);
  evaluator_.bind(variable, program_[slots]);
  variables_[variable] = std::move(slots);
}

bool Compiler::is_constant(const Slots& slots) const {
  return std::ranges::all_of(slots.entries, [this](Slot x) { return program_.is_constant(x); });
}

Slots Compiler::constants(const Value<double>& value) {
  return value.map([this](double x) { return program_.constant(x); });
}

Slots Compiler::evaluated(const Expr& expr) {
  std::vector<Value<double>> locals;
  locals.reserve(locals_.size());
  for (const Slots& local : locals_) locals.push_back(program_[local]);
  return constants(evaluator_.evaluate(expr, std::move(locals)));
}

Slots Compiler::compile(const Expr& expr) {
  if (expr.kind == Expr::Kind::kVariable) return variables_[expr.index];
  if (expr.kind == Expr::Kind::kLocal) return locals_[expr.index];
  bool is_fixed = (expr.uses & reals_) == 0;
  for (int i = expr.first_local; is_fixed && i < std::ssize(locals_); ++i)
    is_fixed = is_constant(locals_[i]);
  if (is_fixed || expr.is_bare_identity()) return evaluated(expr);
  if (expr.is_entrywise()) return entrywise(expr);
  // clang-format off
  switch (expr.kind) {
    case Expr::Kind::kDefined: return defined(expr);
    case Expr::Kind::kOp: return expr.op == Op::kIf || expr.op == Op::kAnd || expr.op == Op::kOr ? choice(expr) : operation(expr);
    case Expr::Kind::kFold: case Expr::Kind::kTabulate: return fold(expr);
    case Expr::Kind::kReduce: return reduce(expr.op, compile(expr.args[0]));
    case Expr::Kind::kSubscript: return subscript(expr);
    case Expr::Kind::kBuiltin: return builtin(expr, arguments_of(expr));
    case Expr::Kind::kList: return list(arguments_of(expr));
    default: throw Unevaluable("this kind of expression has no gradient");
  }
  // clang-format on
}

std::vector<Slots> Compiler::arguments_of(const Expr& expr) {
  std::vector<Slots> args;
  args.reserve(expr.args.size());
  for (const Expr& argument : expr.args) args.push_back(compile(argument));
  return args;
}

long Compiler::integer(const Expr& expr) {
  const Slots n = compile(expr);
  if (!is_constant(n)) throw Unevaluable("a count or an index depends on a real variable");
  return Doubles::integer(expr, program_[n]);
}

Slots Compiler::call(const Expr& body, std::vector<Slots> arguments) {
  depth_ += body.height;
  if (depth_ > kMostDepth) throw Unevaluable("the definitions are too deep to compile");
  locals_.swap(arguments);
  Slots result = compile(body);
  locals_.swap(arguments);
  depth_ -= body.height;
  return result;
}

// Elements are filled in from the first, so that a recursion is never deep.
Slots Compiler::element(int definition, long n) {
  std::map<long, Slots>& memory = memory_[definition];
  if (const auto found = memory.find(n); found != memory.end()) return found->second;
  const Definition::Rule* general = nullptr;
  std::optional<long> first;
  for (const Definition::Rule& rule : problem_.definitions[definition].rules) {
    if (rule.general) general = &rule;
    if (!rule.general && rule.offset == n) return memory[n] = call(rule.body, {});
    if (!rule.general) first = std::min(rule.offset, first.value_or(rule.offset));
  }
  if (general == nullptr || n < first.value_or(n)) throw Unevaluable("an index is out of range");
  for (long k = memory.contains(n - 1) ? n : first.value_or(n); k < n; ++k) element(definition, k);
  const Slot index = program_.constant(static_cast<double>(n - general->offset));
  return memory[n] = call(general->body, {index});
}

Slots Compiler::defined(const Expr& expr) {
  const Definition& definition = problem_.definitions[expr.index];
  if (definition.kind == Definition::Kind::kSequence)
    return element(expr.index, integer(expr.args[0]));
  if (!expr.args.empty()) return call(definition.rules[0].body, arguments_of(expr));
  std::map<long, Slots>& memory = memory_[expr.index];
  if (memory.empty()) memory[0] = call(definition.rules[0].body, {});
  return memory[0];
}

Slot Compiler::reduce(Op op, const Slots& a) {
  Slot result = a.entries[0];
  for (int i = 1; i < a.size(); ++i) result = program_.apply(op, result, a.entries[i]);
  return result;
}

Slots Compiler::transpose(const Slots& a) {
  Slots result(a.cols, a.rows, 0, {a.axes.across, a.axes.down});
  for (int i = 0; i < a.size(); ++i) result(i % a.cols, i / a.cols) = a.entries[i];
  return result;
}

Slots Compiler::product(const Slots& a, const Slots& b) {
  return program_.block(Block::Kind::kProduct, {a, b},
                        {a.rows, b.cols, 0, {a.axes.down, b.axes.across}});
}

Slots Compiler::power(const Slots& a, long exponent) {
  if (exponent == 0) return constants(identity<double>(a.rows));
  if (exponent < 0)
    return power(program_.block(Block::Kind::kInverse, {a}, program_[a]), -exponent);
  if (exponent == 1) return a;
  const Slots half = power(a, exponent / 2);
  return exponent % 2 == 0 ? product(half, half) : product(product(half, half), a);
}

Slots Compiler::binary(const Expr& expr, Op op, const Slots& a, const Slots& b) {
  // The evaluator's own operator checks the shapes, and gives that of the result.
  Slots result = Doubles::binary(expr, op, program_[a], program_[b]).map([](double) { return 0; });
  if (op == Op::kLess || op == Op::kLessEqual)
    return program_.gap(a(0, 0), b(0, 0), op == Op::kLess);
  if (op == Op::kEqual) {
    Slots margins = a;
    for (int i = 0; i < a.size(); ++i) {
      const Slot up = program_.gap(a.entries[i], b.entries[i], false);
      margins.entries[i] =
          program_.apply(Op::kMin, up, program_.gap(b.entries[i], a.entries[i], false));
    }
    return reduce(Op::kAnd, margins);
  }
  if (op == Op::kPow && !a.is_scalar()) {
    if (!is_constant(b)) throw Unevaluable("a power of a matrix depends on a real variable");
    return power(a, Doubles::integer(expr, program_[b]));
  }
  if (op == Op::kMul && !a.is_scalar() && !b.is_scalar()) return product(a, b);
  for (int i = 0; i < result.size(); ++i)
    result.entries[i] = program_.apply(op, entry_of(a, i), entry_of(b, i));
  return result;
}

Slots Compiler::operation(const Expr& expr) {
  const std::vector<Slots> args = arguments_of(expr);
  if (args.size() == 2) return binary(expr, expr.op, args[0], args[1]);
  return args[0].map([&](Slot x) { return program_.apply(expr.op, x); });
}

Slots Compiler::choice(const Expr& expr) {
  const Slot first = scalar(expr.args[0]);
  const bool is_known = program_.is_constant(first);
  const bool holds = program_[first] > 0;
  if (expr.op != Op::kIf) {
    if (is_known) return holds == (expr.op == Op::kOr) ? first : scalar(expr.args[1]);
    return program_.apply(expr.op, first, scalar(expr.args[1]));
  }
  if (is_known) return compile(expr.args[holds ? 1 : 2]);
  Slots result = compile(expr.args[1]);
  const Slots other = compile(expr.args[2]);
  if (result.rows != other.rows || result.cols != other.cols)
    throw Unevaluable("the branches differ in shape");
  for (int i = 0; i < result.size(); ++i)
    result.entries[i] = program_.apply(Op::kIf, first, result.entries[i], other.entries[i]);
  return result;
}

Slots Compiler::entrywise(const Expr& expr) {
  const std::vector<Slots> args = arguments_of(expr);
  std::vector<Value<double>> values;
  values.reserve(args.size());
  for (const Slots& a : args) values.push_back(program_[a]);
  Slots result = Doubles::common_shape(expr, values).map([](double) { return 0; });
  const Expr* body = expr.kind == Expr::Kind::kDefined
                         ? &problem_.definitions[expr.index].rules[0].body
                         : expr.body;
  for (int i = 0; i < result.size(); ++i) {
    std::vector<Slots> numbers;
    numbers.reserve(args.size());
    for (const Slots& a : args) numbers.emplace_back(entry_of(a, i));
    if (expr.kind == Expr::Kind::kOp) {
      result.entries[i] =
          program_.apply(expr.op, numbers[0](0, 0), args.size() == 2 ? numbers[1](0, 0) : 0);
    } else {
      result.entries[i] = (body != nullptr ? call(*body, numbers) : builtin(expr, numbers))(0, 0);
    }
  }
  return result;
}

Slots Compiler::fold(const Expr& expr) {
  const long from = integer(expr.args[0]);
  const long to = integer(expr.args[1]);
  if (to < from) return evaluated(expr);
  std::vector<Slots> items;
  for (long k = from; k <= to; ++k) {
    locals_.emplace_back(program_.constant(static_cast<double>(k)));
    Slots item = compile(expr.args[2]);
    locals_.pop_back();
    if (expr.kind == Expr::Kind::kFold && k > from) {
      items[0] = binary(expr, expr.op, items[0], item);
    } else {
      items.push_back(std::move(item));
    }
  }
  return expr.kind == Expr::Kind::kFold ? items[0] : list(items);
}

Slots Compiler::subscript(const Expr& expr) {
  Slots a = compile(expr.args[0]);
  const auto position = [&](const Expr& index, int count) {
    if (index.kind == Expr::Kind::kAll) return 0;
    return Doubles::position(index, static_cast<double>(integer(index)), count);
  };
  const bool whole_column = expr.args[1].kind == Expr::Kind::kAll;
  if (expr.args.size() == 2) return whole_column ? a : a.entries[position(expr.args[1], a.size())];
  const bool whole_row = expr.args[2].kind == Expr::Kind::kAll;
  const int top = position(expr.args[1], a.rows);
  const int left = position(expr.args[2], a.cols);
  Slots result(whole_column ? a.rows : 1, whole_row ? a.cols : 1, 0, {whole_column, whole_row});
  for (int i = 0; i < result.size(); ++i)
    result.entries[i] = a(top + i / result.cols, left + i % result.cols);
  return result;
}

}  // namespace lemmata::language
