#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lemmata/certify/rational.hpp"
#include "lemmata/data/option.hpp"
#include "lemmata/reports/vocabulary.hpp"

namespace lemmata::data {

/// A sample of a linear critic's features. docs/data.md describes each option.
struct CriticOptions {
  std::string id;  ///< If set, the claims are "ID/excitation" and so on.
  std::string features;
  std::string next;
  std::optional<Rational> gamma;
  Rational delta = Rational(1) / 20;
  std::optional<Rational> bound;  ///< L. Unset: the longest row.
  std::int64_t agents = 1;
  std::int64_t iterations = 1;
  Expect expect = Expect::kHolds;

  /// They write to this object, which must outlive them.
  std::vector<Option> options();

  /// Throws BadInput if one is missing.
  void validate() const;
};

}  // namespace lemmata::data
