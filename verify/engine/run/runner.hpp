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

  /// For a claim that starts now.
  [[nodiscard]] Budget::Limits limits() const {
    if (!timeout) return {.deadline = kNoDeadline, .bits = bits};
    const auto allowed = std::chrono::duration_cast<Deadline::duration>(*timeout);
    return {.deadline = Deadline::clock::now() + allowed, .bits = bits};
  }
};

/// Runs the claim's checks and its control. The result depends only on the claim and the settings,
/// unless the timeout strikes. An exception from a check becomes the result's fault.
ClaimResult run_claim(const Claim& claim, const RunSettings& settings);

}  // namespace lemmata
