#include "lemmata/language/claims/search/generate.hpp"

#include <bit>

#include "lemmata/engine/search/generators.hpp"
#include "lemmata/language/claims/search/exact/reflections.hpp"
#include "lemmata/language/claims/search/patterned.hpp"

namespace lemmata::language {
namespace {

using Domain = Variable::Domain;

constexpr double kMostEntriesOfAVariable = kMostEntries >> 6;
constexpr double kUsualSpread = 24;  ///< Of a size without an upper end.
constexpr int kMostOctaves = 100;    ///< How far from 1 rescaling may take an entry.

/// An open end at 0 is kept at a distance of 2^(−44)·`near_zero`.
Ends ends_of(const Variable& variable, Evaluator<double>& evaluator, double near_zero = 0x1p-20) {
  const auto end = [&](const Variable::Bound& bound, double inward) {
    if (!bound.at) return -inward * kLargest;
    const double x = std::clamp(evaluator.scalar(*bound.at), -kLargest, kLargest);
    if (variable.domain == Domain::kInteger) return inward * std::ceil(inward * x - 1e-9);
    const bool is_exact = x * 0x1p20 == std::floor(x * 0x1p20);
    return bound.open || !is_exact ? x + inward * std::abs(x == 0 ? near_zero : x) * 0x1p-44 : x;
  };
  return {end(variable.low, 1), end(variable.high, -1)};
}

/// It takes the same number of choices each time, so that a change to one leaves the rest in place.
double any_number(Choices& choices, const Ends& ends, double previous) {
  enum class Kind { kAnywhere, kEnd, kNearEnd, kSimple, kNearPrevious, kAnyScale };
  const Kind kind =
      choices.one_of({Kind::kAnywhere, Kind::kAnywhere, Kind::kAnywhere, Kind::kEnd, Kind::kNearEnd,
                      Kind::kSimple, Kind::kNearPrevious, Kind::kAnyScale});
  const double side = choices.chance(0.5) ? -1 : 1;
  const double u = choices.real(0, 1);
  const double low = ends.low > -kLargest / 2 ? ends.low : std::min(ends.high, 0.0) - 8;
  const double high = ends.high < kLargest / 2 ? ends.high : std::max(ends.low, 0.0) + 8;
  const double end = side > 0 ? low : high;
  const double anchor = std::clamp(0.0, ends.low, ends.high);
  double x = low + u * (high - low);
  if (kind == Kind::kEnd) x = end;
  if (kind == Kind::kNearEnd) x = end + side * (high - low) * std::exp2(-30 * u);
  if (kind == Kind::kSimple) x = side * std::floor(8 * u) / 2;
  if (kind == Kind::kNearPrevious)
    x = u < 0.3 ? previous : previous * (1 + side * std::exp2(-20 * u));
  if (kind == Kind::kAnyScale)
    x = anchor + (anchor == ends.low ? 1 : side) * std::exp2(60 * u - 30);
  return x >= ends.low && x <= ends.high ? x
                                         : std::clamp(low + u * (high - low), ends.low, ends.high);
}

double any_whole(Choices& choices, Ends ends, double spread) {
  ends.high = std::min({ends.high, std::max(ends.low, 0.0) + spread, std::max(ends.low, 0x1p52)});
  ends.low = std::max(ends.low, std::min(ends.high, -0x1p52));
  const double x =
      any_number(choices, {ends.low, ends.high < 0x1p52 ? ends.high + 0.999 : kLargest}, ends.low);
  return std::clamp(std::floor(x), ends.low, ends.high);
}

/// Entries in [−1, 1].
Matrix<double> unit_matrix(Choices& choices, int rows, int cols) {
  if (!choices.chance(0.25)) return any_matrix(choices, rows, cols);
  Matrix<double> a(rows, cols);
  for (double& entry : a.reshaped()) entry = choices.one_of({0.0, 1.0, -1.0});
  return a;
}

double any_scale(Choices& choices) {
  const bool scaled = choices.chance(0.5);
  const double exponent = std::round(choices.centred(12));
  return scaled ? std::exp2(exponent) : 1;
}

Matrix<double> bounded_matrix(Choices& choices, int rows, int cols, const Ends& ends) {
  const double scale = any_scale(choices);
  const double anchor = std::clamp(0.0, ends.low, ends.high);
  const double above = ends.high < kLargest / 2 ? ends.high - anchor : scale;
  const double below = ends.low > -kLargest / 2 ? anchor - ends.low : scale;
  return unit_matrix(choices, rows, cols).unaryExpr([&](double u) {
    const bool up = below == 0 || (above > 0 && u >= 0);
    return std::clamp(anchor + std::abs(u) * (up ? above : -below), ends.low, ends.high);
  });
}

/// D·(BBᵀ + ridge)·D, with so few bits in each part that it is exact.
Matrix<double> gram_matrix(Choices& choices, int n, bool definite) {
  const double scale = any_scale(choices);
  const double ridge = std::ldexp(definite ? 1 : 0, -choices.integer(0, 30));
  const int rank = n - (choices.chance(0.4) ? choices.integer(0, n - 1) : 0);
  const Matrix<double> b = (unit_matrix(choices, n, rank) * 0x1p16).array().round() * 0x1p-16;
  const bool badly_scaled = choices.chance(0.2);
  Vector<double> d(n);
  for (double& entry : d) entry = badly_scaled ? std::ldexp(1, -choices.integer(0, 8)) : 1;
  Matrix<double> a(n, n);
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j)
      a(i, j) = scale * d(i) * d(j) * (b.row(i).dot(b.row(j)) + (i == j ? ridge : 0));
  }
  return a;
}

