// The catalogue's own search of the excitation bound on random chains, in the fast tier: making
// the cases, judging them, and climbing from the tightest.

#include <benchmark/benchmark.h>

#include "lemmata/catalogue/cdcpg/claims.hpp"

namespace lemmata::bench {
namespace {

void excitation_search(benchmark::State& state) {
  const Claim claim = cdcpg::excitation_bound();
  const auto run = [](const Check& check) {
    Outcome outcome;
    with_threads(1, [&] {
      outcome = check.run({.effort = Effort::kQuick, .stream = Stream(1), .verdict_only = true});
    });
    return outcome;
  };
  Outcome outcome;
  for ([[maybe_unused]] const auto iteration : state) outcome = run(claim.checks.front());
  state.counters["cases"] = static_cast<double>(outcome.cases.fast);
  state.counters["holds"] = outcome.verdict == Verdict::kSupported;
  state.counters["control_fails"] = run(claim.control.checks.front()).verdict == Verdict::kRefuted;
}

BENCHMARK(excitation_search)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lemmata::bench
