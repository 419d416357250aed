#include "lemmata/language/claims/sampling/boundaries.hpp"

#include <numeric>

#include <fmt/format.h>

#include "lemmata/language/claims/sampling/circuit.hpp"
#include "lemmata/language/claims/sampling/law.hpp"
#include "lemmata/language/claims/sampling/points.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

constexpr int kPartsOfAScan = 32;
constexpr int kDecadesOfAScan = 18;
constexpr std::size_t kMostFreeEntries = 8;
constexpr int kNarrowings = 60;
constexpr int kSweepsToABoundary = 2;
constexpr double kBulk = 3;  ///< How many widths of a law it reaches to each side of its centre.

/// The draw that lies `offset` widths from the centre of its law.
template <class S>
S draw_at(Variable::Domain domain, const Parameters<S>& law, const S& offset) {
  const S& a = law.a(0, 0);
  const S& b = law.b(0, 0);
  const S share = offset / S(6);
  if (domain == Variable::Domain::kNormal) return a + b * offset;
  if (domain == Variable::Domain::kUniform) return (a + b) / S(2) + (b - a) * share;
  if (domain == Variable::Domain::kExponential) return (S(1) + offset / S(4)) / a;
  if (domain == Variable::Domain::kBernoulli) return a + a * (S(1) - a) * share;
  S mean = share;
  for (int k = 0; k < std::min(law.a.size(), law.b.size()); ++k)
    mean = mean + law.a.entries[k] * law.b.entries[k];
  return mean;
}

/// An entry of a variable that may be moved.
struct FreeEntry {
  int variable;
  int entry;
};

/// The reals. With `all`, also the integers that size no array, and some entries of plain arrays.
std::vector<FreeEntry> free_entries(const Problem& problem, const Assignment<double>& start,
                                    bool all) {
  std::vector<FreeEntry> entries;
  for (int i = 0; i < problem.size(); ++i) {
    const Variable& variable = problem.variables[i];
    if (variable.is_scalar() && (!variable.is_integer() || (all && problem.is_scalar())))
      entries.push_back({i, 0});
  }
  for (int i = 0; i < problem.size() && all; ++i) {
    const Variable& variable = problem.variables[i];
    if (variable.is_scalar() || variable.domain > Variable::Domain::kMatrix || variable.orthogonal)
      continue;
    for (int k = 0; k < start[i].size() && entries.size() < kMostFreeEntries; ++k)
      entries.push_back({i, k});
  }
  return entries;
}

/// All the integrands. The unknowns are the `entries`, and last the offset of the draws.
std::optional<Circuit> circuit_of_integrands(const Problem& problem,
                                             const Assignment<double>& start,
                                             const std::vector<FreeEntry>& entries) {
  const TermPool pool;
  Unknowns unknowns;
  Evaluator<Term> outer(problem);
  Evaluator<Term> inner(problem);
  try {
    Assignment<Term> point;
    for (const Value<double>& value : start)
      point.push_back(value.map([](double x) { return Term(Rational(x)); }));
    for (const auto& [variable, entry] : entries) point[variable].entries[entry] = unknowns.add();
    for (int i = 0; i < problem.size(); ++i) {
      outer.bind(i, point[i]);
      inner.bind(i, point[i]);
    }
    const Term offset = unknowns.add();
    int index = problem.size();
    for (const Variable& draw : problem.draws) {
      const Parameters<Term> law = parameters_of(draw, inner);
      const Term entry = draw_at(draw.domain, law, offset);
      inner.bind(index++, draw_of<Term>(draw, law.count, [entry](int /*k*/) { return entry; }));
    }
    Term all = offset;
    outer.expectation = [&](const Expr& expr, const Assignment<Term>& locals) {
      Term integrand = Matrices<Term>::scalar(expr, inner.evaluate(expr.args[0], locals));
      if (expr.args[0].is_condition) integrand = make(Op::kIf, integrand, Term(1), Term(0));
      all = make(Op::kMax, all, integrand);
      return offset;
    };
    outer.evaluate(problem.subject);
    return Circuit(all, unknowns);
  } catch (const Unevaluable&) {
    return std::nullopt;
  } catch (const BadInput&) {
    return std::nullopt;  // If the mistake is real, the test of a point meets it too.
  }
}

