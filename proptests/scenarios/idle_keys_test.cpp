#include <gmock/gmock.h>

#include "support/program.hpp"

namespace lemmata::test {
namespace {

TEST(IdleKeys, AreNamedUntilTheyTakeEffect) {
  struct Case {
    std::string run;
    std::string key;
    std::string value;
    std::string need;
  };
  const std::string linear = "linear-mdp --set episodes=2";
  const std::string deep = "deep-chain --set episodes=1 --set hidden=2";
  const std::string network = "lcq --set iterations=1 --set agents=2";
  const std::vector<Case> cases{
      {linear, "sync_period", "2", "sync=constant"}, {linear, "bonus", "2", "method=ucb"},
      {linear, "delta", "0.1", "sigma=theory"},      {deep, "sync_period", "2", "federated=true"},
      {deep, "beta", "1e6", "method=lmc"},           {network, "features", "5", "critic=rff"},
      {network, "accuracy", "0.1", "kappa=adaptive"}};
  for (const Case& c : cases) {
    const std::string command = "run " + c.run + " --set seeds=1 --set " + c.key + '=' + c.value;
    const ProgramRun idle = Workspace().run(command);
    EXPECT_EQ(idle.status, 0) << command;
    EXPECT_THAT(idle.err, testing::HasSubstr("warning: " + c.key + " has no effect without"));
    EXPECT_EQ(Workspace().run(command + " --set " + c.need).err, "") << command;
  }
}

}  // namespace
}  // namespace lemmata::test
