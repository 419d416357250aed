#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lemmata::kernels {

/// The instruction sets that the kernels were built for and this processor has, best first:
/// "avx512", "avx2", "sse4", "ssse3" and "scalar" on x86-64.
std::vector<std::string> vector_targets();

/// The one that the kernels now run on. It is the best unless another was chosen.
std::string vector_target();

/// Chooses one for the whole process, while no kernel runs. Throws std::invalid_argument unless it
/// is among vector_targets().
void use_vector_target(std::string_view name);

/// Chooses the one that the environment variable LEMMATA_VECTORS names, if it is set.
void use_vector_target_of_environment();

}  // namespace lemmata::kernels
