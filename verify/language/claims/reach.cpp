#include "lemmata/language/claims/reach.hpp"

#include <fmt/format.h>

#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {

void Reach::add(const Problem& problem, const Assignment<double>& point) {
  extents_.resize(point.size());
  for (std::size_t i = 0; i < point.size(); ++i) {
    const bool is_integer = problem.variables[i].is_integer();
    for (const double entry : point[i].entries) {
      const double x = is_integer ? entry : std::abs(entry);
      if (!is_integer && !std::isnormal(x)) continue;
      extents_[i] = {std::min(extents_[i].least, x), std::max(extents_[i].greatest, x)};
    }
  }
}

void Reach::merge(const Reach& other) {
  extents_.resize(std::max(extents_.size(), other.extents_.size()));
  for (std::size_t i = 0; i < other.extents_.size(); ++i) {
    extents_[i] = {std::min(extents_[i].least, other.extents_[i].least),
                   std::max(extents_[i].greatest, other.extents_[i].greatest)};
  }
}

double Reach::greatest(int variable) const {
  return variable < std::ssize(extents_) ? extents_[variable].greatest : -kInfinity;
}

Coverage Reach::coverage(const Problem& problem, std::int64_t tried, std::int64_t met) const {
  Coverage result{.tried = tried, .met = met};
  for (std::size_t i = 0; i < extents_.size(); ++i) {
    const Variable& variable = problem.variables[i];
    const auto [least, greatest] = extents_[i];
    if (least > greatest) {
      result.untested.push_back(fmt::format("{} other than 0", variable.name));
      continue;
    }
    (variable.is_integer() ? result.sizes : result.scales)
        .push_back({variable.name, least, greatest});
    if (!variable.is_integer()) continue;
    if (fixed_end(problem, variable.low, -1).value_or(least) <= least - 1)
      result.untested.push_back(fmt::format("{} < {}", variable.name, least));
    if (fixed_end(problem, variable.high, 1).value_or(greatest) >= greatest + 1)
      result.untested.push_back(fmt::format("{} > {}", variable.name, greatest));
  }
  return result;
}

std::optional<double> fixed_end(const Problem& problem, const Variable::Bound& end, int sign) {
  if (!end.at) return sign * kInfinity;
  if (end.at->uses != 0) return std::nullopt;
  const Budget untimed({.deadline = kNoDeadline});
  return Evaluator<double>(problem).scalar(*end.at);
}

}  // namespace lemmata::language
