#include "lemmata/language/syntax/types.hpp"

#include <deque>

#include "lemmata/language/syntax/shape_rules.hpp"

namespace lemmata::language {
namespace {

using Kind = Expr::Kind;

/// Past these a shape is left to the evaluator, which has limits of its own.
constexpr int kMostDepth = 1500;
constexpr std::size_t kMostInstances = 1000;
constexpr std::size_t kMostIrregular = 8;
constexpr long kLargestCoefficient = 1 << 30;

/// A sequence whose elements do not all have the shape of its first.
struct Irregular {
  int definition;
};

bool mentions(const Expr& expr, int definition) {
  return (expr.kind == Kind::kDefined && expr.index == definition) ||
         std::ranges::any_of(expr.args,
                             [=](const Expr& part) { return mentions(part, definition); });
}

/// A rule for one element, or else a branch of the general rule that does not recur.
const Expr& base_case(const Definition& sequence, int index) {
  const auto given = std::ranges::find(sequence.rules, false, &Definition::Rule::general);
  const Expr* body = &(given == sequence.rules.end() ? sequence.rules[0] : *given).body;
  while (body->kind == Kind::kOp && body->op == Op::kIf)
    body = &body->args[mentions(body->args[1], index) ? 2 : 1];
  return *body;
}

class TypeChecker {
 public:
  TypeChecker(const Problem& plain, const std::set<int>& irregular)
      : plain_(plain), problem_(plain), irregular_(irregular), sizes_(plain), rules_(sizes_) {
    problem_.definitions.reserve(plain.definitions.size() + kMostInstances);
    instances_.resize(plain.definitions.size());
  }

  Problem run() && {
    for (Variable& variable : problem_.variables) variables_.push_back(declare(variable, false));
    for (Variable& draw : problem_.draws) variables_.push_back(declare(draw, true));
    for (Expr& assumption : problem_.assumptions) of(assumption);
    number(problem_.subject);
    for (const Noted& noted : noted_) write_down(noted);
    std::erase_if(problem_.undotted, [this](const Excerpt& name) {
      return std::ranges::none_of(of_matrices_, [&name](const Excerpt& call) {
        return call.source == name.source && call.begin <= name.begin && name.end <= call.end;
      });
    });
    return std::move(problem_);
  }

 private:
  struct Local {
    Type type;
    int scope;
  };
  using Locals = std::vector<Local>;

  /// A definition, as checked for arguments of these shapes.
  struct Instance {
    std::vector<Type> arguments;
    int index;
    Locals parameters;
    Type result = kNumber;
  };

  /// An expression whose sizes may not all be settled yet.
  struct Noted {
    Expr* expr;
    Shape shape;
    Locals locals;
  };

  Shape declare(Variable& variable, bool is_draw) {
    for (std::optional<Expr>* part : {&variable.low.at, &variable.high.at, &variable.count}) {
      if (*part) number(**part);
    }
    for (Expr& argument : variable.args) {
      const Type type = of(argument);
      if (!is_draw) rules_.require_number(argument, type);
    }
    if (variable.count) return {kVectorAxes, size_of(*variable.count)};
    if (is_draw || variable.is_scalar()) return kNumber;
    if (variable.is_vector()) return {kVectorAxes, size_of(variable.args.front())};
    return {kMatrixAxes, size_of(variable.args.front()), size_of(variable.args.back())};
  }

  void number(Expr& expr) { rules_.require_number(expr, of(expr)); }

  Type of(Expr& expr) {
    static const auto shared_number = std::make_shared<const Shape>();
    if (depth_ == kMostDepth) return std::nullopt;
    ++depth_;
    Type type = infer(expr);
    --depth_;
    if (type && type->is_number()) expr.shape = shared_number;
    if (type && !type->is_number()) {
      expr.shape = std::make_shared<const Shape>(*type);
      noted_.push_back({&expr, *type, locals_});
    }
    return type;
  }

