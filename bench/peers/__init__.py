"""The jobs of the benchmarks as other tools do them, one module a job."""
