#pragma once

// Reads the commands and the code that the manual shows.

#include <optional>
#include <string>
#include <vector>

#include "lemmata/reports/vocabulary.hpp"

namespace lemmata::test {

/// A command, with what its comment promises. "# refuted" promises that verdict and its usual exit
/// status, and "exit 2" anywhere in the comment another status. With no comment, the status is 0.
struct ShownCommand {
  std::string line;  ///< Without the comment.
  std::optional<Verdict> verdict;
  int status = 0;
};

/// README.md and the pages under docs/, as paths from the root of the source tree.
std::vector<std::string> manual_pages();

std::string source_text(const std::string& path);

/// The contents of the Markdown's fenced blocks of that language.
std::vector<std::string> code_blocks(const std::string& markdown, const std::string& language);

/// One for each line of the script that is not empty, a comment or a continuation.
std::vector<ShownCommand> commands_in(const std::string& script);

/// The lines under "Examples:" in a help text.
std::string help_examples(const std::string& help);

}  // namespace lemmata::test