Value<double> any_value(const Variable& variable, std::pair<int, int> shape, const Ends& ends,
                        const Region& region, Choices& choices) {
  const auto [rows, cols] = shape;
  Matrix<double> a;
  if (region.patterned) {
    a = patterned_array(variable, shape, ends, region.octaves, choices);
  } else if (variable.orthogonal) {
    a = choices.one_of({1.0, -1.0}) * orthogonal_factor(unit_matrix(choices, rows, cols));
  } else if (variable.domain <= Domain::kSymmetric) {
    a = bounded_matrix(choices, rows, cols, ends);
  } else if (variable.is_symmetric()) {
    a = gram_matrix(choices, rows, variable.domain == Domain::kPd);
  } else {
    a = variable.is_vector() ? Matrix<double>(distribution(choices, rows))
                             : stochastic_matrix(choices, rows, cols);
  }
  Value<double> value(rows, cols, 0, variable.is_vector() ? kVectorAxes : kMatrixAxes);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < cols; ++j)
      value(i, j) = variable.is_symmetric() && j > i ? a(j, i) : a(i, j);
  }
  return value;
}

/// Sometimes moves the latest value most of the way to an earlier one of its kind.
void draw_together(const Problem& problem, Assignment<double>& point, const Ends& ends,
                   Choices& choices) {
  Value<double>& value = point.back();
  for (std::size_t i = 0; i + 1 < point.size(); ++i) {
    const bool alike = problem.variables[i].domain == problem.variables[point.size() - 1].domain &&
                       point[i].rows == value.rows && point[i].cols == value.cols;
    if (!alike) continue;
    const bool near = choices.chance(0.25);
    const double share = std::ldexp(1, -choices.integer(1, 10));
    for (int k = 0; near && k < value.size(); ++k) {
      value.entries[k] = std::clamp((1 - share) * point[i].entries[k] + share * value.entries[k],
                                    ends.low, ends.high);
    }
    return;
  }
}

/// Within a row, on a grid so coarse that the sum stays exactly 1.
void move_mass(const Variable& variable, Value<double>& value, Choices& choices) {
  const int length = variable.is_vector() ? value.rows : value.cols;
  const int row = length * choices.integer(0, value.size() / length - 1);
  double& from = value.entries[row + choices.integer(0, length - 1)];
  double& to = value.entries[row + choices.integer(0, length - 1)];
  const double share = std::ldexp(1, -choices.integer(0, 12));
  const double wanted = choices.one_of({(from - to) / 2, share * from, (1 - share) * from});
  const double mass = std::trunc(wanted * 0x1p50) * 0x1p-50;
  from -= mass;
  to += mass;
}

/// They may leave their range.
void move_entries(const Variable& variable, Value<double>& value, const Ends& ends,
                  Choices& choices) {
  enum class Kind { kToEnd, kTogether, kOne, kAll };
  const Kind kind = choices.one_of({Kind::kToEnd, Kind::kTogether, Kind::kOne, Kind::kAll});
  double size = 0;
  for (const double x : value.entries) size = std::max(size, std::abs(x));
  const double step = std::ldexp(size, -choices.integer(0, 10));
  double& x = value.entries[choices.integer(0, value.size() - 1)];
  double& y = value.entries[choices.integer(0, value.size() - 1)];
  if (kind == Kind::kToEnd) {
    const double end = choices.one_of({ends.low, ends.high});
    x = std::abs(end) < kLargest / 2 ? end : -x;
  }
  if (kind == Kind::kTogether) x = y = (x + y) / 2;
  if (kind == Kind::kOne) x += choices.centred(step);
  if (kind == Kind::kAll) {
    for (double& entry : value.entries) entry += choices.centred(step);
  }
  for (int i = 0; variable.is_symmetric() && i < value.rows; ++i) {
    for (int j = 0; j < i; ++j) value(j, i) = value(i, j);
  }
}