  Type infer(Expr& expr) {
    if (expr.kind == Kind::kFold || expr.kind == Kind::kTabulate) return over_range(expr);
    std::vector<Type> args;
    args.reserve(expr.args.size());
    for (Expr& argument : expr.args) args.push_back(of(argument));
    rules_.refuse_two_readings(expr, args);
    if (has_two_meanings_on_a_square(expr) && (!args[0] || args[0]->axes == kMatrixAxes))
      of_matrices_.push_back(expr.where);
    if (expr.kind == Kind::kDefined) {
      if (!expr.is_entrywise()) return defined(expr, args);
      rules_.require_number(expr, defined(expr, std::vector<Type>(args.size(), kNumber)));
    }
    try {
      return result_of(expr, args);
    } catch (const BadInput&) {
      // A witness file gives each size a value, at which a branch that is not taken may misfit.
      if (!problem_.variables.empty()) throw;
      return std::nullopt;
    }
  }

  Type result_of(const Expr& expr, const std::vector<Type>& args) {
    if (expr.is_entrywise()) return rules_.entrywise(expr, args);
    switch (expr.kind) {
      case Kind::kLiteral:
        return Shape{expr.literal->axes(), expr.literal->rows, expr.literal->cols};
      case Kind::kVariable:
        return variables_.at(expr.index);
      case Kind::kLocal:
        return locals_[expr.index].type;
      case Kind::kOp:
        return rules_.operation(expr, args);
      case Kind::kBuiltin:
        return builtin(expr, args);
      case Kind::kList:
        return rules_.list(expr, args, std::ssize(args));
      case Kind::kSubscript:
        return rules_.subscript(expr, args);
      case Kind::kExpectation:
        rules_.require_number(expr.args[0], args[0]);
        break;
      case Kind::kDefined:
      case Kind::kInfinity:
      case Kind::kAll:
      case Kind::kReduce:
      case Kind::kFormula:
      case Kind::kFold:
      case Kind::kTabulate:
        break;
    }
    return kNumber;
  }

  Type builtin(const Expr& expr, const std::vector<Type>& args) {
    Type type = args.empty() ? kNumber : rules_.builtin(expr, args);
    if (expr.builtin != Builtin::kIdentity && expr.builtin != Builtin::kOnes) return type;
    const Size n = args.empty() ? sizes_.unknown() : size_of(expr.args[0]);
    if (expr.builtin == Builtin::kIdentity) return Shape{kMatrixAxes, n, n};
    return args.size() == 1 ? Shape{kVectorAxes, n} : Shape{kMatrixAxes, n, size_of(expr.args[1])};
  }

  Type over_range(Expr& expr) {
    number(expr.args[0]);
    number(expr.args[1]);
    locals_.push_back({kNumber, ++scopes_});
    Type term = of(expr.args[2]);
    locals_.pop_back();
    if (expr.kind == Kind::kTabulate)
      return rules_.list(expr, {term}, size_of(expr.args[1]) - size_of(expr.args[0]) + 1);
    if (expr.op == Op::kMul && term && !sizes_.fit(term->rows, term->cols)) return std::nullopt;
    return term;
  }

  Locals locals_of(const std::vector<Type>& types) {
    Locals locals;
    for (const Type& type : types) locals.push_back({type, ++scopes_});
    return locals;
  }

  Type in_frame(Expr& body, Locals locals) {
    locals_.swap(locals);
    Type type = of(body);
    locals_.swap(locals);
    return type;
  }

