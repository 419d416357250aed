// Taylor models against values in multiprecision, and the claims that need them.

#include <random>

#include <fmt/format.h>

#include "language/claims.hpp"
#include "lemmata/certify/elementary.hpp"
#include "lemmata/language/core/batches/modeller.hpp"
#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/core/terms/precise.hpp"
#include "support/property.hpp"
#include "support/vector_targets.hpp"

namespace lemmata::language {
namespace {

constexpr int kModelledVariables = 3;

class ModelDice {
 public:
  explicit ModelDice(std::uint64_t seed) : engine_(seed) {}

  int below(std::size_t count) { return static_cast<int>(engine_() % count); }
  double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  Term term(int depth) {
    if (depth == 0)
      return below(5) == 0 ? Term(Rational(below(13) - 6, 3)) : variable(below(kModelledVariables));
    const Term a = term(depth - 1);
    const Term b = term(below(depth));
    // The slow special functions take the same path as the others.
    std::vector<const Function*> functions = all_functions();
    std::erase_if(functions, [](const Function* f) { return f->cost > fn::kSpecialCost; });
    const Term f = make(*functions[below(functions.size())], a);
    const Term condition = make(below(2) == 0 ? Op::kLess : Op::kLessEqual, a, b);
    const std::array<Term, 16> all{a + b,
                                   a - b,
                                   b - a,
                                   a * b,
                                   a * b,
                                   a * b,
                                   b / a,
                                   -a,
                                   f,
                                   f,
                                   f,
                                   pow(a, Term(Rational(below(11) - 4, 1 + below(2)))),
                                   pow(a, b),
                                   make(fn::kAbs, a),
                                   make(below(2) == 0 ? Op::kMin : Op::kMax, a, b),
                                   make(Op::kIf, condition, b, term(below(depth)))};
    return all[below(all.size())];
  }

  /// Its ends and its middle are doubles, so that t is known exactly.
  ModelCell cell() {
    ModelCell cell;
    const int scale = below(3) == 0 ? below(40) : below(6);
    for (int i = 0; i < kModelledVariables; ++i) {
      const double middle = below(3) == 0 ? below(4) - 1 : (below(4096) - 1024) / 1024.0;
      const double radius = below(8) == 0 ? 0 : std::ldexp(1, -scale - below(3));
      cell[i] = {middle - radius, middle + radius};
    }
    return cell;
  }

  double point_of(const Span& range) {
    return std::array{range.low, range.high,
                      std::min(range.low + fraction() * range.width(), range.high)}[below(3)];
  }

