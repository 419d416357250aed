// Certified λ_min and σ_min of well-conditioned random matrices.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "lemmata/certify/verified_spectra.hpp"
#include "lemmata/numeric/random.hpp"
#include "shared_inputs.hpp"

namespace lemmata::bench {
namespace {

void measure(benchmark::State& state, const std::string& name, bool symmetric,
             Interval (*enclose)(const Matrix<double>&)) {
  const Index n = state.range(0);
  const Precision precision(kDefaultBits);
  Stream stream(n);
  Matrix<double> a = Matrix<double>::NullaryExpr(n, n, [&] { return stream.normal() / sqrt(n); });
  if (symmetric) a = Matrix<double>(a.selfadjointView<Eigen::Lower>());
  a.diagonal().array() += 4;
  share(fmt::format("{}-{}", name, n), a);

  Interval enclosure;
  for ([[maybe_unused]] const auto iteration : state) enclosure = enclose(a);
  state.counters["low"] = enclosure.lower_double();
  state.counters["high"] = enclosure.upper_double();
  state.counters["relative_width"] = enclosure.upper_double() / enclosure.lower_double() - 1;
}

void certified_lambda(benchmark::State& state) {
  measure(state, "certified_lambda", true, verified_lambda_min);
}
void certified_sigma(benchmark::State& state) {
  measure(state, "certified_sigma", false, verified_sigma_min);
}

BENCHMARK(certified_lambda)->Arg(50)->Arg(200)->Unit(benchmark::kMillisecond);
BENCHMARK(certified_sigma)->Arg(50)->Arg(200)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lemmata::bench