void move_variable(const Variable& variable, Value<double>& value, const Ends& ends,
                   Choices& choices) {
  if (variable.domain >= Domain::kStochastic) return move_mass(variable, value, choices);
  // Only a power of two surely keeps a singular matrix semidefinite.
  const bool is_cone = variable.domain >= Domain::kPsd;
  if (!is_cone && choices.chance(0.75)) return move_entries(variable, value, ends, choices);
  const double factor = is_cone || choices.chance(0.5)
                            ? std::ldexp(1, choices.integer(-8, 8))
                            : 1 + std::ldexp(choices.centred(1), -choices.integer(0, 10));
  const bool stays_moderate = std::ranges::all_of(value.entries, [factor](double x) {
    return x == 0 || std::abs(std::log2(std::abs(x * factor))) < kMostOctaves;
  });
  for (double& entry : value.entries) entry *= stays_moderate ? factor : 1;
}

double any_size(Choices& choices, const Ends& ends, const Region& region, bool is_alone) {
  const double spread =
      ends.high < kLargest ? region.spread : std::min(region.spread, kUsualSpread);
  const double drawn = any_whole(choices, ends, spread);
  if (region.size == 0) return drawn;
  const double pinned = std::clamp<double>(region.size, ends.low, ends.high);
  return choices.chance(is_alone ? 0 : 0.2) ? std::min(drawn, pinned) : pinned;
}

bool is_past_the_limit(const Variable& variable, Evaluator<double>& evaluator,
                       Variables unbounded) {
  if (((variable.args.front().uses | variable.args.back().uses) & unbounded) == 0) return false;
  const double cols = variable.is_vector() ? 1 : evaluator.scalar(variable.args.back());
  return evaluator.scalar(variable.args.front()) * cols > kMostEntriesOfAVariable;
}

}  // namespace

Sizes::Sizes(const Problem& problem) {
  for (int i = problem.size() - 1; i >= 0; --i) {
    const Variable& variable = problem.variables[i];
    for (const Expr& size : variable.args) variables |= size.uses;
    if (!variable.is_integer()) variables &= ~only(i);
    if ((variables & only(i)) == 0) continue;
    variables |= variable.high.at ? variable.high.at->uses : 0;
  }
  for (int i = 0; i < problem.size(); ++i) {
    const std::optional<Expr>& high = problem.variables[i].high.at;
    if (!high || (high->uses & unbounded) != 0) unbounded |= variables & only(i);
  }
}

bool nudge(const Problem& problem, Evaluator<double>& evaluator, Assignment<double>& point,
           Choices& choices) {
  std::vector<int> movable;
  for (int i = 0; i < problem.size(); ++i) {
    if (!problem.variables[i].is_integer()) movable.push_back(i);
  }
  const int moved = movable[choices.integer(0, static_cast<int>(movable.size()) - 1)];
  for (int i = 0; i < problem.size(); ++i) {
    const Ends ends = ends_of(problem.variables[i], evaluator);
    if (!(ends.low <= ends.high)) return false;
    if (i == moved) move_variable(problem.variables[i], point[i], ends, choices);
    for (double& entry : point[i].entries) entry = std::clamp(entry, ends.low, ends.high);
    evaluator.steps += point[i].size();
    evaluator.bind(i, point[i]);
  }
  return true;
}

std::optional<Assignment<double>> generate(const Problem& problem, Evaluator<double>& evaluator,
                                           Choices& choices, const Region& region) {
  const Sizes sizes(problem);
  Assignment<double> point;
  double previous = 1;
  for (const Variable& variable : problem.variables) {
    const Ends ends = ends_of(variable, evaluator, std::ldexp(1, -20 - 2 * region.octaves));
    if (!(ends.low <= ends.high)) return std::nullopt;
    if ((sizes.variables & only(static_cast<int>(point.size()))) != 0) {
      point.emplace_back(any_size(choices, ends, region, std::has_single_bit(sizes.variables)));
    } else if (variable.domain == Domain::kInteger) {
      point.emplace_back(any_whole(choices, ends, region.spread));
    } else if (variable.domain == Domain::kReal) {
      previous = any_number(choices, ends, previous);
      if (region.octaves > 0) previous = extreme_number(previous, ends, region.octaves, choices);
      point.emplace_back(previous);
    } else {
      if (is_past_the_limit(variable, evaluator, sizes.unbounded)) return std::nullopt;
      const std::pair<int, int> shape = evaluator.shape_of(variable);
      const std::int64_t entries = std::int64_t{shape.first} * shape.second;
      evaluator.steps += entries + (variable.is_symmetric() ? entries * shape.first / 16 : 0);
      if (variable.orthogonal) evaluator.steps += entries * shape.first / 4;
      point.push_back(any_value(variable, shape, ends, region, choices));
      if (!variable.orthogonal) draw_together(problem, point, ends, choices);
    }
    evaluator.bind(static_cast<int>(point.size()) - 1, point.back());
  }
  return point;
}

}  // namespace lemmata::language
