#include "lemmata/certify/span_batch.hpp"

#include <numbers>

#include "lemmata/certify/elementary.hpp"
#include "support/property.hpp"
#include "support/vector_targets.hpp"

namespace lemmata::test {
namespace {

/// Ends of every size, and near the places where a reduction changes its piece.
double batch_end(Choices& choices) {
  if (choices.chance(0.1)) return choices.one_of({0.0, 1.0, -1.0, kInfinity, -kInfinity});
  if (choices.chance(0.3)) {
    const double seam = choices.one_of(
        {std::numbers::pi / 2, std::numbers::ln2 / 2, 0.4142, 2.4142, std::numbers::sqrt2, 1.0});
    const int times = choices.one_of({1, 1, -1, 2, 3, choices.integer(-2000, 2000)});
    return seam * times * (1 + std::ldexp(choices.centred(1), -choices.integer(10, 55)));
  }
  const int scale = choices.one_of({0, 0, 1, 3, 3, 11, 40, -40, 600, -600, 1022, -1060});
  return std::ldexp(choices.centred(1) / 3, scale);
}

SpanBatch any_batch(Choices& choices) {
  SpanBatch batch{};
  batch.set_each(kAllLanes, [&](int /*lane*/) {
    const double a = std::clamp(batch_end(choices), -1e308, 1e308);
    const double b = choices.one_of({a, a + choices.centred(2), batch_end(choices)});
    return Span(std::min(a, b), std::max(a, b), !choices.chance(0.05));
  });
  return batch;
}

/// Span's ends are the nearest doubles outside, so a batch must hold them, and be hardly wider.
template <class OnBatch, class OnSpan>
void expect_as_span(const char* name, const OnBatch& on_batch, const OnSpan& on_span) {
  for_all(1500, [&](Choices& choices) {
    const SpanBatch x = any_batch(choices);
    const SpanBatch y = any_batch(choices);
    const SpanBatch result = on_batch(x, y);
    for (int k = 0; k < kBatchSize; ++k) {
      const Span wide = result[k];
      const Span tight = on_span(x[k], y[k]);
      SCOPED_TRACE(testing::Message()
                   << std::hexfloat << name << " on [" << x[k].low << ", " << x[k].high << "] and ["
                   << y[k].low << ", " << y[k].high << ']');
      // Span itself gives away what is under 2^−959.
      EXPECT_TRUE(wide.low <= tight.low + 0x1p-950 && tight.high - 0x1p-950 <= wide.high);
      EXPECT_TRUE(tight.defined || !wide.defined);
      if (!(tight.magnitude() < 1e300) || !tight.defined) continue;
      EXPECT_TRUE(wide.defined);
      EXPECT_LE(wide.width() - tight.width(), 1e-11 * tight.magnitude() + 1e-22);
    }
    on_every_vector_target([&] {
      const SpanBatch again = on_batch(x, y);
      EXPECT_TRUE(again.low == result.low && again.high == result.high &&
                  again.defined == result.defined)
          << name;
    });
  });
}

template <class Function>
void expect_as_span(const char* name, const Function& function) {
  expect_as_span(name, function, function);
}

TEST(SpanBatch, ArithmeticHoldsSpansOnEveryTarget) {
  expect_as_span("+", [](const auto& x, const auto& y) { return x + y; });
  expect_as_span("-", [](const auto& x, const auto& y) { return -x - y; });
  expect_as_span("*", [](const auto& x, const auto& y) { return x * y; });
  expect_as_span("/", [](const auto& x, const auto& y) { return x / y; });
  expect_as_span("sqrt", [](const auto& x, const auto& /*y*/) { return sqrt(x); });
}

TEST(SpanBatch, FunctionsHoldSpansOnEveryTarget) {
  expect_as_span("log", [](const auto& x, const auto& /*y*/) { return log(x); });
  expect_as_span("sin", [](const auto& x, const auto& /*y*/) { return sin(x); });
  expect_as_span("cos", [](const auto& x, const auto& /*y*/) { return cos(x); });
  expect_as_span(
      "exp", [](const auto& x, const auto& /*y*/) { return exp(x); },
      [](const auto& x, const auto& /*y*/) { return monotone_image(mpfr_exp, x); });
  expect_as_span(
      "atan", [](const auto& x, const auto& /*y*/) { return atan(x); },
      [](const auto& x, const auto& /*y*/) { return monotone_image(mpfr_atan, x); });
}

TEST(SpanBatch, PowersHoldTheValueAtEachEnd) {
  for_all(1500, [](Choices& choices) {
    const SpanBatch x = any_batch(choices);
    const double n = choices.one_of({1.0, 1.0, 0.5}) * choices.integer(-70, 70);
    const SpanBatch result = pow(x, n);
    for (int k = 0; k < kBatchSize; ++k) {
      for (const double point : {x[k].low, x[k].high, 0.0}) {
        if (!std::isfinite(point) || point < x[k].low || point > x[k].high) continue;
        const Span exact = to_span(pow(Interval(point), Interval(n)));
        EXPECT_TRUE(exact.defined ? result[k].low <= exact.low && exact.high <= result[k].high
                                  : !result[k].defined)
            << point << '^' << n;
      }
    }
  });
}

}  // namespace
}  // namespace lemmata::test
