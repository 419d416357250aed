#pragma once

#include <string>

#include "lemmata/api/options.hpp"

namespace lemmata::cli {

/// Prints text that is meant for people, at once.
void say(const std::string& text);

/// What is printed before the totals.
enum class Detail {
  kClaims,   ///< Each claim as it ends, with its reason unless it holds.
  kReasons,  ///< Each with its reason, which holds the numbers that the user came for.
  kRange,    ///< The two enclosures.
  kStored,   ///< The claims that failed, and the figures.
};

/// Prints how a job goes. With `json`, standard output has only the results document. `options`
/// must outlive it.
api::Listener printer(const api::Options& options, bool json, Detail detail);

}  // namespace lemmata::cli
