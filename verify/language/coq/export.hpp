#pragma once

#include <string>

#include "lemmata/language/audit.hpp"

namespace lemmata::language {

/// A Coq file, or else why there is none.
struct CoqExport {
  std::string source;
  std::string obstacle;
};

/// The name of the theorem in each file.
inline constexpr const char* kExportedTheorem = "claim";

/// For a claim that `result` says is proved: a stand-alone file that states the claim as it was
/// typed, and proves it by the prover's own steps. Nothing here is trusted, as Coq judges the file;
/// only the statement has to be right.
CoqExport export_to_coq(const UserClaim& claim, const ClaimResult& result,
                        const RunSettings& settings);

}  // namespace lemmata::language
