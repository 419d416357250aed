#include "lemmata/numeric/kernels/targets.hpp"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include <fmt/format.h>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/numeric/kernels/targets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

namespace lemmata::kernels::HWY_NAMESPACE {

std::int64_t running_target() { return HWY_TARGET; }

}  // namespace lemmata::kernels::HWY_NAMESPACE

#if HWY_ONCE
namespace lemmata::kernels {
namespace {

std::string in_lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return result;
}

std::string name_of(std::int64_t target) {
  if (target == HWY_AVX3) return "avx512";
  return target == HWY_EMU128 ? "scalar" : in_lower_case(hwy::TargetName(target));
}

/// Found once, before any choice hides the others.
const std::vector<std::int64_t>& available() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

HWY_EXPORT(running_target);

std::vector<std::string> vector_targets() {
  std::vector<std::string> names(available().size());
  std::ranges::transform(available(), names.begin(), name_of);
  return names;
}

std::string vector_target() { return name_of(HWY_DYNAMIC_DISPATCH(running_target)()); }

void use_vector_target(std::string_view name) {
  const auto target = std::ranges::find(available(), in_lower_case(name), name_of);
  if (target == available().end()) {
    throw std::invalid_argument(
        fmt::format("'{}' is not a vector target of this processor, which has {}.", name,
                    fmt::join(vector_targets(), ", ")));
  }
  hwy::SetSupportedTargetsForTest(*target);
}

void use_vector_target_of_environment() {
  const char* name = std::getenv("LEMMATA_VECTORS");
  if (name == nullptr || *name == 0) return;
  try {
    use_vector_target(name);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("LEMMATA_VECTORS: {}", error.what()));
  }
}

}  // namespace lemmata::kernels
#endif
