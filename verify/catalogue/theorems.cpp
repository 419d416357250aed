#include "lemmata/catalogue/theorems.hpp"

#include <array>

namespace lemmata {
namespace {

constexpr std::string_view kAscent =
#include "proofs/Ascent.v.inc"
    ;
constexpr std::string_view kExcitation =
#include "proofs/Excitation.v.inc"
    ;
constexpr std::string_view kLangevin =
#include "proofs/Langevin.v.inc"
    ;
constexpr std::string_view kObstruction =
#include "proofs/Obstruction.v.inc"
    ;
constexpr std::string_view kSplitting =
#include "proofs/Splitting.v.inc"
    ;
constexpr std::string_view kSums =
#include "proofs/Sums.v.inc"
    ;

struct Link {
  std::string_view claim;
  const char* file;
  std::string_view text;
  const char* theorem;
};

constexpr auto kLinks = std::to_array<Link>({
    {"cdcpg/ascent-step", "Ascent.v", kAscent, "ascent_step"},
    {"cdcpg/dimensional-obstruction", "Obstruction.v", kObstruction, "dimensional_obstruction"},
    {"cdcpg/excitation-bound", "Excitation.v", kExcitation, "excitation_bound"},
    {"cdcpg/sharp-obstruction", "Obstruction.v", kObstruction, "sharp_obstruction"},
    {"cdcpg/splitting-identity", "Splitting.v", kSplitting, "splitting_identity"},
    {"coopts/lmc-law", "Langevin.v", kLangevin, "langevin_limit"},
    {"coopts/lmc-limit-as-printed", "Langevin.v", kLangevin, "not_the_printed_limit"},
});

/// The file with Sums.v in place of its import.
std::string stand_alone(std::string_view text) {
  constexpr std::string_view kImport = "From Lemmata Require Import Sums.\n";
  return std::string(text).replace(text.find(kImport), kImport.size(), kSums);
}

}  // namespace

void link_theorems(std::vector<Claim>& claims) {
  for (Claim& claim : claims) {
    for (const Link& link : kLinks) {
      if (link.claim == claim.id)
        claim.theorems.push_back({link.file, link.theorem, stand_alone(link.text)});
    }
  }
}

}  // namespace lemmata
