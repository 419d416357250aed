#include "lemmata/language/claims/sampling/points.hpp"

#include "lemmata/language/claims/sampling/boundaries.hpp"
#include "lemmata/language/claims/search/generate.hpp"
#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

constexpr double kFar = 1000;
constexpr double kInset = 1e-9;  ///< From an end that cannot be taken, relative to the range.
constexpr int kMostEntriesOfACorner = 2500;
constexpr std::size_t kMostLandmarks = 64;
constexpr int kDigitsKept = 8;
constexpr int kHalvings = 12;  ///< Of the distance from an end.
constexpr int kAttemptsPerPoint = 100;

Span range_of(const Variable& variable, Evaluator<double>& evaluator) {
  Span range(variable.low.at ? evaluator.scalar(*variable.low.at) : -kInfinity,
             variable.high.at ? evaluator.scalar(*variable.high.at) : kInfinity);
  if (variable.is_integer()) range = {std::ceil(range.low - 1e-9), std::floor(range.high + 1e-9)};
  return range;
}

/// The point this fraction of the way along a range; on a logarithmic scale if that is infinite.
double along(const Span& range, double fraction) {
  if (range.is_bounded()) return std::lerp(range.low, range.high, fraction);
  if (range.low > -kInfinity) return range.low + std::expm1(fraction * std::log1p(kFar));
  if (range.high < kInfinity) return range.high - std::expm1((1 - fraction) * std::log1p(kFar));
  return std::sinh((2 * fraction - 1) * std::asinh(kFar));
}

double room_around(double x, const Span& range) { return std::min(x - range.low, range.high - x); }

/// A short decimal: x if it is one, and else within a fiftieth of the way to the nearer end.
Rational shortened(double x, const Span& range) {
  if (Rational own = rounded(x, kDigitsKept); std::abs(to_span(own).low - x) <= 1e-15 * std::abs(x))
    return own;
  int digits = 3;
  const double tolerance = room_around(x, range) / 50;
  while (digits < 14 && std::abs(to_span(rounded(x, digits)).low - x) > tolerance) ++digits;
  return rounded(x, digits);
}

/// The nearest value in the range, clear of an open end, or with `clear_of_all` of any end.
double admitted(const Variable& variable, const Span& range, double x, bool clear_of_all) {
  x = std::clamp(x, range.low, range.high);
  if (variable.is_integer()) return std::round(x);
  const double inset = kInset * std::min(range.width(), std::max(std::abs(x), 1.0));
  if (x == range.low && (variable.low.open || clear_of_all)) return x + inset;
  return x == range.high && (variable.high.open || clear_of_all) ? x - inset : x;
}

/// Appends the numbers in `expr` that are larger than 1 in size, each once.
void note_large_numbers(const Problem& problem, const Expr& expr, std::vector<double>& numbers) {
  if (expr.kind == Expr::Kind::kLiteral) {
    for (const Span& entry : expr.literal->spans) {
      const double size = entry.magnitude();
      if (size > 1 && numbers.size() < kMostLandmarks && std::ranges::count(numbers, size) == 0)
        numbers.push_back(size);
    }
  }
  spend(1);
  if (expr.kind == Expr::Kind::kDefined && expr.args.empty())
    note_large_numbers(problem, problem.definitions[expr.index].rules[0].body, numbers);
  for (const Expr& part : expr.args) note_large_numbers(problem, part, numbers);
}

double unchanged(int /*i*/, const Span& /*range*/, double x) { return x; }

/// One extreme of a matrix domain, or the other: the identity or all ones in a cone, rows that are
/// uniform or a point mass, and otherwise every entry at this end of its range.
Value<double> extreme_matrix(const Variable& variable, int rows, int cols, double end, bool upper) {
  Value<double> value(rows, cols, end, variable.is_vector() ? kVectorAxes : kMatrixAxes);
  if (variable.domain <= Variable::Domain::kSymmetric) return value;
  const int length = variable.is_vector() ? rows : cols;
  const double share = upper ? std::floor(0x1p30 / length) * 0x1p-30 : 0;  // Sums stay exact.
  for (int k = 0; k < value.size(); ++k) {
    if (variable.is_symmetric())
      value.entries[k] = upper && k / cols != k % cols ? 0 : 1;
    else
      value.entries[k] = k % length == 0 ? 1 - (length - 1) * share : share;
  }
  return value;
}

double largest_entry(const Value<double>& value) {
  return std::abs(std::ranges::max(value.entries, {}, [](double x) { return std::abs(x); }));
}

