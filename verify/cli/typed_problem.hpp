#pragma once

#include <string>
#include <vector>

#include "lemmata/cli/command.hpp"
#include "lemmata/language/syntax/problem.hpp"

namespace lemmata::cli {

/// -e, --for, --assume and --let. They write to `text`, which must outlive them.
std::vector<Option> problem_options(language::ProblemText& text, const std::string& subject_help);

}  // namespace lemmata::cli
