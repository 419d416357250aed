#include "lemmata/language/syntax/shape_rules.hpp"

#include <fmt/format.h>

namespace lemmata::language {
namespace {

using Notation = Expr::Notation;

Shape transposed(const Shape& a) { return {{a.axes.across, a.axes.down}, a.cols, a.rows}; }

/// The shape of a result when one side is, or acts as, a number.
Shape scaled(const Shape& a, const Shape& b) { return a.is_number() ? b : a; }

}  // namespace

void ShapeRules::refuse_two_readings(const Expr& expr, const std::vector<Type>& args) const {
  if (args.empty()) return;
  const Type& a = args[0];
  const bool is_array = a && !a->is_number();
  if (expr.notation == Notation::kBeforeBrackets && is_array && args[1] == kNumber) {
    throw expr.where.error(fmt::format("this can be read in two ways. Write {0}[...] or {0}*(...).",
                                       expr.args[0].where.text()));
  }
  if (expr.notation == Notation::kBars && is_array) {
    throw expr.where.error(
        "bars around a vector or a matrix have several meanings. Write abs(...) for each entry, "
        "norm(...) or det(...).");
  }
  if (expr.notation == Notation::kDotAfterNumber && std::ranges::count(args, kNumber) == 0) {
    throw expr.where.error(
        "a dot between a number and '*' can be read in two ways. Write '.*' after a space for each "
        "entry, or '*' alone for the matrix product.");
  }
  if (expr.notation == Notation::kRaisedT && a == kNumber)
    throw expr.where.error("this would transpose a number. If T is an exponent, give its range.");
  if (has_two_meanings_on_a_square(expr) && is_array && a->axes == kMatrixAxes &&
      sizes_.are_equal(a->rows, a->cols)) {
    throw two_meanings(expr);
  }
}

void ShapeRules::require_number(const Expr& expr, const Type& type) const {
  if (type && !sizes_.may_be_one_by_one(*type)) throw not_a_number(expr, sizes_.resolved(*type));
}

void ShapeRules::require_square(const Expr& expr, const Shape& a) {
  if (!sizes_.fit(a.rows, a.cols)) throw not_square(expr, sizes_.resolved(a));
}

/// Of what is surely a row or a column.
std::optional<Size> ShapeRules::length_of(const Shape& a) const {
  if (sizes_.are_equal(a.cols, 1)) return a.rows;
  return sizes_.are_equal(a.rows, 1) ? std::optional(a.cols) : std::nullopt;
}

Shape ShapeRules::alike(const Expr& expr, std::string_view operation, const Shape& a,
                        const Shape& b) {
  // A number never gives a bare I its size.
  const bool fits = a.is_number() || b.is_number()
                        ? sizes_.may_be_one_by_one(a) && sizes_.may_be_one_by_one(b)
                        : sizes_.fit(a.rows, b.rows) && sizes_.fit(a.cols, b.cols);
  if (!fits) throw misfit(expr, operation, sizes_.resolved(a), sizes_.resolved(b));
  if (a.is_number() || b.is_number()) return scaled(a, b);
  // A sum with a vector is a vector.
  const Axes axes{a.axes.down && b.axes.down, a.axes.across && b.axes.across};
  return {axes, axes.down ? a.rows : 1, axes.across ? a.cols : 1};
}

Type ShapeRules::product(const Expr& expr, const Shape& a, const Shape& b) {
  if (a.is_number() || b.is_number()) return scaled(a, b);
  if (!sizes_.are_equal(a.cols, b.rows)) {
    if (sizes_.is_one_by_one(a) || sizes_.is_one_by_one(b)) return sizes_.is_one_by_one(a) ? b : a;
    const bool fits = sizes_.fit(a.cols, b.rows);
    const bool may_scale = sizes_.may_be_one_by_one(a) || sizes_.may_be_one_by_one(b);
    if (may_scale && !sizes_.are_equal(a.cols, b.rows)) return std::nullopt;
    if (!fits) throw misfit(expr, "*", sizes_.resolved(a), sizes_.resolved(b));
  }
  const Shape result{{a.axes.down, b.axes.across}, a.rows, b.cols};
  // A row times a column is a number, even if they were declared as matrices.
  return sizes_.is_one_by_one(result) && !sizes_.are_equal(a.cols, 1) ? kNumber : result;
}

Type ShapeRules::operation(const Expr& expr, const std::vector<Type>& args) {
  const Op op = expr.op;
  if (args.empty()) return kNumber;
  if (args.size() == 1) return args[0];
  if (op == Op::kIf) return either(args[1], args[2]);
  const Type& a = args[0];
  const Type& b = args[1];
  if (!a || !b) return expr.is_condition ? Type(kNumber) : std::nullopt;
  if (op == Op::kMul) return product(expr, *a, *b);
  if (op == Op::kMin || op == Op::kMax) return entrywise(expr, args);
  if (op == Op::kPow) {
    require_number(expr.args[1], b);
    require_square(expr, *a);
    return scaled(*a, *b);
  }
  const bool is_order = op == Op::kLess || op == Op::kLessEqual;
  if (op == Op::kDiv || is_order) {
    if (!sizes_.may_be_one_by_one(*b) || (is_order && !sizes_.may_be_one_by_one(*a)))
      throw misfit(expr, spelling(op), sizes_.resolved(*a), sizes_.resolved(*b));
    return is_order ? kNumber : scaled(*a, *b);
  }
  const Shape both = alike(expr, spelling(op), *a, *b);
  return expr.is_condition ? kNumber : both;
}

Type ShapeRules::entrywise(const Expr& expr, const std::vector<Type>& args) {
  Shape result;
  for (const Type& next : args) {
    if (!next) return std::nullopt;
    if (result.is_number() || next->is_number()) {
      if (result.is_number()) result = *next;
    } else if (sizes_.is_one_by_one(result) != sizes_.is_one_by_one(*next)) {
      if (sizes_.is_one_by_one(result)) result = *next;
    } else if (result != *next &&
               (sizes_.may_be_one_by_one(result) || sizes_.may_be_one_by_one(*next))) {
      return std::nullopt;
    } else {
      result = alike(expr, "entry by entry", result, *next);
    }
  }
  return result;
}

Type ShapeRules::diagonal(const Expr& expr, const Shape& a) {
  const bool is_square = a.axes == kMatrixAxes && sizes_.are_equal(a.rows, a.cols);
  if (!is_square) {
    if (const std::optional<Size> n = length_of(a)) return Shape{kMatrixAxes, *n, *n};
    if (sizes_.may_be_a_line(a)) return std::nullopt;
  }
  require_square(expr, a);
  return Shape{kVectorAxes, a.rows};
}

void ShapeRules::require_same_entries(const Expr& expr, const Shape& a, const Shape& b) {
  const std::optional<Size> m = length_of(a);
  const std::optional<Size> n = length_of(b);
  const bool fits = m && n ? sizes_.fit(*m, *n)
                           : (sizes_.fit(a.rows, b.rows) && sizes_.fit(a.cols, b.cols)) ||
                                 (sizes_.may_be_a_line(a) && sizes_.may_be_a_line(b));
  if (!fits)
    throw misfit(expr, expr.builtin == Builtin::kDot ? "dot" : "kl", sizes_.resolved(a),
                 sizes_.resolved(b));
}

Shape ShapeRules::kronecker(const Shape& a, const Shape& b) const {
  const auto times = [this](const Size& first, const Size& second) {
    const Size m = sizes_.resolved(first);
    const Size n = sizes_.resolved(second);
    if (m.parts.empty() || n.parts.empty())
      return m.parts.empty() ? m.constant * n : n.constant * m;
    const std::pair<std::string, std::string> names = std::minmax(size_text(m), size_text(n));
    return Size(Size::Part{.name = names.first + '*' + names.second});
  };
  return {{a.axes.down || b.axes.down, a.axes.across || b.axes.across},
          times(a.rows, b.rows),
          times(a.cols, b.cols)};
}

Type ShapeRules::builtin(const Expr& expr, const std::vector<Type>& args) {
  const Type& a = args[0];
  const Type& b = args.back();
  switch (expr.builtin) {
    case Builtin::kTranspose:
      return a ? Type(transposed(*a)) : a;
    case Builtin::kDiag:
      return a ? diagonal(expr, *a) : a;
    case Builtin::kInv:
    case Builtin::kExpm:
    case Builtin::kSqrtm:
    case Builtin::kLogm:
    case Builtin::kPowm:
      if (args.size() == 2) require_number(expr.args[1], b);
      if (a) require_square(expr, *a);
      return a;
    case Builtin::kTrace:
    case Builtin::kDet:
    case Builtin::kEig:
    case Builtin::kLambdaMin:
    case Builtin::kLambdaMax:
    case Builtin::kSpectralRadius:
      if (a) require_square(expr, *a);
      break;
    case Builtin::kIsPsd:
    case Builtin::kIsPd:
      if (a && b) require_square(expr, alike(expr, "⪯", *a, *b));
      return kNumber;
    case Builtin::kDot:
    case Builtin::kKl:
      if (a && b) require_same_entries(expr, *a, *b);
      return kNumber;
    case Builtin::kKron:
      return a && b ? Type(kronecker(*a, *b)) : std::nullopt;
    case Builtin::kTril:
    case Builtin::kTriu:
    case Builtin::kSoftmax:
      return a;
    case Builtin::kBinomial:
    case Builtin::kIdentity:
    case Builtin::kOnes:
      require_number(expr.args[0], a);
      break;
    case Builtin::kEntropy:
    case Builtin::kLogSumExp:
    case Builtin::kSigma:
    case Builtin::kNuclear:
    case Builtin::kNorm:
    case Builtin::kFro:
    case Builtin::kRows:
    case Builtin::kCols:
    case Builtin::kSigmaMin:
    case Builtin::kSigmaMax:
      break;
  }
  if (args.size() == 2) require_number(expr.args[1], b);
  return kNumber;
}

Type ShapeRules::list(const Expr& expr, const std::vector<Type>& items, const Size& count) {
  std::optional<Size> width;
  for (const Type& item : items) {
    if (item && !sizes_.may_be_a_line(*item)) throw ragged_rows(expr);
    const std::optional<Size> length = item ? length_of(*item) : std::nullopt;
    if (!length) return std::nullopt;
    if (!width) width = length;
    if (!sizes_.may_be_equal(*width, *length)) throw ragged_rows(expr);
  }
  return items[0]->is_number() ? Shape{kVectorAxes, count} : Shape{kMatrixAxes, count, *width};
}

Type ShapeRules::subscript(const Expr& expr, const std::vector<Type>& args) {
  const Type& a = args[0];
  for (std::size_t k = 1; k < args.size(); ++k) require_number(expr.args[k], args[k]);
  const bool whole_column = expr.args[1].kind == Expr::Kind::kAll;
  if (args.size() == 2) {
    if (a && !sizes_.may_be_a_line(*a)) throw one_index_of_a_matrix(expr);
    return whole_column ? a : kNumber;
  }
  const bool whole_row = expr.args[2].kind == Expr::Kind::kAll;
  if (!whole_column && !whole_row) return kNumber;
  if (!a) return a;
  return Shape{{whole_column, whole_row}, whole_column ? a->rows : 1, whole_row ? a->cols : 1};
}

Type ShapeRules::either(const Type& a, const Type& b) {
  if (!a || !b || a->axes != b->axes) return std::nullopt;
  sizes_.fit(a->rows, b->rows);
  sizes_.fit(a->cols, b->cols);
  return sizes_.resolved(*a) == sizes_.resolved(*b) ? a : std::nullopt;
}

}  // namespace lemmata::language