/// Moves each matrix part of the way to that of `other`, as its domain is convex. In a cone the
/// other is first scaled to its size. False if their shapes differ.
bool blend(const Problem& problem, Assignment<double>& point, const Assignment<double>& other,
           double share) {
  for (int i = 0; i < problem.size(); ++i) {
    const Variable& variable = problem.variables[i];
    if (variable.is_scalar()) continue;
    if (point[i].rows != other[i].rows || point[i].cols != other[i].cols) return false;
    const bool is_cone =
        variable.domain == Variable::Domain::kPsd || variable.domain == Variable::Domain::kPd;
    const double ratio = largest_entry(point[i]) / largest_entry(other[i]);
    const double scale =
        is_cone && std::isnormal(ratio) ? std::exp2(std::round(std::log2(ratio))) : 1;
    for (int k = 0; k < point[i].size(); ++k)
      point[i].entries[k] += share * (scale * other[i].entries[k] - point[i].entries[k]);
  }
  return true;
}

}  // namespace

/// Unless it is to `shorten`, it keeps clear of closed ends too, which may be irrational.
std::optional<Assignment<Rational>> Points::placed(const Assignment<double>& start,
                                                   const Rule& rule, bool shorten) {
  Assignment<Rational> point;
  for (int i = 0; i < problem_.size(); ++i) {
    const Variable& variable = problem_.variables[i];
    if (!variable.is_scalar()) {
      if (rough_.shape_of(variable) != std::pair(start[i].rows, start[i].cols)) return std::nullopt;
      point.push_back(start[i].map([](double x) { return Rational(x); }));
      rough_.bind(i, start[i]);
      continue;
    }
    const Span range = range_of(variable, rough_);
    if (!(range.low <= range.high)) return std::nullopt;
    const double x = admitted(variable, range, rule(i, range, start[i](0, 0)), !shorten);
    if (!std::isfinite(x)) return std::nullopt;
    point.emplace_back(shorten && !variable.is_integer() ? shortened(x, range) : Rational(x));
    rough_.bind(i, to_span(point.back()(0, 0)).midpoint());
  }
  return point;
}

void Points::add(const Assignment<double>& start, const Rule& rule) {
  for (const bool shorten : {true, false}) {
    const std::optional<Assignment<Rational>> point = placed(start, rule, shorten);
    if (!point) continue;
    const auto is_same = [&point](const Assignment<Rational>& other) {
      return std::ranges::equal(*point, other, {}, &Value<Rational>::entries,
                                &Value<Rational>::entries);
    };
    if (std::ranges::any_of(points_, is_same)) return;
    if (judge_hypotheses(problem_, exact_, converted<Term>(*point)).kind == Judgement::Kind::kHolds)
      return points_.push_back(*point);
  }
}

/// Matrices are generated, and so are the integers beside them, which may be their sizes.
void Points::add_at_fractions(const std::vector<double>& fractions, const Stream& stream) {
  Choices choices = Choices::drawn_from(stream);
  const std::optional<Assignment<double>> start = problem_.is_scalar()
                                                      ? Assignment<double>(problem_.size(), 0.0)
                                                      : generate(problem_, rough_, choices);
  if (!start) return;
  add(*start, [&](int i, const Span& range, double x) {
    if (!problem_.variables[i].is_integer()) return along(range, fractions[i]);
    return problem_.is_scalar() ? along(range + Span(-0.499, 0.499), fractions[i]) : x;
  });
}

/// Bit i of `corner` picks the end of variable i.
std::optional<Assignment<double>> Points::corner_at(std::uint64_t corner) {
  Assignment<double> point;
  for (int i = 0; i < problem_.size(); ++i) {
    const Variable& variable = problem_.variables[i];
    const bool upper = (corner >> i & 1) != 0;
    const Span range = range_of(variable, rough_);
    const auto [rows, cols] = rough_.shape_of(variable);
    if (!(range.low <= range.high) || rows * cols > kMostEntriesOfACorner) return std::nullopt;
    const double end = admitted(variable, range, along(range, upper ? 1 : 0), false);
    point.push_back(variable.is_scalar() ? end : extreme_matrix(variable, rows, cols, end, upper));
    rough_.bind(i, point.back());
  }
  return point;
}

void Points::add_corners(int count, Stream stream) {
  const bool takes_all = std::ldexp(1, problem_.size()) <= count;
  for (int k = 0; k < (takes_all ? 1 << problem_.size() : count); ++k) {
    if (const auto point = corner_at(takes_all ? k : stream.word())) add(*point, unchanged);
  }
}

