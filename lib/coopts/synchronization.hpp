#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>

namespace lemmata::coopts {

/// When the agents pool their data.
struct SyncRule {
  enum class Kind { kConstant, kExponential, kDeterminant, kNever };

  Kind kind = Kind::kNever;
  double parameter = 0;

  static SyncRule every(int episodes) { return {Kind::kConstant, static_cast<double>(episodes)}; }
  /// At episodes ⌊b⌋, ⌊b²⌋, ... Throws std::invalid_argument unless the base b is above 1.
  static SyncRule exponential(double base) {
    if (!(base > 1)) throw std::invalid_argument("the exponential rule needs a base above 1");
    return {Kind::kExponential, base};
  }
  /// When some agent, at some step, has raised log det Λ by γ/(k − k_s) since the last time.
  static SyncRule determinant(double gamma) { return {Kind::kDeterminant, gamma}; }
  static SyncRule never() { return {}; }

  /// Whether the rule fires after `episode` (from 1), given the episode of the last
  /// synchronisation (0 if none). `largest_gain()` is called only by the determinant rule.
  template <class Gain>
  [[nodiscard]] bool fires(int episode, int last, const Gain& largest_gain) const {
    switch (kind) {
      case Kind::kConstant:
        return episode - last >= parameter;
      case Kind::kExponential:
        return first_power_from(episode) < episode + 1;
      case Kind::kDeterminant:
        return largest_gain() * (episode - last) >= parameter;
      case Kind::kNever:
        break;
    }
    return false;
  }

 private:
  /// The least of b, b², ... that is at least `episode`.
  [[nodiscard]] double first_power_from(int episode) const {
    double exponent = std::max(1.0, std::floor(std::log(episode) / std::log(parameter)));
    while (std::pow(parameter, exponent) < episode) ++exponent;
    return std::pow(parameter, exponent);
  }
};

/// Algorithm 1, for any kind of agent: each plays one episode, and then all synchronise if the rule
/// fires. A step's Gram matrix changes once an episode, so testing at the end of the episode is the
/// same as testing after every step. Returns the number of synchronisations.
///
/// A team has play_episode(), largest_information_gain() and synchronize(). `after_episode`, if
/// set, is told the episode (from 1) and the synchronisations so far.
template <class Team>
int cooperate(Team& team, const SyncRule& rule, int episodes,
              const std::function<void(int episode, int synchronizations)>& after_episode = {}) {
  int synchronizations = 0;
  int last = 0;
  for (int episode = 1; episode <= episodes; ++episode) {
    team.play_episode();
    if (rule.fires(episode, last, [&team] { return team.largest_information_gain(); })) {
      team.synchronize();
      last = episode;
      ++synchronizations;
    }
    if (after_episode) after_episode(episode, synchronizations);
  }
  return synchronizations;
}

}  // namespace lemmata::coopts