 private:
  std::mt19937_64 engine_;
};

using Point = std::array<double, kModelledVariables>;

/// The coordinate in which a range's model is x itself.
Interval coordinate(const Span& range, double x) {
  if (range.is_point()) return 0;
  return (Interval(x) - range.midpoint()) / Interval(range.width() / 2 * (1 + 0x1p-51));
}

Interval polynomial_at(const TaylorModel& model, const ModelCell& cell, const Point& x) {
  Interval sum(model.constant);
  for (int i = 0; i < kModelledVariables; ++i) {
    Interval slope(model.linear[i]);
    for (int j = 0; j < kModelledVariables; ++j)
      slope = slope + Interval(model.quadratic[i][j]) * coordinate(cell[j], x[j]);
    sum = sum + slope * coordinate(cell[i], x[i]);
  }
  return sum;
}

Interval precise_value(Term f, const Point& x) {
  std::vector<Term> point;
  for (const double part : x) point.emplace_back(Rational(part));
  return interval_of(at_point(f, point));
}

bool overlaps(const Interval& x, const Span& bounds) {
  return !(x.upper() < bounds.low || x.lower() > bounds.high);
}

/// What the model says of two points that differ in variable i.
std::optional<std::string> fault_of_model(Term f, const ModelBatch& batch, int lane,
                                          const ModelCell& cell, ModelDice& dice, int& smooth) {
  TaylorModel model;
  batch.read(lane, model);
  Point x;
  for (int i = 0; i < kModelledVariables; ++i) x[i] = dice.point_of(cell[i]);
  const Interval value = precise_value(f, x);
  if (value.is_indeterminate()) {
    std::vector<Term> point;
    for (const double part : x) point.emplace_back(Rational(part));
    const bool is_wrong = batch.range()[lane].defined && at_point(f, point)->op == Op::kUndefined;
    return is_wrong ? std::optional("it is not defined") : std::nullopt;
  }
  if (!overlaps(value, batch.range()[lane])) return "the range misses a value";
  if (value.lower() > model.upper_bound()) return "the upper bound is too low";
  const Interval rest = value - polynomial_at(model, cell, x);
  if (!overlaps(rest, {-model.remainder, model.remainder})) return "the remainder is too small";

  const int i = dice.below(kModelledVariables);
  Point y = x;
  y[i] = dice.point_of(cell[i]);
  const Interval other = precise_value(f, y);
  if (!model.slope(i).defined || x[i] == y[i] || other.is_indeterminate()) return std::nullopt;
  ++smooth;
  const Interval step = coordinate(cell[i], x[i]) - coordinate(cell[i], y[i]);
  if (!overlaps((value - other) / step, model.slope(i))) return "the slope misses a quotient";
  const double most = model.remainder_slopes[i];
  if (!overlaps((rest - (other - polynomial_at(model, cell, y))) / step, {-most, most}))
    return "the remainder's slope is too small";
  return std::nullopt;
}

std::vector<double> bounds_of_models(Modeller& modeller, std::span<const ModelCell> cells) {
  modeller.model(cells);
  std::vector<double> bounds;
  for (int lane = 0; lane < std::ssize(cells); ++lane) {
    TaylorModel model;
    modeller[0].read(lane, model);
    bounds.insert(bounds.end(), {model.constant, model.remainder, model.upper_bound(),
                                 modeller[0].range().low[lane]});
  }
  return bounds;
}

std::optional<std::string> fault_of_models(ModelDice dice) {
  constexpr int kTerms = 2000;
  int smooth = 0;
  for (int trial = 0; trial < kTerms; ++trial) {
    const TermPool pool;
    const Term f = dice.term(1 + dice.below(4));
    Modeller modeller({f, variable(0) + variable(1) + variable(2)});
    std::array<ModelCell, kBatchSize> cells;
    for (ModelCell& cell : cells) cell = dice.cell();
    const std::vector<double> alone = bounds_of_models(modeller, {&cells[0], 1});
    const std::vector<double> together = bounds_of_models(modeller, cells);
    bool same = std::ranges::equal(alone, std::span(together).first(alone.size()));
    test::on_every_vector_target([&] { same &= bounds_of_models(modeller, cells) == together; });
    if (!same) return "it depends on the target or on other lanes: " + to_text(f);
    for (int lane = 0; lane < kBatchSize; ++lane) {
      if (const auto fault = fault_of_model(f, modeller[0], lane, cells[lane], dice, smooth))
        return fmt::format("{}, for {} in trial {}, lane {}", *fault, to_text(f), trial, lane);
    }
  }
  return smooth < kTerms ? std::optional("too few slopes were known") : std::nullopt;
}

TEST(TaylorModels, HoldValuesAndSlopesInMultiprecision) {
  const Precision precision(256);
  EXPECT_TRUE(test::holds_for(
      1, [](Choices& choices) { return fault_of_models(ModelDice(choices.integer(0, 1 << 30))); },
      false));
}

TEST(TaylorModels, RemainderFallsAsTheCubeOfTheWidth) {
  const TermPool pool;
  const Term x = variable(0);
  const Term y = variable(1);
  Modeller modeller({make(fn::kAtan, x / y) * make(fn::kExp, x * y) + pow(x, y)});
  std::array<ModelCell, 2> cells;
  cells[0] = {Span(1, 1.01), Span(2, 2.01)};
  cells[1] = {Span(1, 1.001), Span(2, 2.001)};
  modeller.model(cells);
  std::array<TaylorModel, 2> models;
  for (const int lane : {0, 1}) modeller[0].read(lane, models[lane]);
  EXPECT_NEAR(models[0].remainder / models[1].remainder, 1000, 100);
}

/// `statement` has {} for a bound, which is true and then false by a hair.
void expect_sharp(const std::string& statement, const std::string& holds, const std::string& fails,
                  const std::vector<std::string>& ranges,
                  const std::vector<std::string>& definitions = {}) {
  const auto verdict = [&](const std::string& bound) {
    return test::audit_typed(fmt::format(fmt::runtime(statement), bound), ranges, {}, definitions)
        .verdict;
  };
  EXPECT_EQ(verdict(holds), Verdict::kProved) << statement;
  EXPECT_EQ(verdict(fails), Verdict::kRefuted) << statement;
}

TEST(Subdivision, FindsAnInteriorMaximumOfFiveVariables) {
  // By the inequality of the means, the maximum is 1, at (1, 1, 1, 1, 1).
  expect_sharp("a*b*c*d*f*exp(5 - a - b - c - d - f) <= {}", "1 + 1e-8", "1 - 1e-8",
               {"a in [0.6, 1.7]", "b in [0.7, 1.6]", "c in [0.5, 1.4]", "d in [0.8, 1.9]",
                "f in [0.3, 1.2]"});
}

TEST(Subdivision, CrossesTheBranchesOfAnAngle) {
  // The greatest angle is at a corner, and the branches meet inside the box.
  expect_sharp(
      "angle(x*z + 1, y*y - x*z + w) <= atan(9/2) + {}", "1e-9", "-1e-9",
      {"x in [1, 2]", "y in [1, 3]", "z in [1, 2]", "w in [0, 1]"},
      {"angle(u, v) = if(abs(v) < u, atan(v/u), if(v > 0, pi/2 - atan(u/v), -pi/2 - atan(u/v)))"});
}

TEST(Subdivision, WeighsOneDisjunctAgainstAnother) {
  // On the sphere of radius 3 the form reaches 3·√(1 + 4 + 4 + 16) = 15.
  expect_sharp("a + 2*b + 2*c + 4*d < {} or a^2 + b^2 + c^2 + d^2 > 9 or exp(a) < b/100",
               "15 + 1e-7", "15 - 1e-4",
               {"a in [-3, 3]", "b in [-3, 3]", "c in [-3, 3]", "d in [-3, 3]"});
}

TEST(Bisection, BoundsARelativeErrorUnderThatOfDoubles) {
  // The error is x⁴/120 and a little more: 8.33333334e-19 at the upper end.
  expect_sharp("abs((x - x^3/6 - sin(x))/sin(x)) <= {}", "8.34e-19", "8.33e-19",
               {"x in [1e-6, 1e-4]"});
}

}  // namespace
}  // namespace lemmata::language
