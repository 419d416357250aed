#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "lemmata/language/claims/audit.hpp"

namespace lemmata::language {

/// One table of a claim file, ready to run.
struct Entry {
  std::string id;
  std::string place;
  /// For a [[rate]] or a [[critic]] it reads the data, and gives several claims.
  std::function<std::vector<Claim>(const RunSettings&)> claims;
  std::shared_ptr<const UserClaim> claim;  ///< If it is a [[claim]].
  std::string fingerprint;                 ///< Text that changes if what is claimed does.

  [[nodiscard]] std::vector<ClaimResult> run(const RunSettings& settings) const;
};

/// Parses the claim's statement and its control. Throws BadInput.
Entry entry_of(UserClaim claim, std::string place);

/// The file's tables in the order of its lines. Throws BadInput at a mistake.
std::vector<Entry> read_claim_file(const std::filesystem::path& path);

/// Audits a stored result's `witness_claim`. Throws BadInput if that is damaged.
ClaimResult replay(const ClaimResult& stored, const RunSettings& settings);

}  // namespace lemmata::language
