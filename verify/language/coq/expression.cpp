#include "lemmata/language/coq/expression.hpp"

#include <bit>

#include <fmt/args.h>
#include <fmt/format.h>

#include "lemmata/language/core/functions/function.hpp"

namespace lemmata::language::coq {
namespace {

constexpr std::size_t kLongestText = 100'000;
constexpr int kLargestExponent = 2000;

std::string fill(const std::string& format, const std::vector<std::string>& texts) {
  fmt::dynamic_format_arg_store<fmt::format_context> store;
  for (const std::string& text : texts) store.push_back(text);
  return fmt::vformat(format, store);
}

Form infix(Op op, std::string_view symbol, int level, int left, int right) {
  return {op, fmt::format("{{}} {} {{}}", symbol), level, {left, right}};
}

Form function(Op op, std::string_view name) {
  const std::vector<int> operands(arity(op), kAtom);
  return {op, fmt::format("{} {}", name, arity(op) == 1 ? "{}" : "{} {}"), kApplication, operands};
}

Form form_of(Op op) {
  // clang-format off
  switch (op) {
    case Op::kNeg: return {op, "- {}", kUnary, {kPower}};
    case Op::kAdd: case Op::kSub: return infix(op, spelling(op), kSum, kSum, kProduct);
    case Op::kMul: case Op::kDiv: return infix(op, spelling(op), kProduct, kProduct, kPower);
    case Op::kLess: case Op::kLessEqual: return infix(op, spelling(op), kComparison, kSum, kSum);
    case Op::kEqual: return infix(op, "=", kComparison, kSum, kSum);
    case Op::kAnd: return infix(op, "/\\", kConjunction, kComparison, kConjunction);
    case Op::kOr: return infix(op, "\\/", kDisjunction, kComparison, kDisjunction);
    case Op::kNot: return {op, "~ {}", kConjunction, {kApplication}};
    case Op::kMin: return function(op, "Rmin");
    case Op::kMax: return function(op, "Rmax");
    case Op::kPow: return function(op, "power");
    case Op::kFunction:
      if (const char* name = op.function().coq_name) return function(op, name);
      throw NotExportable(fmt::format("Coq's libraries have no {}", spelling(op)));
    default: return function(op, spelling(op));
  }
  // clang-format on
}

Expression write(Term term, Substitution& done) {
  if (const auto found = done.find(term); found != done.end()) return found->second;
  const auto argument = [&](int k) { return write(term->args[k], done); };
  const auto compound = [&]() -> Expression {
    if (term->op == Op::kIf) return choice_of(argument(0), argument(1), argument(2));
    if (term->op == fn::kSign) {
      Form form = form_of(Op::kDiv);
      form.value = [](const std::vector<Term>& args) { return make(fn::kSign, args[0]); };
      return with_form(form, {argument(0), operation(fn::kAbs, {argument(0)})});
    }
    if (term->op == Op::kPow && term->args[1]->value) {
      return term->args[1]->is_integer() ? whole_power_of(argument(0), *term->args[1]->value)
                                         : root_of(argument(0), argument(1));
    }
    if (arity(term->op) == 1) return operation(term->op, {argument(0)});
    return operation(term->op, {argument(0), argument(1)});
  };
  if (term->value) return number(*term->value);
  if (term->op == Op::kPi) return leaf("PI", term);
  if (term->op == Op::kVariable) return leaf(variable_name(std::countr_zero(term->uses)), term);
  if (arity(term->op) == 0) throw NotExportable("a part of it is undefined, though never reached");
  return done[term] = compound();
}

}  // namespace

bool Written::is_rational() const {
  return args.empty() || op() == Op::kNeg || (op() >= Op::kAdd && op() <= Op::kDiv) ||
         form.exponent;
}

Expression leaf(std::string text, Term value, int level) {
  return std::make_shared<const Written>(Written{{.level = level}, {}, std::move(text), value});
}

Expression number(const Rational& value) {
  if (denominator(value) == 1) return leaf(value.str(), Term(value), value < 0 ? kUnary : kAtom);
  return leaf(fmt::format("{} / {}", numerator(value).str(), denominator(value).str()), Term(value),
              kProduct);
}

Expression with_form(const Form& form, std::vector<Expression> args) {
  std::vector<std::string> texts;
  std::vector<Term> values;
  for (std::size_t k = 0; k < args.size(); ++k) {
    const std::string& own = args[k]->text;
    // Coq reads "- 2" as one numeral, which its tactics do not take for the opposite of 2.
    const bool merges =
        form.op == Op::kNeg && own.find_first_not_of("0123456789") == std::string::npos;
    texts.push_back(args[k]->form.level <= form.operands[k] && !merges ? own : '(' + own + ')');
    values.push_back(args[k]->value);
  }
  std::string text = fill(form.format, texts);
  if (text.size() > kLongestText) throw NotExportable("an expression in its proof is too long");
  const Term value = form.value ? form.value(values)
                                : make(form.op, values[0], values.size() > 1 ? values[1] : Term());
  return std::make_shared<const Written>(Written{form, std::move(args), std::move(text), value});
}

Expression operation(Op op, std::vector<Expression> args) {
  return with_form(form_of(op), std::move(args));
}

Expression whole_power_of(const Expression& base, const Rational& exponent) {
  if (abs(exponent) > kLargestExponent)
    throw NotExportable(fmt::format("it has a whole exponent above {}", kLargestExponent));
  const Term n(exponent);
  const std::string power = "{} ^ " + abs(exponent).str();
  return with_form({.op = Op::kPow,
                    .format = exponent < 0 ? "/ " + power : power,
                    .level = exponent < 0 ? kUnary : kPower,
                    .operands = {kApplication},
                    .value = [n](const std::vector<Term>& args) { return pow(args[0], n); },
                    .exponent = n},
                   {base});
}

Expression root_of(const Expression& base, const Expression& exponent) {
  return with_form(function(Op::kPow, "root"), {base, exponent});
}

Expression choice_of(const Expression& comparison, const Expression& then,
                     const Expression& otherwise) {
  const bool negated = comparison->op() == Op::kNot;
  const Expression& test = negated ? comparison->args[0] : comparison;
  const Op op = test->op();
  if (op < Op::kLess || op > Op::kEqual)
    throw NotExportable("the condition of an 'if' is more than one comparison");
  const std::map<Op, std::string_view> deciders{
      {Op::kLess, "Rlt_dec"}, {Op::kLessEqual, "Rle_dec"}, {Op::kEqual, "Req_EM_T"}};
  const auto value = [op, negated](const std::vector<Term>& args) {
    const Term truth = make(op, args[0], args[1]);
    return make(Op::kIf, negated ? make(Op::kNot, truth) : truth, args[2], args[3]);
  };
  return with_form({Op::kIf,
                    fmt::format("(if {} {{0}} {{1}} then {} else {})", deciders.at(op),
                                negated ? "{3}" : "{2}", negated ? "{2}" : "{3}"),
                    kAtom,
                    {kAtom, kAtom, kSum, kSum},
                    value},
                   {test->args[0], test->args[1], then, otherwise});
}

Expression denominator_of(const Expression& e) {
  Expression below;
  if (e->op() == Op::kDiv) below = e->args[1];
  if (e->form.exponent && *e->form.exponent->value < 0) below = e->args[0];
  return below && !below->value->value ? below : nullptr;
}

std::string variable_name(int index) { return fmt::format("x{}", index); }

Expression written(Term term, Substitution substitution) { return write(term, substitution); }

Rewritten in_arguments(const Expression& expression,
                       const std::function<Rewritten(const Expression&)>& each) {
  std::vector<Expression> args;
  std::vector<std::string> proofs;
  std::vector<std::string> holes;
  for (const Expression& argument : expression->args) {
    const Rewritten part = each(argument);
    args.push_back(part.expression);
    proofs.push_back(part.proof_term());
    holes.push_back(fmt::format("a{}", holes.size()));
  }
  if (std::ranges::count(proofs, "eq_refl") == std::ssize(proofs)) return {expression};
  const std::string count = args.size() == 1 ? "" : std::to_string(args.size());
  return {with_form(expression->form, args),
          fmt::format("(f_equal{} (fun {} : R => {}) {})", count, fmt::join(holes, " "),
                      fill(expression->form.format, holes), fmt::join(proofs, " "))};
}

}  // namespace lemmata::language::coq
