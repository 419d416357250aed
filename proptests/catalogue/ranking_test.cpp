#include "lemmata/catalogue/coopts/ranking.hpp"

#include <gmock/gmock.h>

#include "lemmata/neural/chain.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;

constexpr coopts::Entrant kLmc = neural::Method::kLmc;
constexpr coopts::Entrant kRandom;

/// Of the learning rates, one is sound and the other diverges.
Outcome rank(const coopts::Entrant& better, const coopts::Entrant& worse) {
  const coopts::Arena arena{
      .name = "short",
      .environments = [] { return neural::Chain::team(3, 1); },
      .team = {.agent = {.hidden = {8}, .batch = 8, .warm_up = 50, .epsilon_steps = 50},
               .episodes = 40},
      .scores = {"return"},
      .score = [](const neural::Training& run) { return std::vector{run.final_return()}; }};
  const coopts::Tournament tournament{
      .entrants = {kLmc, kRandom}, .arenas = {arena}, .learning_rates = {1000, 0.01}};
  return coopts::ranking(tournament, {{"short", "return", {better}, {worse}}})
      .run({Effort::kThorough, Stream(1)});
}

TEST(Ranking, ATrueOneIsSupportedAfterTuningPastDivergedRuns) {
  const Outcome outcome = rank(kLmc, kRandom);
  EXPECT_EQ(outcome.verdict, Verdict::kSupported) << outcome.reason;
  EXPECT_EQ(outcome.cases.fast, 6 * 3 + 2 * 10);
  const std::vector<std::string>& tuning = outcome.tables.back().rows.at(0);
  EXPECT_THAT(tuning[1], HasSubstr("learning_rate=0.01 beta="));
  EXPECT_EQ(tuning.back(), "9");
  EXPECT_EQ(outcome.plots.at(0).series.at(0).points.back().x, 40);
}

TEST(Ranking, AReversedOneIsRefutedAndATieIsNotReproduced) {
  EXPECT_EQ(rank(kRandom, kLmc).verdict, Verdict::kRefuted);
  const Outcome tie = rank(kLmc, kLmc);
  EXPECT_EQ(tie.verdict, Verdict::kInconclusive);
  EXPECT_THAT(tie.reason, testing::StartsWith("Not reproduced"));
}

}  // namespace
}  // namespace lemmata::test
