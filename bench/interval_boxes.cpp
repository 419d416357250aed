// Three formulas enclosed over 4,096 small boxes, of which no two share an end, in the batches
// that the prover uses.
// peers/interval_boxes.c has the same formulas.

#include <array>
#include <numeric>
#include <vector>

#include <benchmark/benchmark.h>

#include "lemmata/certify/span_batch.hpp"
#include "lemmata/numeric/random.hpp"
#include "shared_inputs.hpp"

namespace lemmata::bench {
namespace {

constexpr Index kBoxes = 4096;
constexpr double kRadius = 0x1p-20;

using Boxes = std::array<SpanBatch, 3>;

SpanBatch polynomial(const Boxes& boxes) {
  const auto& [x, y, z] = boxes;
  return x * y * (z - x) + y * z * (x + y) - z * x * (y - z);
}

SpanBatch exp_log(const Boxes& boxes) {
  const auto& [x, y, z] = boxes;
  const SpanBatch shifted = x + SpanBatch::all(1);
  return log(shifted) - x / shifted + exp(-(y * z)) * sqrt(y);
}

SpanBatch trigonometric(const Boxes& boxes) {
  const auto& [x, y, z] = boxes;
  return atan(x) - x / (y + SpanBatch::all(1)) + sin(y) * cos(z);
}

void interval_boxes(benchmark::State& state, SpanBatch (*formula)(const Boxes&)) {
  Stream stream(1);
  const Matrix<double> centres =
      Matrix<double>::NullaryExpr(3, kBoxes, [&] { return stream.uniform(0.125, 4); });
  share("interval_boxes", centres);
  std::vector<Boxes> batches(kBoxes / kBatchSize);
  for (Index i = 0; i < centres.size(); ++i) {
    const Index box = i / 3;
    batches[box / kBatchSize][i % 3].set(static_cast<int>(box % kBatchSize),
                                         centres(i) + Span(-kRadius, kRadius));
  }
  double lows = 0;
  double highs = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    lows = highs = 0;
    for (const Boxes& boxes : batches) {
      const SpanBatch values = formula(boxes);
      lows += std::reduce(values.low.begin(), values.low.end());
      highs += std::reduce(values.high.begin(), values.high.end());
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
