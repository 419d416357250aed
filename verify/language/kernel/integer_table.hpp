#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "lemmata/language/core/evaluate/evaluator.hpp"

namespace lemmata::language {

/// The values of the integer variables of a problem with scalar variables, in order. A row has a
/// place for every variable. It needs a TermPool.
class IntegerTable {
 public:
  explicit IntegerTable(const Problem& problem)
      : problem_(problem), evaluator_(problem), row_(problem.size()) {}

  /// The number of rows, or none if it is above `limit` or not fixed, or no variable is an integer.
  std::optional<std::int64_t> count(std::int64_t limit);

  /// Stops, and returns false, once `visit` does.
  bool all_of(const std::function<bool(const std::vector<long>&)>& visit);

  /// With none for each real variable.
  [[nodiscard]] std::vector<Term> terms_of(const std::vector<long>& row) const;

 private:
  long end_of(const Variable::Bound& bound, int sign);
  /// `run` gets the last integer variable and its range, for each value of those before it.
  bool walk(int i, const std::function<bool(int, long, long)>& run);

  const Problem& problem_;
  Evaluator<Term> evaluator_;
  std::vector<long> row_;
};

}  // namespace lemmata::language
