// The processor's peak rate in double precision: independent fused multiply-adds on registers.

#include <array>

#include <benchmark/benchmark.h>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fma_peak.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::bench::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Returns the flops that it did. `value` keeps the compiler from skipping them.
double multiply_and_add(double& value) {
  constexpr int kSteps = 1'000'000;
  constexpr int kChains = 12;  // More than latency times ports, and fewer than the registers.
  const hn::ScalableTag<double> d;
  std::array<hn::Vec<decltype(d)>, kChains> chains;
#pragma GCC unroll 12
  for (int i = 0; i < kChains; ++i) chains[i] = hn::Set(d, value + i);
  const auto half = hn::Set(d, 0.5);
  for (int step = 0; step < kSteps; ++step) {
#pragma GCC unroll 12
    for (auto& chain : chains) chain = hn::MulAdd(chain, half, half);
  }
  auto sum = hn::Zero(d);
#pragma GCC unroll 12
  for (const auto& chain : chains) sum += chain;
  value = hn::GetLane(hn::SumOfLanes(d, sum));
  return 2.0 * kSteps * kChains * static_cast<double>(hn::Lanes(d));
}

}  // namespace lemmata::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata::bench {
namespace {

HWY_EXPORT(multiply_and_add);

void fma_peak(benchmark::State& state) {
  double value = 1;
  double flops = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    flops = HWY_DYNAMIC_DISPATCH(multiply_and_add)(value);
  }
  state.counters["flops"] = flops;
}

BENCHMARK(fma_peak);

}  // namespace
}  // namespace lemmata::bench
#endif
