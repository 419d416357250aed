#pragma once

#include <string>

#include "lemmata/language/kernel/theorem.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {

/// A Coq file, or else why there is none.
struct CoqExport {
  std::string source;
  std::string obstacle;
};

/// The name of the theorem in each file.
inline constexpr const char* kExportedTheorem = "claim";

/// A stand-alone file that states the problem as it was typed, and proves it by the steps of the
/// theorem's certificate. Nothing here is trusted, as Coq judges the file; only the statement has
/// to be right. `heading` has a label and a text for each line of its first comment. `work` is for
/// each further lemma that Coq needs.
CoqExport export_to_coq(const Problem& problem, const Theorem& theorem,
                        const std::vector<std::pair<std::string_view, std::string>>& heading,
                        Work work);

}  // namespace lemmata::language
