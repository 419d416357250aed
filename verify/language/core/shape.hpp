#pragma once

// The types of expressions. docs/meaning.md has their rules.

#include <memory>
#include <string>
#include <vector>

#include "lemmata/language/core/source.hpp"

namespace lemmata::language {

struct Expr;

/// The directions in which a value extends, even where its length happens to be 1. They tell a row
/// vector from a matrix of one row, whose norms differ.
struct Axes {
  bool down = false;
  bool across = false;

  bool operator==(const Axes&) const = default;
};

inline constexpr Axes kNumberAxes{false, false};
inline constexpr Axes kVectorAxes{true, false};
inline constexpr Axes kMatrixAxes{true, true};

/// A count of rows or columns, as a constant plus whole multiples of the claim's own numbers.
struct Size {
  struct Part {
    std::string name;  ///< As it was typed. With `scope`, it tells parts apart.
    int scope = 0;     ///< The innermost counter or parameter that it may read; 0 for none.
    long times = 1;
    std::shared_ptr<const Expr> value;  ///< None where it cannot be evaluated.
    std::size_t locals = 0;             ///< How many counters and parameters `value` sees.

    bool operator==(const Part& other) const {
      return name == other.name && scope == other.scope && times == other.times;
    }
  };

  long constant = 0;
  std::vector<Part> parts;  ///< In order of name and scope, none of them 0 times.

  Size(long count = 0) : constant(count) {}
  explicit Size(Part part) : parts{std::move(part)} {}

  bool operator==(const Size&) const = default;
};

Size operator+(Size a, const Size& b);
Size operator*(long factor, Size a);
inline Size operator-(Size a, const Size& b) { return std::move(a) + -1 * b; }

/// Along a direction that it does not extend in, the size is 1.
struct Shape {
  Axes axes;
  Size rows = 1;
  Size cols = 1;

  [[nodiscard]] bool is_number() const { return axes == kNumberAxes; }
  bool operator==(const Shape&) const = default;
};

std::string size_text(const Size& size);
/// "a number", or as "n × 1".
std::string shape_text(const Shape& shape);

// The mistakes of shape. The type checker finds those that do not depend on the point.

BadInput misfit(const Expr& expr, std::string_view operation, const Shape& a, const Shape& b);
BadInput not_a_number(const Expr& expr, const Shape& shape);
BadInput not_square(const Expr& expr, const Shape& shape);
BadInput ragged_rows(const Expr& expr);
BadInput one_index_of_a_matrix(const Expr& expr);

/// Whether `expr` is a sqrt, an exp or a log without a dot, which a square matrix may not meet.
bool has_two_meanings_on_a_square(const Expr& expr);
BadInput two_meanings(const Expr& expr);

}  // namespace lemmata::language
