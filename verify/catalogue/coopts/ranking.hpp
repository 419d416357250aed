#pragma once

#include <string>
#include <vector>

#include "lemmata/catalogue/coopts/tournament.hpp"

namespace lemmata::coopts {

/// In this arena and by this score, each of `better` is above each of `worse`.
struct Ranking {
  std::string arena;
  std::string score;
  std::vector<Entrant> better;
  std::vector<Entrant> worse;
};

/// Holds the tournament, and compares the interquartile means over its seeds.
///
/// A comparison is reproduced if the 95% bootstrap interval of the difference lies above zero, and
/// the rankings are supported if all are. They are refuted only if a difference is below zero at
/// the catalogue's error level, which the comparisons share. Otherwise the check is inconclusive,
/// and its reason says that they were not reproduced.
Check ranking(Tournament tournament, std::vector<Ranking> rankings);

}  // namespace lemmata::coopts
