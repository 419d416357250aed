#pragma once

#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {

enum class Wanted { kCounterexample, kAnyPoint };

/// Puts to `findings` exact points near one in double precision, those with fewest digits first,
/// until one meets the hypotheses and is as wanted. Returns its kind, or else that of the nearest.
Judgement::Kind judge_nearby(const Problem& problem, const Assignment<double>& point, Wanted wanted,
                             Findings& findings);

/// Makes the witness of `findings` a rounding of `point` with few digits, if one will do.
void round_witness(const Problem& problem, const Assignment<double>& point, Findings& findings);

}  // namespace lemmata::language