  Type defined(Expr& expr, std::vector<Type> args) {
    const Definition& generic = plain_.definitions[expr.index];
    if (generic.kind == Definition::Kind::kSequence) {
      rules_.require_number(expr.args[0], args[0]);
      return sequence(expr.index);
    }
    for (Type& type : args) type = type ? Type(sizes_.resolved(*type)) : type;
    std::deque<Instance>& instances = instances_[expr.index];
    const auto found = std::ranges::find(instances, args, &Instance::arguments);
    if (found != instances.end()) return call(expr, *found);
    int index = expr.index;
    if (!instances.empty()) {
      if (problem_.definitions.size() == plain_.definitions.size() + kMostInstances)
        throw expr.where.error("the claim's functions are called with too many different shapes.");
      index = static_cast<int>(problem_.definitions.size());
      problem_.definitions.push_back(generic);
    }
    Instance& instance = instances.emplace_back(Instance{args, index, locals_of(args)});
    instance.result = std::nullopt;  // For a call from within, by way of a sequence.
    instance.result = in_frame(problem_.definitions[index].rules[0].body, instance.parameters);
    return call(expr, instance);
  }

  /// Points `expr` at the instance, and writes its arguments into the sizes of the result.
  Type call(Expr& expr, const Instance& instance) {
    expr.index = instance.index;
    if (!instance.result) return std::nullopt;
    Shape shape = sizes_.resolved(*instance.result);
    for (Size* size : {&shape.rows, &shape.cols}) {
      for (const Size::Part& part : std::vector(size->parts)) {
        const auto parameter = std::ranges::find(instance.parameters, part.scope, &Local::scope);
        if (parameter == instance.parameters.end() || !part.value ||
            part.value->kind != Kind::kLocal)
          continue;
        *size = *size - Size(part) + part.times * size_of(expr.args[part.value->index]);
      }
    }
    return shape;
  }

  /// Takes every element to have the shape of the base case, and checks that.
  Type sequence(int index) {
    if (irregular_.size() > kMostIrregular || irregular_.contains(index)) {
      if (!instances_[index].empty()) return std::nullopt;
      instances_[index].push_back({.result = std::nullopt});
      for (Definition::Rule& rule : problem_.definitions[index].rules)
        element(rule.body, rule.general);
      return std::nullopt;
    }
    if (!instances_[index].empty()) return instances_[index][0].result;
    Type& type = instances_[index].emplace_back().result;
    try {
      Definition& definition = problem_.definitions[index];
      const bool has_given = !std::ranges::all_of(definition.rules, &Definition::Rule::general);
      type = element(copies_.emplace_back(base_case(definition, index)), !has_given);
      for (Definition::Rule& rule : definition.rules) {
        if (!rules_.either(type, element(rule.body, rule.general))) throw Irregular{index};
      }
    } catch (const BadInput&) {
      throw Irregular{index};
    }
    return type;
  }

  Type element(Expr& body, bool has_index) {
    return in_frame(body, locals_of(std::vector<Type>(has_index ? 1 : 0, kNumber)));
  }

  /// The value of a number that has been checked, as a size.
  Size size_of(const Expr& expr) {
    const std::optional<Size> linear = depth_ < kMostDepth ? linear_form(expr) : std::nullopt;
    const auto is_modest = [](long n) { return std::abs(n) <= kLargestCoefficient; };
    if (linear && is_modest(linear->constant) &&
        std::ranges::all_of(linear->parts, is_modest, &Size::Part::times)) {
      return *linear;
    }
    Size::Part part{.name = expr.where.text(), .value = std::make_shared<const Expr>(expr)};
    if (expr.kind == Kind::kVariable && expr.index < plain_.size())
      part.name = plain_.variables[expr.index].name;
    if (expr.first_local >= std::ssize(locals_)) {
      part.locals = expr.first_local == std::numeric_limits<int>::max() ? 0 : locals_.size();
    } else {
      part.locals = expr.kind == Kind::kLocal ? expr.index + 1 : locals_.size();
    }
    if (part.locals > 0) part.scope = locals_[part.locals - 1].scope;
    return Size(part);
  }

