#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "lemmata/engine/claim.hpp"
#include "lemmata/numeric/precision.hpp"

namespace lemmata {

struct RunSettings {
  Effort effort = Effort::kStandard;
  std::uint64_t seed = 1;
  int bits = kDefaultBits;
  std::optional<std::chrono::duration<double>> timeout;  ///< For each claim.
  /// Whether a proved claim of the language gets a Coq script, or the reason why it has none.
  bool export_proofs = false;

  /// When the timeout strikes for work that starts now.
  [[nodiscard]] std::optional<std::chrono::steady_clock::time_point> deadline() const {
    if (!timeout) return std::nullopt;
    return std::chrono::steady_clock::now() +
           std::chrono::duration_cast<std::chrono::nanoseconds>(*timeout);
  }
};

/// Runs the claim's checks and its control. The result depends only on the claim and the settings,
/// unless the timeout strikes. An exception from a check becomes the result's fault.
ClaimResult run_claim(const Claim& claim, const RunSettings& settings);

}  // namespace lemmata
