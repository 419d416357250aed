#include "lemmata/catalogue/coopts/tournament.hpp"

#include <fmt/format.h>

#include "lemmata/engine/run/share.hpp"

namespace lemmata::coopts {
namespace {

using neural::AgentSettings;

constexpr int kLevels = 3;

/// Sets the method's own exploration to level 0, 1 or 2, of which the middle one is the default,
/// and says how in the keys of `lemmata run`.
std::string set_exploration(AgentSettings& agent, int level) {
  using enum neural::Method;
  const auto times = [level](double ratio) { return pow(ratio, level - 1); };
  switch (agent.method) {
    case kPhe:
      for (double* part : {&agent.reward_noise, &agent.ridge, &agent.ridge_noise})
        *part *= times(10);
      return fmt::format("sigma={:g} lambda={:g} ridge_noise={:g}", agent.reward_noise, agent.ridge,
                         agent.ridge_noise);
    case kLmc:
      return fmt::format("beta={:g}", agent.langevin.beta /= times(100));
    case kDqn:
    case kDoubleDqn:
      agent.epsilon_steps = static_cast<int>(agent.epsilon_steps * times(4));
      return fmt::format("epsilon_steps={}", agent.epsilon_steps);
    case kBootstrapped:
      agent.samples = static_cast<int>(agent.samples * times(2));
      return fmt::format("samples={}", agent.samples);
    case kNoisyNet:
      return fmt::format("weight_noise={:g}", agent.weight_noise *= times(4));
    default:
      return fmt::format("bonus={:g}", agent.bonus *= times(10));
  }
}

struct Tuning {
  double learning_rate;
  int level;

  std::string apply(AgentSettings& agent) const {
    agent.learning_rate = learning_rate;
    return fmt::format("learning_rate={:g} {}", learning_rate, set_exploration(agent, level));
  }
};

struct Run {
  const Arena* arena;
  Entrant entrant;
  std::optional<Tuning> tuning;
  Stream stream;
};

neural::Training at_random(const Run& run) {
  const neural::TeamSettings& team = run.arena->team;
  const Vector<double> means = neural::evaluate_random_actions(
      run.arena->environments(), team.evaluations > 0 ? team.evaluations : team.episodes,
      run.stream);
  return {.returns = means.replicate(1, team.episodes), .evaluation = means};
}

struct Played {
  std::vector<double> scores;
  std::vector<double> curve;
  bool diverged = false;
};

Played summary_of(const neural::Training& training, const Arena& arena, bool diverged) {
  Played played{arena.score(training), {}, diverged};
  Index begin = 0;
  for (const int end : stretch_ends(arena)) {
    played.curve.push_back(training.returns.middleCols(begin, end - begin).mean());
    begin = end;
  }
  return played;
}

Played play(const Run& run, const Context& context) {
  const Arena& arena = *run.arena;
  if (!run.entrant) return summary_of(at_random(run), arena, false);
  neural::TeamSettings team = arena.team;
  team.agent.method = *run.entrant;
  if (run.tuning) run.tuning->apply(team.agent);
  const auto watch_clock = [&context] { context.throw_if_out_of_time(); };
  try {
    return summary_of(neural::train<double>(arena.environments(), team, run.stream, watch_clock),
                      arena, false);
  } catch (const neural::Diverged&) {
    return summary_of(at_random(run), arena, true);
  }
}

/// Adds one number to each list.
void append(const std::vector<double>& numbers, std::vector<std::vector<double>>& lists) {
  lists.resize(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) lists[i].push_back(numbers[i]);
}

/// A record of each group of `seeds` runs.
std::vector<Record> play_all(const std::vector<Run>& runs, std::size_t seeds,
                             const Context& context) {
  const std::vector<Played> played =
      share(context, runs.size(), [&](std::size_t i) { return play(runs[i], context); });
  std::vector<Record> records(runs.size() / seeds);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    Record& record = records[i / seeds];
    append(played[i].scores, record.scores);
    append(played[i].curve, record.curve);
    record.diverged += played[i].diverged ? 1 : 0;
  }
  return records;
}

/// The best tuning of each entrant, where it has one.
std::vector<std::optional<Tuning>> tune(const Tournament& tournament, const Context& context,
                                        Standings& standings) {
  std::vector<Tuning> candidates;
  for (const double rate : tournament.learning_rates) {
    for (int level = 0; level < kLevels; ++level) candidates.push_back({rate, level});
  }
  const Arena& arena = tournament.arenas.front();
  std::vector<Run> runs;
  for (const Entrant& entrant : tournament.entrants) {
    if (!entrant) continue;
    for (const Tuning& candidate : candidates) {
      for (int seed = 0; seed < tournament.tuning_seeds; ++seed)
        runs.push_back({&arena, entrant, candidate, context.stream.fork("tuning").fork(seed)});
    }
  }
  standings.runs += std::ssize(runs);
  const std::vector<Record> records = play_all(runs, tournament.tuning_seeds, context);

  standings.tuning = {
      fmt::format("The best of {} settings, on {} other seeds of {}", candidates.size(),
                  tournament.tuning_seeds, arena.name),
      {"method", "setting", "its " + arena.scores.front(), "the worst setting's", "diverged runs"}};
  std::vector<std::optional<Tuning>> best(tournament.entrants.size());
  auto record = records.begin();
  for (std::size_t e = 0; e < best.size(); ++e) {
    if (!tournament.entrants[e] || candidates.empty()) continue;
    Vector<double> means(candidates.size());
    int diverged = 0;
    for (double& mean : means) {
      mean = Vector<double>::Map(record->scores.front().data(), tournament.tuning_seeds).mean();
      diverged += record++->diverged;
    }
    best[e] = candidates[std::max_element(means.begin(), means.end()) - means.begin()];
    AgentSettings agent = arena.team.agent;
    agent.method = *tournament.entrants[e];
    standings.tuning.rows.push_back({name_of(tournament.entrants[e]), best[e]->apply(agent),
                                     fmt::format("{:.4g}", means.maxCoeff()),
                                     fmt::format("{:.4g}", means.minCoeff()),
                                     fmt::to_string(diverged)});
  }
  return best;
}

}  // namespace

std::vector<int> stretch_ends(const Arena& arena) {
  constexpr int kMostStretches = 20;
  const int stretches = min(kMostStretches, arena.team.episodes);
  std::vector<int> ends(stretches);
  for (int i = 0; i < stretches; ++i) ends[i] = (i + 1) * arena.team.episodes / stretches;
  return ends;
}

std::string name_of(const Entrant& entrant) {
  return std::string(entrant ? neural::name_of(*entrant) : "random");
}

Standings hold(const Tournament& tournament, const Context& context) {
  Standings standings;
  const std::vector<std::optional<Tuning>> tunings = tune(tournament, context, standings);
  std::vector<Run> runs;
  for (const Arena& arena : tournament.arenas) {
    const Stream of_arena = context.stream.fork("reported").fork(arena.name);
    for (std::size_t e = 0; e < tunings.size(); ++e) {
      for (int seed = 0; seed < tournament.seeds; ++seed)
        runs.push_back({&arena, tournament.entrants[e], tunings[e], of_arena.fork(seed)});
    }
  }
  standings.runs += std::ssize(runs);
  const std::vector<Record> records = play_all(runs, tournament.seeds, context);
  for (auto first = records.begin(); first != records.end(); first += std::ssize(tunings))
    standings.records.emplace_back(first, first + std::ssize(tunings));
  return standings;
}

}  // namespace lemmata::coopts
