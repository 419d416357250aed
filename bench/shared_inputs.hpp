#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "lemmata/numeric/matrix.hpp"

namespace lemmata::bench {

/// Hands an input to the peers, as raw column-major doubles in the folder that
/// LEMMATA_BENCH_INPUTS names. It does nothing if that is unset.
inline void share(const std::string& name, const Matrix<double>& values) {
  const char* folder = std::getenv("LEMMATA_BENCH_INPUTS");
  if (folder == nullptr) return;
  std::ofstream file(std::filesystem::path(folder) / name, std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.write(reinterpret_cast<const char*>(values.data()),
             static_cast<std::streamsize>(values.size() * sizeof(double)));
}

}  // namespace lemmata::bench
