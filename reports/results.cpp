#include "lemmata/reports/results.hpp"

namespace lemmata {

ExitStatus exit_status(const Results& results) {
  if (!results.regressions.empty()) return ExitStatus::kFailed;
  ExitStatus status = ExitStatus::kPassed;
  for (const ClaimResult& claim : results.claims) {
    if (claim.ok) continue;
    if (claim.verdict != Verdict::kInconclusive || !claim.fault.empty()) return ExitStatus::kFailed;
    status = ExitStatus::kUnsettled;
  }
  return status;
}

}  // namespace lemmata
