#pragma once

#include <vector>

#include "lemmata/language/kernel/judge.hpp"
#include "lemmata/reports/results.hpp"

namespace lemmata::language {

/// The values that the integers took at some points, and the sizes of the other numbers but 0.
class Reach {
 public:
  void add(const Problem& problem, const Assignment<double>& point);
  void merge(const Reach& other);

  /// Minus infinity if there is none.
  [[nodiscard]] double greatest(int variable) const;

  /// What is `untested` is the ends of integer ranges that were not reached.
  [[nodiscard]] Coverage coverage(const Problem& problem, std::int64_t tried,
                                  std::int64_t met) const;

 private:
  struct Extent {
    double least = kInfinity;
    double greatest = -kInfinity;
  };

  std::vector<Extent> extents_;
};

/// The value of an end that reads no variable. It is infinite, with this sign, if there is no end.
std::optional<double> fixed_end(const Problem& problem, const Variable::Bound& end, int sign);

}  // namespace lemmata::language
