#include "lemmata/data/claim_tables.hpp"

#include <gmock/gmock.h>

#include "lemmata/data/critic.hpp"
#include "lemmata/data/rate.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;

data::RateOptions rate_of(std::string_view text) {
  return data::rate_options(toml::parse(text, std::string_view("c.toml")),
                            source_path("proptests/data"));
}

TEST(ClaimTables, TheExampleHolds) {
  const std::filesystem::path folder = source_path("examples/data");
  const toml::table file = read_toml(folder / "claims.toml");
  const auto rate = data::rate_claims(data::rate_options(*file["rate"][0].as_table(), folder), {});
  EXPECT_EQ(rate.at(0).id, "trapezoid-order");
  EXPECT_TRUE(run_claim(rate.at(0), {}).ok);
  const data::CriticOptions critic = data::critic_options(*file["critic"][0].as_table(), folder);
  EXPECT_EQ(critic.gamma, Rational(9) / 10);
  for (const Claim& claim : data::critic_claims(critic, {})) {
    EXPECT_TRUE(run_claim(claim, {}).ok && claim.id.starts_with("angles/")) << claim.id;
  }
}

TEST(ClaimTables, KeysAreTheOptionsAndFilesMayBeGlobs) {
  const data::RateOptions rate = rate_of(
      "id = 'a'\ndata = ['rates/tensor*.csv', 'rates/wandb.csv']\ny = 'v'\nat_most = 0.5\n"
      "log-power = 1\ncumulative = true\nexpect = 'refuted'");
  EXPECT_EQ(rate.files.size(), 4);
  EXPECT_EQ(rate.at_most, 0.5);
  EXPECT_EQ(rate.log_power, 1);
  EXPECT_TRUE(rate.cumulative);
  EXPECT_EQ(rate.expect, Expect::kRefuted);
}

TEST(ClaimTables, AWrongKeyIsNamedWithItsPlace) {
  for (const auto& fault :
       {std::pair("id = 'a'\nequal = 1", "c.toml:2:1: unknown key 'equal'. Did you mean 'equals'?"),
        {"id = 'a'\ncumulative = 'no'", "c.toml:2:1: 'cumulative' must be true or false"},
        {"id = 'a'\ny = [1]", "c.toml:2:1: 'y' must be a string"},
        {"y = 'v'", "needs an 'id'"},
        {"id = 'a'", "needs 'data'"}}) {
    EXPECT_THAT([&fault] { rate_of(fault.first); },
                testing::ThrowsMessage<BadInput>(HasSubstr(fault.second)));
  }
}

}  // namespace
}  // namespace lemmata::test