/// Rising values that are spread over the range, and over its scales.
std::vector<double> scan_of(const Span& range) {
  std::vector<double> all{range.low, range.high, 0};
  for (int k = 1; k < kPartsOfAScan; ++k)
    all.push_back(range.low + (range.high - range.low) * k / kPartsOfAScan);
  for (int k = -2; k <= kDecadesOfAScan; ++k)
    all.insert(all.end(), {std::pow(10, k), -std::pow(10, k)});
  std::erase_if(all,
                [&](double x) { return !std::isfinite(x) || x < range.low || x > range.high; });
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

/// A level is a step that reads the draws: a sum, or the difference of the sides of a comparison.
class Levels {
 public:
  Levels(const Circuit& circuit, std::vector<double> start)
      : at(std::move(start)), circuit_(circuit) {
    const int offset = static_cast<int>(at.size()) - 1;
    std::vector<bool> is_random;
    for (const auto& [op, args, constant] : circuit.steps()) {
      Variables uses = op == Op::kVariable && args[0] != offset ? only(args[0]) : 0;
      bool random = op == Op::kVariable && args[0] == offset;
      for (int i = 0; i < arity(op); ++i) {
        uses |= uses_[args.at(i)];
        random = random || is_random[args.at(i)];
      }
      if (random && uses != 0 && (op == Op::kAdd || op == Op::kSub || is_comparison(op)))
        all.push_back(static_cast<int>(uses_.size()));
      uses_.push_back(uses);
      is_random.push_back(random);
    }
    std::ranges::reverse(all);
  }

  [[nodiscard]] bool reads(int level, int variable) const {
    return (uses_[level] & only(variable)) != 0;
  }

  /// Moves a variable to a zero of the level and returns true, or else to where it is nearest 0.
  bool approach(int level, int variable, const Span& range, Stream& stream) {
    const auto height = [&](double x) {
      spend(Work{20} * std::ssize(uses_));
      at[variable] = x;
      const std::vector<double> values = circuit_.values(at);
      const Circuit::Step& step = circuit_.steps()[level];
      const double y =
          is_comparison(step.op) ? values[step.args[0]] - values[step.args[1]] : values[level];
      return std::isnan(y) ? kInfinity : y;
    };
    const std::vector<double> xs = scan_of(range);
    if (xs.empty()) return false;
    std::vector<double> ys;
    std::vector<std::size_t> crossings;
    for (std::size_t k = 0; k < xs.size(); ++k) {
      ys.push_back(height(xs[k]));
      if (k > 0 && (ys[k - 1] < 0) != (ys[k] < 0)) crossings.push_back(k);
    }
    if (!crossings.empty()) {
      const std::size_t k = crossings[stream.below(static_cast<int>(crossings.size()))];
      double low = xs[k - 1];
      double high = xs[k];
      for (int i = 0; i < kNarrowings; ++i) {
        const double middle = std::midpoint(low, high);
        ((height(middle) < 0) == (ys[k] < 0) ? high : low) = middle;
      }
      if (std::abs(at[variable]) < 1e-15 * (xs[k] - xs[k - 1])) at[variable] = 0;
      return true;
    }
    // It goes on through 0, to the middle of an event that lies between two values of the scan.
    const double sign = ys[0] < 0 ? -1 : 1;
    const auto k =
        std::ranges::min_element(ys, {}, [sign](double y) { return sign * y; }) - ys.begin();
    double low = xs[std::max<std::ptrdiff_t>(k - 1, 0)];
    double high = xs[std::min(k + 1, std::ssize(xs) - 1)];
    for (int i = 0; i < kNarrowings / 2; ++i) {
      const double left = std::lerp(low, high, 0.49);
      const double right = std::lerp(low, high, 0.51);
      if (sign * height(left) < sign * height(right)) {
        high = right;
      } else {
        low = left;
      }
    }
    if (!(sign * height(std::midpoint(low, high)) < sign * ys[k])) at[variable] = xs[k];
    return false;
  }

  std::vector<int> all;    ///< The outermost first.
  std::vector<double> at;  ///< The unknowns.

 private:
  static bool is_comparison(Op op) {
    return op == Op::kLess || op == Op::kLessEqual || op == Op::kEqual;
  }

  const Circuit& circuit_;
  std::vector<Variables> uses_;  ///< By step.
};

/// How far the centre of a law moves between two points, in its least width there.
double widths_moved(const Problem& problem, const Variable& draw,
                    const std::array<Assignment<double>, 2>& points) {
  Evaluator<double> evaluator(problem);
  std::vector<double> centres;
  double width = kInfinity;
  try {
    for (const Assignment<double>& point : points) {
      for (int i = 0; i < problem.size(); ++i) evaluator.bind(i, point[i]);
      const Parameters<double> law = parameters_of(draw, evaluator);
      centres.push_back(draw_at(draw.domain, law, 0.0));
      width = std::min(width, std::abs(draw_at(draw.domain, law, 1.0) - centres.back()));
    }
  } catch (const Unevaluable&) {
    return 0;
  } catch (const BadInput&) {
    return 0;  // A point may lie outside the hypotheses.
  }
  return std::abs(centres[1] - centres[0]) / width;
}

}  // namespace

