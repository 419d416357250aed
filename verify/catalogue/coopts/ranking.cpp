#include "lemmata/catalogue/coopts/ranking.hpp"

#include <fmt/format.h>

#include "lemmata/stats/bootstrap.hpp"

namespace lemmata::coopts {
namespace {

struct Comparison {
  std::string where;
  std::string pair;
  Bootstrap difference;

  [[nodiscard]] bool reproduced() const { return difference.estimate.low > 0; }
  [[nodiscard]] bool reversed() const { return difference.estimate.high < 0; }
};

std::string interval_text(const Estimate& estimate) {
  const int decimals = max(abs(estimate.low), abs(estimate.high)) < 20 ? 2 : 0;
  return fmt::format("{1:.{0}f} [{2:.{0}f}, {3:.{0}f}]", decimals, estimate.value, estimate.low,
                     estimate.high);
}

template <class Range, class Value, class Projection = std::identity>
std::size_t position(const Range& range, const Value& value, Projection projection = {}) {
  return std::ranges::find(range, value, projection) - range.begin();
}

std::vector<Comparison> compare(const Tournament& tournament, const Standings& standings,
                                const std::vector<Ranking>& rankings, const Stream& stream) {
  std::vector<Comparison> comparisons;
  for (const Ranking& ranking : rankings) {
    const std::size_t arena = position(tournament.arenas, ranking.arena, &Arena::name);
    const std::size_t score = position(tournament.arenas.at(arena).scores, ranking.score);
    const auto runs_of = [&](const Entrant& entrant) -> const std::vector<double>& {
      return standings.records[arena].at(position(tournament.entrants, entrant)).scores.at(score);
    };
    for (const Entrant& better : ranking.better) {
      for (const Entrant& worse : ranking.worse) {
        comparisons.push_back({ranking.arena + ", " + ranking.score,
                               name_of(better) + " above " + name_of(worse),
                               bootstrap_iqm_difference(runs_of(better), runs_of(worse), stream)});
      }
    }
  }
  return comparisons;
}

Outcome judge(const std::vector<Comparison>& comparisons) {
  const auto count = static_cast<double>(comparisons.size());
  const auto reproduced = std::ranges::count_if(comparisons, &Comparison::reproduced);
  const auto reversed = std::ranges::count_if(comparisons, &Comparison::reversed);
  Outcome outcome{.verdict = Verdict::kSupported,
                  .evidence = Evidence::kStatistical,
                  .reason = fmt::format("Each of the {} comparisons comes out at 95%.", count),
                  .figures = {{"comparisons", count},
                              {"reproduced", static_cast<double>(reproduced)},
                              {"reversed", static_cast<double>(reversed)}}};
  ReportTable& table = outcome.tables.emplace_back(ReportTable{
      "The paper's rankings", {"where", "ranking", "difference, with its 95% interval", "found"}});
  for (const Comparison& comparison : comparisons) {
    const char* otherwise = comparison.reversed() ? "reversed" : "not told apart";
    table.rows.push_back({comparison.where, comparison.pair,
                          interval_text(comparison.difference.estimate),
                          comparison.reproduced() ? "reproduced" : otherwise});
  }
  if (reproduced == std::ssize(comparisons)) return outcome;

  const auto refuting = std::ranges::find_if(comparisons, [count](const Comparison& comparison) {
    return comparison.difference.at_level(kErrorLevel / count).high < 0;
  });
  outcome.reason = fmt::format(
      "Not reproduced: at 95%, {} of the {} comparisons come out, and {} are reversed. ",
      reproduced, count, reversed);
  if (refuting == comparisons.end()) {
    outcome.verdict = Verdict::kInconclusive;
    outcome.reason +=
        "None is reversed at the catalogue's error level, which would take more seeds.";
  } else {
    outcome.verdict = Verdict::kRefuted;
    outcome.reason +=
        fmt::format("'{}' ({}) is rejected at the catalogue's error level: the difference is {}.",
                    refuting->pair, refuting->where, interval_text(refuting->difference.estimate));
  }
  return outcome;
}

/// Adds an arena's table of scores, its figures and its learning curves.
void describe(const Arena& arena, const std::vector<Entrant>& entrants,
              const std::vector<Record>& records, const Stream& stream, Outcome& outcome) {
  ReportTable table{arena.name + ": interquartile means, with 95% intervals", {"method"}};
  table.header.insert(table.header.end(), arena.scores.begin(), arena.scores.end());
  table.header.emplace_back("diverged runs");
  Plot plot{arena.name + ": learning curves", {"episode of each agent"}, {"return"}};
  const std::vector<int> episodes = stretch_ends(arena);
  for (std::size_t e = 0; e < entrants.size(); ++e) {
    const Record& record = records[e];
    const std::string name = name_of(entrants[e]);
    std::vector<std::string>& row = table.rows.emplace_back(1, name);
    for (const std::vector<double>& runs : record.scores)
      row.push_back(interval_text(bootstrap_iqm(runs, stream).estimate));
    row.push_back(fmt::to_string(record.diverged));
    outcome.figures.push_back({arena.name + '.' + name, interquartile_mean(record.scores.front())});
    Series& series = plot.series.emplace_back(Series{name, Series::Style::kCurve});
    for (std::size_t i = 0; i < record.curve.size(); ++i) {
      const Estimate point = bootstrap_iqm(record.curve[i], stream).estimate;
      series.points.push_back({1.0 * episodes[i], point.value, point.low, point.high});
    }
  }
  outcome.tables.push_back(std::move(table));
  outcome.plots.push_back(std::move(plot));
}

}  // namespace

Check ranking(Tournament tournament, std::vector<Ranking> rankings) {
  const std::string method = fmt::format(
      "Each method tries {} learning rates with three settings of its own exploration, on {} "
      "seeds. The best is run on {} others, and the interquartile means are compared by a paired "
      "bootstrap.",
      tournament.learning_rates.size(), tournament.tuning_seeds, tournament.seeds);
  const auto run = [tournament = std::move(tournament),
                    rankings = std::move(rankings)](const Context& context) {
    const Standings standings = hold(tournament, context);
    const Stream stream = context.stream.fork("bootstrap");
    Outcome outcome = judge(compare(tournament, standings, rankings, stream));
    outcome.cases.fast = standings.runs;
    if (context.verdict_only) return outcome;
    for (std::size_t a = 0; a < tournament.arenas.size(); ++a)
      describe(tournament.arenas[a], tournament.entrants, standings.records[a], stream, outcome);
    outcome.tables.push_back(standings.tuning);
    return outcome;
  };
  return {.method = method, .run = run, .statistical = true};
}

}  // namespace lemmata::coopts
