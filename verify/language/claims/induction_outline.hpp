#pragma once

#include <string>

#include "lemmata/language/kernel/induction/induction.hpp"

namespace lemmata::language {

/// The proof in two or three sentences: its range, its hypothesis and the recurrences of its step.
std::string outline_of(const Induction& induction, const InductionPlan& plan);

}  // namespace lemmata::language
