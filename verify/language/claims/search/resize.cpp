#include "lemmata/language/claims/search/resize.hpp"

#include "lemmata/language/claims/search/exact_point.hpp"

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

}  // namespace lemmata::language
