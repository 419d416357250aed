#pragma once

// results.json. Writing what was read gives the same bytes again.

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

#include "lemmata/reports/comparison.hpp"
#include "lemmata/reports/results.hpp"

namespace lemmata {

/// Stored results that cannot be used. The message gives the place and the cause.
struct BadResults : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The text of results.json. Numbers round-trip; one that is not finite is written as null.
std::string to_json(const Results& results);

/// One entry of `claims`, on one line and with no line end.
std::string to_json(const ClaimResult& claim);

/// What `diff --json` prints.
std::string to_json(const Comparison& comparison);

/// The text as it is stored and read back: with U+FFFD for whatever is not UTF-8.
std::string valid_utf8(std::string_view text);

// These throw BadResults for text that is damaged or of a newer format. They pass over fields that
// they do not know, and read null as NaN.

Results from_json(std::string_view text);

ClaimResult claim_from_json(std::string_view text);

/// The message of a refusal starts with the path.
Results read_results(const std::filesystem::path& path);

}  // namespace lemmata
