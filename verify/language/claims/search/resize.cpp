#include "lemmata/language/claims/search/resize.hpp"

#include <numbers>
#include <numeric>

#include "lemmata/language/claims/reach.hpp"
#include "lemmata/language/claims/search/exact/exact_point.hpp"

namespace lemmata::language {

void resize_into(const Problem& problem, const Assignment<double>& old, Assignment<double>& fresh,
                 Resizing way) {
  for (int v = 0; v < problem.size(); ++v) {
    if (problem.variables[v].is_integer()) continue;
    const Value<double>& a = old[v];
    Value<double>& b = fresh[v];
    const double small = largest_entry(a) / std::max(largest_entry(b), kTie) / 10;
    for (int i = 0; i < b.rows; ++i) {
      for (int j = 0; j < b.cols; ++j) {
        const bool is_new = i >= a.rows;
        if (way == Resizing::kStretch) {
          b(i, j) = a(i * a.rows / b.rows, j * a.cols / b.cols);
        } else if (way == Resizing::kRepeat || (!is_new && j < a.cols)) {
          b(i, j) = a(i % a.rows, j % a.cols);
        } else {
          b(i, j) *= problem.variables[v].is_symmetric() && is_new != (j >= a.cols) ? 0 : small;
        }
      }
    }
  }
}

bool bend_array(const Problem& problem, int index, Value<double>& array, int wave, double height) {
  const Variable& variable = problem.variables[index];
  const std::optional<double> low = fixed_end(problem, variable.low, -1);
  const std::optional<double> high = fixed_end(problem, variable.high, 1);
  if (array.size() < 2 || variable.orthogonal || !low || !high) return false;
  const int frequency = 1 + wave / 3;
  const auto factors = [&](int length) {
    std::vector<double> all(length, 1.0);
    for (int i = 0; i < length && length > 1; ++i) {
      const double place = wave % 3 == 0
                               ? i / (length - 1.0)
                               : std::log(wave % 3 == 1 ? i + 1 : length - i) / std::log(length);
      all[i] = std::exp(height * std::cos(std::numbers::pi * frequency * place));
    }
    return all;
  };
  const std::vector<double> down = factors(array.rows);
  const std::vector<double> across = factors(array.cols);
  for (int k = 0; k < array.size(); ++k)
    array.entries[k] *= down[k / array.cols] * across[k % array.cols];
  if (variable.domain >= Variable::Domain::kStochastic) {
    const int length = variable.is_vector() ? array.rows : array.cols;
    for (auto row = array.entries.begin(); row != array.entries.end(); row += length) {
      const double total = std::accumulate(row, row + length, 0.0);
      std::for_each(row, row + length, [total](double& x) { x /= total; });
    }
    return true;
  }
  for (double& x : array.entries) {
    x = std::clamp(x, *low, *high);
    if ((x == *low && variable.low.open) || (x == *high && variable.high.open)) return false;
  }
  return true;
}

}  // namespace lemmata::language
