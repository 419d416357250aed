#pragma once

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// What a results document holds.
enum class Kind { kClaims, kRange, kScenario };

template <>
inline constexpr auto kWords<Kind> = std::to_array<std::string_view>({"claims", "a range",
                                                                      "a scenario's run"});

inline Kind kind_of(const Results& results) {
  if (results.scenario) return Kind::kScenario;
  return results.claims.empty() && !results.figures.empty() ? Kind::kRange : Kind::kClaims;
}

}  // namespace lemmata
