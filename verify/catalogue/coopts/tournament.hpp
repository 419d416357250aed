#pragma once

// The runs behind a comparison of the neural methods: first the tuning, then the reported seeds.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lemmata/engine/check.hpp"
#include "lemmata/neural/training.hpp"

namespace lemmata::coopts {

/// A method, or with none uniformly random actions.
using Entrant = std::optional<neural::Method>;

std::string name_of(const Entrant& entrant);

/// A problem on which the entrants are compared.
struct Arena {
  std::string name;  ///< As in the name of a figure.
  std::function<neural::Environments()> environments;
  neural::TeamSettings team;
  std::vector<std::string> scores;  ///< Greater is better. The tuning goes by the first.
  std::function<std::vector<double>(const neural::Training&)> score;
};

/// A learning curve has one point for each stretch of episodes. These are the last of each.
std::vector<int> stretch_ends(const Arena& arena);

struct Tournament {
  std::vector<Entrant> entrants;
  std::vector<Arena> arenas;
  /// Each method tries each of these with each of three settings of its own exploration, in the
  /// first arena, and keeps the pair with the best mean score. With none, nothing is tuned.
  std::vector<double> learning_rates;
  int tuning_seeds = 3;
  int seeds = 10;
};

/// How one entrant did in one arena. A run that diverged is scored as random actions are.
struct Record {
  std::vector<std::vector<double>> scores;  ///< By score, then by seed.
  std::vector<std::vector<double>> curve;   ///< The mean return, by stretch and then by seed.
  int diverged = 0;
};

struct Standings {
  std::vector<std::vector<Record>> records;  ///< By arena, then by entrant.
  ReportTable tuning;
  std::int64_t runs = 0;
};

/// The entrants share their seeds, and no seed of the tuning is among those reported.
Standings hold(const Tournament& tournament, const Context& context);

}  // namespace lemmata::coopts
