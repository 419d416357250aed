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
  std::function<std::vector<ClaimResult>(const RunSettings&)> run;
  std::shared_ptr<const UserClaim> claim;  ///< If it is a [[claim]].
  std::string table;  ///< If it is from a file, its keys in order and their values.
};

Entry entry_of(UserClaim claim, std::string place);

/// The file's tables in the order of its lines. Throws BadInput at a mistake.
std::vector<Entry> read_claim_file(const std::filesystem::path& path);

/// A claim file with no `for`, which states the claim at its witness and expects it to be refuted.
std::string witness_file(const UserClaim& claim, const ClaimResult& result);

/// Audits a stored result's `witness_claim`. Throws BadInput if that is damaged.
ClaimResult replay(const ClaimResult& stored, const RunSettings& settings);

}  // namespace lemmata::language