/// At the point that is bound.
std::vector<double> Points::parameters_of_laws() {
  std::vector<double> values;
  for (const Variable& draw : problem_.draws) {
    for (const Expr& parameter : draw.args) {
      if (parameter.uses >= only(problem_.size())) continue;
      try {
        for (const double x : rough_.evaluate(parameter).entries) {
          if (std::isnormal(x) && values.size() < kMostLandmarks)
            values.push_back(to_span(rounded(x, kDigitsKept)).midpoint());
        }
      } catch (const Unevaluable&) {
        // The corner may lie outside the hypotheses.
      } catch (const BadInput&) {
        // If the mistake is real, the test of a point meets it too.
      }
    }
  }
  return values;
}

void Points::add_centres(int count, Stream stream) {
  const std::size_t wanted = points_.size() + count;
  for (int k = 0; k < count && points_.size() < wanted; ++k) {
    const auto corner = corner_at(k < 2 ? 0 - static_cast<std::uint64_t>(k) : stream.word());
    if (!corner) continue;
    for (const double value : parameters_of_laws()) {
      for (int moved = 0; moved < problem_.size() && points_.size() < wanted; ++moved) {
        if (problem_.variables[moved].domain != Variable::Domain::kReal) continue;
        add(*corner,
            [&](int i, const Span& /*range*/, double x) { return i == moved ? value : x; });
      }
    }
  }
}

bool Points::add_boundaries(int count, const Stream& stream) {
  const std::size_t starts = points_.size();
  Stream random = stream.fork("starts");
  bool is_followed = false;
  for (int k = 0; k < count && starts > 0; ++k) {
    const Assignment<double> start = in_doubles(points_[random.below(static_cast<int>(starts))]);
    std::vector<Span> ranges;
    for (int i = 0; i < problem_.size(); ++i) {
      ranges.push_back(range_of(problem_.variables[i], rough_));
      rough_.bind(i, start[i]);
    }
    const auto point = on_a_boundary(problem_, start, ranges, k, stream.fork(k));
    is_followed |= point.has_value();
    if (!point) continue;
    add(*point, [&](int i, const Span& /*range*/, double x) {
      return x == start[i](0, 0) ? x : to_span(rounded(x, kDigitsKept)).midpoint();
    });
  }
  return is_followed;
}

/// The corner with one real at the fraction, or that far along its range, and the integers raised.
void Points::add_jump(const Assignment<double>& corner, int moved, double fraction, int rise) {
  add(corner, [&](int i, const Span& range, double x) {
    if (i == moved) return room_around(fraction, range) > 0 ? fraction : along(range, fraction);
    return x + (problem_.variables[i].is_integer() ? rise : 0);
  });
}

void Points::add_jumps(int count) {
  const auto is_discrete = [](const Variable& draw) {
    return draw.domain == Variable::Domain::kBernoulli ||
           draw.domain == Variable::Domain::kDiscrete;
  };
  if (std::ranges::none_of(problem_.draws, is_discrete)) return;
  constexpr std::array kFractions{0.5,  0.4999, 0.5001, 0.3333, 0.3334, 0.6666, 0.6667,
                                  0.25, 0.2499, 0.2501, 0.75,   0.7499, 0.7501};
  const std::size_t wanted = points_.size() + count;
  for (const double fraction : kFractions) {
    // The integers are at their least and then one and two above, and last all is at its greatest.
    for (const int step : {0, 1, 2, -1}) {
      const auto corner = corner_at(step < 0 ? ~std::uint64_t{0} : 0);
      for (int moved = 0; corner && moved < problem_.size() && points_.size() < wanted; ++moved) {
        if (problem_.variables[moved].domain == Variable::Domain::kReal)
          add_jump(*corner, moved, fraction, std::max(step, 0));
      }
    }
  }
}

void Points::add_near_ends(int count, const Stream& stream) {
  const std::size_t wanted = points_.size() + count;
  Stream random = stream.fork("shares");
  // Where there is room for only some of the distances, they are spread over all scales.
  for (int k = 0; k < 2 * kHalvings; ++k) {
    const double share = std::exp2(-2 - k / 2 * 5 % kHalvings - random.uniform() / 4);
    for (int moved = 0; moved < problem_.size() && points_.size() < wanted; ++moved) {
      if (problem_.variables[moved].domain != Variable::Domain::kReal) continue;
      Choices choices = Choices::drawn_from(stream.fork(k).fork(moved));
      const std::optional<Assignment<double>> start = generate(problem_, rough_, choices);
      if (!start) continue;
      add(*start, [&](int i, const Span& range, double x) {
        return i == moved ? along(range, k % 2 == 0 ? share : 1 - share) : x;
      });
    }
  }
}