  std::optional<Size> linear_form(const Expr& expr) {
    if (expr.kind == Kind::kLiteral) {
      const Span x = expr.literal->spans[0];
      const bool is_count = x.is_point() && x.low == std::floor(x.low) && x.magnitude() < 0x1p53;
      return is_count ? std::optional<Size>(std::lround(x.low)) : std::nullopt;
    }
    if (const Expr* same = synonym_of(expr)) return size_of_constant(*same);
    if (expr.kind == Kind::kBuiltin && !expr.args.empty() && expr.args[0].shape) {
      if (expr.builtin == Builtin::kRows) return expr.args[0].shape->rows;
      if (expr.builtin == Builtin::kCols) return expr.args[0].shape->cols;
    }
    if (expr.kind != Kind::kOp) return std::nullopt;
    if (expr.op == Op::kNeg) return -1 * size_of(expr.args[0]);
    if (expr.op != Op::kAdd && expr.op != Op::kSub && expr.op != Op::kMul) return std::nullopt;
    if (!std::ranges::all_of(expr.args,
                             [](const Expr& x) { return x.shape && x.shape->is_number(); }))
      return std::nullopt;
    const Size a = size_of(expr.args[0]);
    const Size b = size_of(expr.args[1]);
    if (expr.op != Op::kMul) return expr.op == Op::kAdd ? a + b : a - b;
    if (!a.parts.empty() && !b.parts.empty()) return std::nullopt;
    return a.parts.empty() ? a.constant * b : b.constant * a;
  }

  /// What a named value stands for, or the one value of a variable, as in `n in 3..3`.
  [[nodiscard]] const Expr* synonym_of(const Expr& expr) const {
    if (expr.kind == Kind::kDefined && expr.args.empty())
      return &problem_.definitions[expr.index].rules[0].body;
    if (expr.kind != Kind::kVariable || expr.index >= problem_.size()) return nullptr;
    const Variable& variable = problem_.variables[expr.index];
    const bool is_fixed = variable.is_scalar() && variable.low.at && variable.high.at &&
                          variable.low.at->where.text() == variable.high.at->where.text();
    return is_fixed ? &*variable.low.at : nullptr;
  }

  /// size_of an expression outside every counter and parameter, worked out once.
  Size size_of_constant(const Expr& expr) {
    if (const auto found = constants_.find(&expr); found != constants_.end()) return found->second;
    Locals outer = std::exchange(locals_, {});
    depth_ += expr.height;
    const Size size = size_of(expr);
    depth_ -= expr.height;
    locals_ = std::move(outer);
    return constants_[&expr] = size;
  }

  void write_down(const Noted& noted) const {
    Shape shape = sizes_.resolved(noted.shape);
    for (Size* size : {&shape.rows, &shape.cols}) {
      for (Size::Part& part : size->parts) {
        if (part.scope != 0 && std::ranges::count(noted.locals, part.scope, &Local::scope) == 0)
          part.value = nullptr;
        if (!part.value && noted.expr->is_bare_identity())
          throw noted.expr->where.error("nothing here implies the size of I. Write I(n).");
      }
    }
    noted.expr->shape = std::make_shared<const Shape>(std::move(shape));
  }

  const Problem& plain_;
  Problem problem_;
  const std::set<int>& irregular_;
  SizeSolver sizes_;
  ShapeRules rules_;
  std::vector<Shape> variables_;
  std::vector<std::deque<Instance>> instances_;  ///< By definition.
  std::map<const Expr*, Size> constants_;
  std::deque<Expr> copies_;
  std::vector<Noted> noted_;
  std::vector<Excerpt> of_matrices_;  ///< The calls of sqrt, exp and log that may be of one.
  Locals locals_;
  int scopes_ = 0;
  int depth_ = 0;
};

}  // namespace

Problem typed(const Problem& problem) {
  for (std::set<int> irregular;;) {
    try {
      return TypeChecker(problem, irregular).run();
    } catch (const Irregular& sequence) {
      irregular.insert(sequence.definition);
    }
  }
}

}  // namespace lemmata::language
