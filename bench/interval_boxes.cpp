// Three formulas enclosed over 4,096 small boxes, of which no two share an end.
// peers/interval_boxes.c has the same formulas.

#include <array>
#include <vector>

#include <benchmark/benchmark.h>

#include "lemmata/certify/span.hpp"
#include "lemmata/numeric/random.hpp"
#include "shared_inputs.hpp"

namespace lemmata::bench {
namespace {

constexpr Index kBoxes = 4096;
constexpr double kRadius = 0x1p-20;

using Box = std::array<Span, 3>;

Span polynomial(const Box& box) {
  const auto& [x, y, z] = box;
  return x * y * (z - x) + y * z * (x + y) - z * x * (y - z);
}

Span exp_log(const Box& box) {
  const auto& [x, y, z] = box;
  return log(x + 1) - x / (x + 1) + monotone_image(mpfr_exp, -(y * z)) * sqrt(y);
}

Span trigonometric(const Box& box) {
  const auto& [x, y, z] = box;
  return monotone_image(mpfr_atan, x) - x / (y + 1) + sin(y) * cos(z);
}

void interval_boxes(benchmark::State& state, Span (*formula)(const Box&)) {
  Stream stream(1);
  const Matrix<double> centres =
      Matrix<double>::NullaryExpr(3, kBoxes, [&] { return stream.uniform(0.125, 4); });
  share("interval_boxes", centres);
  std::vector<Box> boxes(kBoxes);
  for (Index i = 0; i < centres.size(); ++i) {
    boxes[i / 3][i % 3] = centres(i) + Span(-kRadius, kRadius);
  }
  double lows = 0;
  double highs = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    lows = highs = 0;
    for (const Box& box : boxes) {
      const Span value = formula(box);
      lows += value.low;
      highs += value.high;
    }
  }
  state.counters["mean_low"] = lows / kBoxes;
  state.counters["mean_high"] = highs / kBoxes;
}

BENCHMARK_CAPTURE(interval_boxes, polynomial, polynomial);
BENCHMARK_CAPTURE(interval_boxes, exp_log, exp_log);
BENCHMARK_CAPTURE(interval_boxes, trigonometric, trigonometric);

}  // namespace
}  // namespace lemmata::bench
