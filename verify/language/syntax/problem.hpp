#pragma once

#include <filesystem>
#include <vector>

#include "lemmata/language/core/source.hpp"

namespace lemmata::language {

struct Problem;

/// The parts of a claim as they were typed.
struct ProblemText {
  std::vector<Source> ranges;  ///< `for`
  std::vector<Source> assumptions;
  std::vector<Source> definitions;  ///< `let`
  std::vector<Source> draws;
  Source subject;
  std::filesystem::path folder;  ///< What `load` starts from.
};

/// The subject is a condition, or else a number. Throws BadInput.
std::shared_ptr<const Problem> parse_problem(const ProblemText& text, bool subject_is_condition);

}  // namespace lemmata::language
