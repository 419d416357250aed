#include "lemmata/certify/elementary.hpp"
#include "support/property.hpp"

namespace lemmata::test {
namespace {

double any_end(Choices& choices) {
  if (choices.chance(0.3)) return choices.integer(-3, 3);
  const int scale = choices.one_of({0, 0, 3, 40, -40, 600, -600, 1022, -1060});
  return std::ldexp(choices.centred(1) / 3, scale);
}

/// A span, and an interval that is one of its points.
std::pair<Span, Interval> any_span(Choices& choices) {
  const double a = any_end(choices);
  const double b = choices.chance(0.3) ? a : any_end(choices);
  const Span span(std::min(a, b), std::max(a, b));
  return {span, Interval(choices.one_of({a, b, span.midpoint()}))};
}

template <class Function>
void expect_contained(const char* name, const Function& function) {
  for_all(1500, [&](Choices& choices) {
    const auto [x, point_of_x] = any_span(choices);
    const auto [y, point_of_y] = any_span(choices);
    const Span wide = function(x, y);
    const Span exact = to_span(function(point_of_x, point_of_y));
    EXPECT_TRUE(exact.defined ? wide.low <= exact.low && exact.high <= wide.high : !wide.defined)
        << name << " on [" << x.low << ", " << x.high << "] and [" << y.low << ", " << y.high
        << ']';
  });
}

TEST(Span, ContainsTheValueAtEachPoint) {
  expect_contained("+", [](const auto& x, const auto& y) { return x + y; });
  expect_contained("*", [](const auto& x, const auto& y) { return x * y; });
  expect_contained("/", [](const auto& x, const auto& y) { return x / y; });
  expect_contained("pow",
                   [](const auto& x, const auto& y) { return pow(x, max(min(y, 50), -50)); });
  expect_contained("sqrt", [](const auto& x, const auto& /*y*/) { return sqrt(x); });
  expect_contained("log", [](const auto& x, const auto& /*y*/) { return log(x); });
  expect_contained("sin", [](const auto& x, const auto& /*y*/) { return sin(x); });
  expect_contained("cos", [](const auto& x, const auto& /*y*/) { return cos(x); });
}

TEST(Span, ExactResultsStayExactAndOthersAreOneStepWide) {
  EXPECT_TRUE((Span(6) / 3 * 0.25 - 0.5).is_point());
  EXPECT_TRUE(sqrt(pow(Span(3), Span(4))).is_point());
  const Span third = Span(1) / 3;
  EXPECT_EQ(std::nextafter(third.low, 1.0), third.high);
}

}  // namespace
}  // namespace lemmata::test
