#pragma once

#include <map>
#include <set>

#include "lemmata/language/core/tree.hpp"

namespace lemmata::language {

/// Compares the symbolic sizes of one problem, and works out those of each bare `I`.
class SizeSolver {
 public:
  explicit SizeSolver(const Problem& problem);

  /// A size that the first `fit` with another one settles.
  Size unknown();
  /// With what has been settled written in.
  [[nodiscard]] Size resolved(const Size& size) const;
  [[nodiscard]] Shape resolved(const Shape& shape) const;

  [[nodiscard]] bool are_equal(const Size& a, const Size& b) const;
  /// False if they differ by a constant, or by variables that nothing in the claim ties together.
  /// An unknown size may equal only itself.
  [[nodiscard]] bool may_be_equal(const Size& a, const Size& b) const;
  /// may_be_equal, once an unknown size has been given the value that makes them equal.
  bool fit(const Size& a, const Size& b);

  [[nodiscard]] bool is_one_by_one(const Shape& a) const;
  [[nodiscard]] bool may_be_one_by_one(const Shape& a) const;
  [[nodiscard]] bool may_be_a_line(const Shape& a) const;

 private:
  std::set<std::string> free_;  ///< The variables that no condition restricts before they are used.
  std::map<int, Size> settled_;  ///< An unknown size is a part whose scope is below 0.
  int unknowns_ = 0;
};

}  // namespace lemmata::language
