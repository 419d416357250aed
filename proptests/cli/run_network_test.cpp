#include <fmt/format.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace lemmata::test {
namespace {

using Json = nlohmann::json;

class RunNetwork : public testing::Test {
 protected:
  [[nodiscard]] Json figures(const std::string& arguments) const {
    const ProgramRun run = workspace.run("run " + arguments + " --json");
    EXPECT_EQ(run.status, 0) << run.err;
    return Json::parse(run.out).at("figures");
  }

  void expect_refusal(const std::string& arguments, const std::string& message) const {
    const ProgramRun run = workspace.run("run " + arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_NE(run.err.find(message), std::string::npos) << run.err;
  }

  Workspace workspace;
};

TEST_F(RunNetwork, ExactFiguresAreTheSameInBothTiers) {
  const std::string command = "lcq --set iterations=0 --set graph=tree --set rho=1.3 --set beta=-2";
  const Json fast = figures(command);
  const Json reference = figures(command + " --tier reference");
  for (const char* name : {"reference_return", "mean_diagonal_gain", "best_diagonal_return"}) {
    EXPECT_NEAR(fast.at(name).get<double>(), reference.at(name).get<double>(), 1e-13) << name;
  }
}

TEST_F(RunNetwork, FiveSeedsEndNearTheBestDiagonalPolicy) {
  const Json found = figures("lcq --out out");
  EXPECT_GE(found.at("final_return"), -2.797);
  EXPECT_LE(found.at("final_return"), found.at("best_diagonal_return"));
  EXPECT_EQ(found.at("final_gains").size(), 9);
  EXPECT_TRUE(workspace.read("out/curves.csv").starts_with("seed,iteration,return,"));
}

TEST_F(RunNetwork, EveryMethodImprovesBothModels) {
  for (const char* preset : {"lcq", "bounded-network"}) {
    for (const char* method : {"cdcpg", "centralized", "networked-ac", "maac", "ipg"}) {
      const Json found = figures(fmt::format(
          "{} --set agents=3 --set seeds=1 --set iterations=30 --set method={}", preset, method));
      EXPECT_GT(found.at("final_return"), found.at("initial_return").get<double>() + 0.1)
          << preset << ' ' << method;
    }
  }
}

TEST_F(RunNetwork, AnEdgeListIsReadHoweverItIsWritten) {
  const Json ring = figures("lcq --set iterations=0 --set graph=Ring --set agents=4");
  for (const char* text : {"0 1\n1 2\n2 3\n3 0\n", "source,target\r\n1,2\r\n2,3\r\n\r\n3,4\r\n4,1",
                           "# a ring\n0\t1\n1\t0\n1\t2\n2\t3\n0\t3\n", "0;1\n1;2\n2;3\n3;0\n",
                           "0 1 {}\n1 2 {}\n2 3 {}\n0 3 {}\n"}) {
    workspace.write("edges.txt", text);
    EXPECT_EQ(figures("lcq --set iterations=0 --set graph=edges.txt"), ring) << text;
  }
  workspace.write("ring.toml",
                  "scenario = 'lcq'\niterations = 0\ngraph = [[0, 1], [1, 2], [2, 3], [3, 0]]\n");
  EXPECT_EQ(figures("ring.toml"), ring);
}

TEST_F(RunNetwork, ABadEdgeListIsRefusedWithItsLine) {
  for (const auto& [text, message] : {std::pair{"0 1\n1 1\n", "edges.txt:2"},
                                      {"0 1\n1 2.5\n", "edges.txt:2"},
                                      {"0 1\n-1 2\n", "edges.txt:2"},
                                      {"0 1 1\n1 2 0.5\n", "no weight"},
                                      {"0 1\n1 7\n", "without gaps"}}) {
    workspace.write("edges.txt", text);
    expect_refusal("lcq --set graph=edges.txt", message);
  }
  expect_refusal("lcq --set graph=edges.txt --set agents=3", "has 8 agents");
  expect_refusal("lcq --set graph=star", "no file");
}

TEST_F(RunNetwork, LargeNetworksLearnWithoutExactFigures) {
  const Json found = figures("lcq --set agents=300 --set iterations=1 --set seeds=1");
  EXPECT_FALSE(found.contains("reference_return"));
  EXPECT_EQ(found.at("final_gains").size(), 300);
  EXPECT_EQ(found.at("weights_received"), 3 * 7);
}

TEST_F(RunNetwork, TheAdaptiveRadiusGrowsWithTheAccuracy) {
  const std::string command = "lcq --set kappa=adaptive --set iterations=1 --set seeds=1";
  EXPECT_GT(figures(command + " --set accuracy=1e-8").at("kappa"), figures(command).at("kappa"));
  expect_refusal(command + " --set decay_rate=0.6", "under 1/2");
}

TEST_F(RunNetwork, WhatCannotBeRunGetsAMessage) {
  const std::string brief = "lcq --set iterations=2 --set seeds=1 ";
  expect_refusal(brief + "--set beta=0 --set rho=1.5", "cannot be stabilised");
  expect_refusal(brief + "--set rho=3", "diverged");
  expect_refusal(brief + "--set lambda=0 --set critic_samples=1", "singular");
  expect_refusal(brief + "--set policy_std=0", "policy_std");
  expect_refusal(brief + "--set critic=rff --set noise_std=0", "noise_std");
  expect_refusal(brief + "--set gamma=1", "gamma");
  expect_refusal(brief + "--set agents=100000", "too large");
  expect_refusal(brief + "--set agents=300 --set method=centralized", "features");
}

}  // namespace
}  // namespace lemmata::test