std::optional<Assignment<double>> on_a_boundary(const Problem& problem, Assignment<double> start,
                                                const std::vector<Span>& ranges, int turn,
                                                Stream stream) {
  std::vector<FreeEntry> entries = free_entries(problem, start, true);
  std::optional<Circuit> circuit = circuit_of_integrands(problem, start, entries);
  if (!circuit) {
    entries = free_entries(problem, start, false);
    circuit = circuit_of_integrands(problem, start, entries);
  }
  if (!circuit) return std::nullopt;
  const auto size = static_cast<int>(entries.size());
  std::vector<double> unknowns(size + 1);
  for (int i = 0; i < size; ++i) unknowns[i] = start[entries[i].variable].entries[entries[i].entry];
  Levels levels(*circuit, std::move(unknowns));
  const auto count = static_cast<int>(levels.all.size());
  if (count == 0) return start;
  const int round = turn / count;
  if (round > 0) levels.at.back() = (round % 2 == 0 ? kBulk : -kBulk) / (1 << (round - 1) / 2 % 3);

  // The variables that one level leaves free go to others, since events intersect.
  Variables moved = 0;
  for (int k = 0; k < 2 * size - 1; ++k) {
    const int level = levels.all[k == 0 ? turn % count : stream.below(count)];
    const Variables pinned = moved;
    const int first = stream.below(size);
    for (int step = 0; step < std::min(kSweepsToABoundary, size) * size; ++step) {
      const int i = (first + step) % size;
      if ((pinned & only(i)) != 0 || !levels.reads(level, i)) continue;
      moved |= only(i);
      if (levels.approach(level, i, ranges[entries[i].variable], stream)) break;
    }
    if (turn % 3 == 2) break;
  }
  for (int i = 0; i < size; ++i)
    start[entries[i].variable].entries[entries[i].entry] = levels.at[i];
  return start;
}

std::vector<std::string> gaps_between(const Problem& problem,
                                      const std::vector<TriedPoint>& tried) {
  const Budget untimed({.deadline = kNoDeadline});
  std::vector<Assignment<double>> points;
  points.reserve(tried.size());
  for (const TriedPoint& one : tried) points.push_back(in_doubles(one.point));
  std::vector<std::string> gaps;
  for (int i = 0; i < problem.size() && points.size() > 1; ++i) {
    if (problem.variables[i].domain != Variable::Domain::kReal) continue;
    const auto value = [i](const Assignment<double>& point) { return point[i](0, 0); };
    std::ranges::stable_sort(points, {}, value);
    std::size_t widest = 1;
    const auto gap = [&](std::size_t k) { return value(points[k]) - value(points[k - 1]); };
    for (std::size_t k = 2; k < points.size(); ++k) widest = gap(k) > gap(widest) ? k : widest;
    std::array ends{points[widest], points[widest]};
    ends[0][i] = points[widest - 1][i];
    for (const Variable& draw : problem.draws) {
      const bool is_located =
          draw.domain == Variable::Domain::kNormal || draw.domain == Variable::Domain::kUniform;
      const Variables uses =
          draw.args.front().uses | draw.args.back().uses | (draw.count ? draw.count->uses : 0);
      if (!is_located || uses >= only(problem.size()) ||
          !(widths_moved(problem, draw, ends) > 2 * kBulk))
        continue;
      gaps.push_back(
          fmt::format("{} between the points tried, where the law of {} is narrower than the gaps",
                      problem.variables[i].name, draw.name));
      break;
    }
  }
  return gaps;
}

}  // namespace lemmata::language
