#include "lemmata/language/core/shape.hpp"

#include <fmt/format.h>

#include "lemmata/language/core/tree.hpp"

namespace lemmata::language {
namespace {

bool is_one_by_one(const Shape& shape) { return shape.rows == 1 && shape.cols == 1; }

}  // namespace

Size operator+(Size a, const Size& b) {
  const auto key = [](const Size::Part& part) { return std::tie(part.name, part.scope); };
  a.constant += b.constant;
  for (const Size::Part& part : b.parts) {
    const auto place = std::ranges::lower_bound(a.parts, key(part), {}, key);
    if (place == a.parts.end() || key(*place) != key(part)) {
      a.parts.insert(place, part);
    } else {
      place->times += part.times;
      if (place->times == 0) a.parts.erase(place);
    }
  }
  return a;
}

Size operator*(long factor, Size a) {
  if (factor == 0) return 0;
  a.constant *= factor;
  for (Size::Part& part : a.parts) part.times *= factor;
  return a;
}

std::string size_text(const Size& size) {
  std::string text;
  const auto add = [&text](long times, const std::string& name) {
    if (times < 0 || !text.empty()) text += times < 0 ? '-' : '+';
    if (name.empty()) text += fmt::to_string(std::abs(times));
    if (!name.empty() && std::abs(times) != 1) text += fmt::format("{}*", std::abs(times));
    text += name;
  };
  for (const Size::Part& part : size.parts) add(part.times, part.name);
  if (size.constant != 0 || text.empty()) add(size.constant, "");
  return size.parts.size() + (size.constant != 0 ? 1 : 0) > 1 ? '(' + text + ')' : text;
}

std::string shape_text(const Shape& shape) {
  if (is_one_by_one(shape)) return "a number";
  return fmt::format("{} × {}", size_text(shape.rows), size_text(shape.cols));
}

BadInput misfit(const Expr& expr, std::string_view operation, const Shape& a, const Shape& b) {
  if (operation == "<" || operation == "<=") {
    return expr.where.error(
        fmt::format("the sides are {} and {}, and matrices have no order by '<'. Write A ⪯ B or "
                    "is_psd(B - A), or compare a norm, an eigenvalue or max(...).",
                    shape_text(a), shape_text(b)));
  }
  const bool adds_number =
      (operation == "+" || operation == "-") && (is_one_by_one(a) || is_one_by_one(b));
  return expr.where.error(fmt::format("the shapes do not fit '{}': {} and {}.{}", operation,
                                      shape_text(a), shape_text(b),
                                      adds_number ? " Did you mean a multiple of I(n)?" : ""));
}

BadInput not_a_number(const Expr& expr, const Shape& shape) {
  return expr.where.error(fmt::format("this is {}, where a number is needed.", shape_text(shape)));
}

BadInput not_square(const Expr& expr, const Shape& shape) {
  return expr.where.error(fmt::format("this needs a square matrix, not {}.", shape_text(shape)));
}

BadInput ragged_rows(const Expr& expr) {
  return expr.where.error("the rows of a matrix must be vectors of one length.");
}

BadInput one_index_of_a_matrix(const Expr& expr) {
  return expr.where.error("a matrix takes two indices, as A[i, j] or A[i, :].");
}

bool has_two_meanings_on_a_square(const Expr& expr) {
  return expr.kind == Expr::Kind::kOp && expr.notation != Expr::Notation::kDotted &&
         (expr.op == fn::kSqrt || expr.op == fn::kExp || expr.op == fn::kLog);
}

BadInput two_meanings(const Expr& expr) {
  const std::string argument = expr.args[0].where.text();
  return expr.where.error(fmt::format(
      "on a square matrix this has two meanings. Write {0}.({1}) for each entry, or {0}m({1}) for "
      "the function of the matrix.",
      spelling(expr.op), argument.size() <= 20 ? argument : "..."));
}

}  // namespace lemmata::language