void Points::add_spread(int count, const Stream& stream) {
  Stream random = stream.fork("parts");
  std::vector<std::vector<double>> fractions(count, std::vector<double>(problem_.size()));
  for (int i = 0; i < problem_.size(); ++i) {
    for (int k = 0; k < count; ++k) {
      fractions[k][i] = (k + random.uniform()) / count;
      std::swap(fractions[k][i], fractions[random.below(k + 1)][i]);
    }
  }
  for (int k = 0; k < count; ++k) add_at_fractions(fractions[k], stream.fork(k));
}

void Points::add_landmarks(int count, const Stream& stream) {
  std::vector<double> numbers;
  for (const Variable& draw : problem_.draws) {
    for (const Expr& parameter : draw.args) note_large_numbers(problem_, parameter, numbers);
  }
  const std::size_t wanted = points_.size() + count;
  int attempt = 0;
  for (const double factor : {1, -1, 3, -3}) {
    for (const double number : numbers) {
      for (int moved = 0; moved < problem_.size() && points_.size() < wanted; ++moved) {
        Choices choices = Choices::drawn_from(stream.fork(attempt++));
        const std::optional<Assignment<double>> start = generate(problem_, rough_, choices);
        if (!start || !problem_.variables[moved].is_scalar()) continue;
        add(*start, [&](int i, const Span& /*range*/, double x) {
          return i == moved ? factor * number : x;
        });
      }
    }
  }
}

void Points::add_awkward(int count, const Stream& stream) {
  const std::size_t wanted = points_.size() + count;
  for (int k = 0; k < kAttemptsPerPoint * count && points_.size() < wanted; ++k) {
    Choices choices = Choices::drawn_from(stream.fork(k));
    if (const std::optional<Assignment<double>> point = generate(problem_, rough_, choices))
      add(*point, unchanged);
  }
}

bool Points::move_matrices(Assignment<double>& point, const Stream& stream) {
  Choices choices = Choices::drawn_from(stream);
  const std::optional<Assignment<double>> other = generate(problem_, rough_, choices);
  if (other && choices.chance(0.7) && blend(problem_, point, *other, choices.one_of({0.5, 0.25})))
    return true;
  return nudge(problem_, rough_, point, choices);
}

Assignment<double> in_doubles(const Assignment<Rational>& point) {
  Assignment<double> result;
  for (const Value<Rational>& value : point)
    result.push_back(value.map([](const Rational& x) { return to_span(x).midpoint(); }));
  return result;
}

void Points::add_around(std::size_t index, int count, double share) {
  const std::size_t wanted = points_.size() + count;
  for (int k = 0; k < 2 * problem_.size() && points_.size() < wanted; ++k) {
    add(in_doubles(points_[index]), [&](int i, const Span& range, double x) {
      if (i != k / 2) return x;
      const double room = room_around(x, range);
      const double step = share * (room < kInfinity ? room : std::max(std::abs(x), 1.0));
      return x +
             (k % 2 == 0 ? -1 : 1) * (problem_.variables[i].is_integer() ? std::ceil(step) : step);
    });
  }
}

void Points::add_moved(std::size_t index, int variable, double x) {
  bool is_inside = true;
  const Rule rule = [&](int i, const Span& range, double old) {
    if (i == variable) is_inside = room_around(x, range) > 0;
    return i == variable ? x : old;
  };
  if (placed(in_doubles(points_[index]), rule, true) && is_inside)
    add(in_doubles(points_[index]), rule);
}

void Points::add_near(std::size_t index, int count, const Stream& stream) {
  for (int k = 0; k < count; ++k) {
    Assignment<double> start = in_doubles(points_[index]);
    const Stream own = stream.fork(k);
    if (!problem_.is_scalar() && !move_matrices(start, own)) continue;
    // A step is scaled to the range, or to the distance from the nearer end.
    add(start, [&](int i, const Span& range, double x) {
      Stream random = own.fork(i);
      if (problem_.size() > 1 && random.below(3) == 0) return x;
      const double room = room_around(x, range);
      double scale = range.is_bounded() ? range.width() / 4 : std::max(std::abs(x), 1.0);
      if (room > 0 && room < scale && random.below(2) == 0) scale = room;
      const double step = scale * std::exp2(random.uniform(-4, 0));
      return x + (random.below(2) == 0 ? -1 : 1) *
                     (problem_.variables[i].is_integer() ? std::ceil(step) : step);
    });
  }
}

}  // namespace lemmata::language
