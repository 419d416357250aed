#pragma once

// The shape of an operation's result, from those of its arguments.

#include <optional>

#include "lemmata/language/syntax/sizes.hpp"

namespace lemmata::language {

/// None for a shape that depends on the point in a way that only evaluation can follow.
using Type = std::optional<Shape>;

inline const Shape kNumber{};

/// Each function throws BadInput if the shapes cannot fit.
class ShapeRules {
 public:
  explicit ShapeRules(SizeSolver& sizes) : sizes_(sizes) {}

  /// Throws BadInput if, for arguments of these shapes, the notation has two usual meanings.
  void refuse_two_readings(const Expr& expr, const std::vector<Type>& args) const;
  void require_number(const Expr& expr, const Type& type) const;

  Type operation(const Expr& expr, const std::vector<Type>& args);
  /// Of a function that is applied entry by entry. A number goes with every entry.
  Type entrywise(const Expr& expr, const std::vector<Type>& args);
  /// For I and ones, whose sizes are values, it only checks the arguments.
  Type builtin(const Expr& expr, const std::vector<Type>& args);
  /// Of `count` items: a vector of numbers, or a matrix of rows.
  Type list(const Expr& expr, const std::vector<Type>& items, const Size& count);
  Type subscript(const Expr& expr, const std::vector<Type>& args);
  /// Of a value that may be either.
  Type either(const Type& a, const Type& b);

 private:
  Type product(const Expr& expr, const Shape& a, const Shape& b);
  Shape alike(const Expr& expr, std::string_view operation, const Shape& a, const Shape& b);
  Type diagonal(const Expr& expr, const Shape& a);
  /// A product of two symbolic sizes has a name, but no value.
  [[nodiscard]] Shape kronecker(const Shape& a, const Shape& b) const;
  void require_square(const Expr& expr, const Shape& a);
  void require_same_entries(const Expr& expr, const Shape& a, const Shape& b);
  [[nodiscard]] std::optional<Size> length_of(const Shape& a) const;

  SizeSolver& sizes_;
};

}  // namespace lemmata::language
