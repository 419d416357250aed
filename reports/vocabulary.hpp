#pragma once

// The fixed words of the results document and the command line.

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace lemmata {

enum class Verdict { kProved, kSupported, kRefuted, kVacuous, kInconclusive };

enum class Evidence { kExact, kInterval, kSampled, kStatistical };

/// A verdict, or kHolds (proved or supported), or kOpen (never fails a run).
enum class Expect { kProved, kSupported, kRefuted, kVacuous, kInconclusive, kHolds, kOpen };

/// Whose statement it is. Only a printed one may be called the paper's error.
enum class Basis { kPrinted, kReconstructed, kDerived, kReplication };

enum class Effort { kQuick, kStandard, kThorough };

/// The words of an enumeration, in the order of its values.
template <class Enum>
inline constexpr std::array<std::string_view, 0> kWords;

template <>
inline constexpr auto kWords<Verdict> =
    std::to_array<std::string_view>({"proved", "supported", "refuted", "vacuous", "inconclusive"});
template <>
inline constexpr auto kWords<Evidence> =
    std::to_array<std::string_view>({"exact", "interval", "sampled", "statistical"});
template <>
inline constexpr auto kWords<Expect> = std::to_array<std::string_view>(
    {"proved", "supported", "refuted", "vacuous", "inconclusive", "holds", "open"});
template <>
inline constexpr auto kWords<Basis> = std::to_array<std::string_view>({"printed", "reconstructed",
                                                                       "derived", "replication"});
template <>
inline constexpr auto kWords<Effort> = std::to_array<std::string_view>({"quick", "standard",
                                                                        "thorough"});

template <class Enum>
constexpr std::string_view word(Enum value) {
  return kWords<Enum>.at(static_cast<std::size_t>(value));
}

template <class Enum>
constexpr std::optional<Enum> from_word(std::string_view text) {
  const auto found = std::find(kWords<Enum>.begin(), kWords<Enum>.end(), text);
  if (found == kWords<Enum>.end()) return std::nullopt;
  return static_cast<Enum>(found - kWords<Enum>.begin());
}

constexpr bool meets(Verdict verdict, Expect expect) {
  if (expect == Expect::kOpen) return true;
  if (expect == Expect::kHolds || expect == Expect::kSupported) {
    return verdict == Verdict::kProved || verdict == Verdict::kSupported;
  }
  return word(verdict) == word(expect);
}

}  // namespace lemmata
