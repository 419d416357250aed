#include <benchmark/benchmark.h>

#include "lemmata/numeric/kernels/targets.hpp"
#include "lemmata/numeric/memory.hpp"

int main(int argc, char** argv) {
  // As the program does.
  lemmata::keep_freed_memory();
  lemmata::kernels::use_vector_target_of_environment();

  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("vectors", lemmata::kernels::vector_target());
  benchmark::RunSpecifiedBenchmarks();
}
