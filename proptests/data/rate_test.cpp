#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/npy.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;
using Json = nlohmann::json;

Json claims_of(const ProgramRun& run) {
  EXPECT_EQ(run.err, "");
  return Json::parse(run.out)["claims"];
}

ProgramRun run_on_file(const std::string& name, const std::string& arguments) {
  return Workspace().run(
      fmt::format("rate '{}'{} {} --json", source_path("").string(), name, arguments));
}

ProgramRun run_on(const std::string& contents, const std::string& arguments) {
  const Workspace folder;
  folder.write("d.csv", contents);
  return folder.run("rate d.csv --json " + arguments);
}

/// Columns x and y, with x = first·2^k.
std::string table_of(double (*law)(double), double first, int count) {
  std::string text = "x,y\n";
  for (int k = 0; k < count; ++k)
    text += fmt::format("{},{}\n", std::ldexp(first, k), law(std::ldexp(first, k)));
  return text;
}

std::string verdict_on(const std::string& contents, const std::string& arguments) {
  return claims_of(run_on(contents, "--x x --y y " + arguments))[0]["verdict"];
}

TEST(RateData, DataThatEndWellBeforeTheBaselineAreARegression) {
  const Workspace folder;
  for (const double ratio : {2.0, 0.5}) {
    const auto run = [&](int first, int end, const std::string& arguments) {
      std::string text = "x,y\n";
      for (int k = first; k < 12; ++k)
        text += fmt::format("{},{}\n", std::pow(ratio, k), k < end ? std::to_string(1 << k) : "");
      folder.write("d.csv", text);
      return folder.run("rate d.csv --x x --y y --at-most 1 --expect open " + arguments);
    };
    ASSERT_EQ(run(1, 12, "--save-baseline b.json").status, 0);
    EXPECT_EQ(run(5, 11, "--baseline b.json").status, 0);
    EXPECT_THAT(run(1, 8, "--baseline b.json").out, HasSubstr("Runs may have stopped early"));
    for (const int end : {3, 8}) EXPECT_EQ(run(1, end, "--baseline b.json --seed 2").status, 1);
  }
}

TEST(RateData, AFewPointsThatBendTowardsTheExponentDoNotRefuteIt) {
  const auto error = [](double h) { return h * h * (1 + 3 * std::sqrt(h)); };
  const auto offset = [](double n) { return std::sqrt(n) + 3; };
  for (const int count : {4, 5, 6}) {
    const std::string errors = table_of(error, std::ldexp(1, -count), count);
    EXPECT_EQ(verdict_on(errors, "--equals 2"), "inconclusive") << count;
    EXPECT_EQ(verdict_on(errors, "--at-least 2.15"), "inconclusive") << count;
    EXPECT_EQ(verdict_on(errors, "--equals 1"), "refuted") << count;
    EXPECT_EQ(verdict_on(table_of(offset, 2, count), "--equals 0.5"), "inconclusive") << count;
  }
}

/// Columns x and y, with x = first/ratio^k and y to three digits.
std::string printed_table(double (*law)(double), double first, double ratio, int count) {
  std::string text = "x,y\n";
  for (int k = 0; k < count; ++k) {
    const double x = first / std::pow(ratio, k);
    text += fmt::format("{},{:.3g}\n", x, law(x));
  }
  return text;
}

TEST(RateData, ATablePrintedToThreeDigitsIsSettled) {
  for (const int count : {6, 7, 8, 10}) {
    const std::string errors =
        printed_table([](double h) { return h * h * (1 + h); }, 0.25, 2, count);
    // The last digits of six rows leave room for a logarithmic factor.
    const bool clear = count > 6;
    EXPECT_EQ(verdict_on(errors, "--equals 2"), clear ? "supported" : "inconclusive") << count;
    EXPECT_EQ(verdict_on(errors, "--at-most 1"), "refuted") << count;
    EXPECT_EQ(verdict_on(errors, "--at-least 3"), "refuted") << count;
    const std::string with_logarithm =
        printed_table([](double h) { return -h * h * std::log(h); }, 0.25, 2, count + 2);
    EXPECT_EQ(verdict_on(with_logarithm, "--equals 2"), "inconclusive") << count;
  }
}

TEST(RateData, TheFloorOfRoundingErrorsIsNoVerdictOnTheMethod) {
  const auto central_difference = [](double h) { return h * h / 6 + 1e-16 / h; };
  const std::string errors = printed_table(central_difference, 0.1, 10, 10);
  for (const std::string claim : {"--equals 2", "--at-most 1"}) {
    const Json result = claims_of(run_on(errors, "--x x --y y " + claim))[0];
    EXPECT_EQ(result["verdict"], "inconclusive") << claim;
    EXPECT_THAT(result["reason"], HasSubstr("stalls near x = 1e-05"));
  }
  EXPECT_EQ(verdict_on(errors, "--equals 2 --from 5e-5"), "supported");
  const auto inconsistent = [](double h) { return h * h + 1e-4; };
  EXPECT_EQ(verdict_on(printed_table(inconsistent, 1, 4, 10), "--equals 2"), "refuted");
}

TEST(RateData, ASmallGapPointsToALogarithmicFactor) {
  const auto reason = [](double (*law)(double), double first) {
    return claims_of(run_on(table_of(law, first, 8), "--x x --y y --equals 1"))[0]["reason"];
  };
  EXPECT_THAT(reason([](double n) { return std::pow(n, 1.1); }, 8), HasSubstr("--log-power"));
  EXPECT_THAT(reason([](double h) { return std::pow(h, 0.9); }, 1e-3), HasSubstr("--log-power"));
  EXPECT_THAT(reason([](double n) { return n * n; }, 8), testing::Not(HasSubstr("--log-power")));
}

TEST(RateData, AShortRunLeavesItsOverheadBehind) {
  const std::string times = "x,y\n1,4.0\n2,7.1\n4,19.1\n8,68\n16,257\n32,1040\n64,4080\n";
  EXPECT_EQ(verdict_on(times, "--at-most 1.5"), "refuted");
  EXPECT_EQ(verdict_on(times, "--at-most 2.5"), "supported");
}

TEST(RateData, ReadsWhatRealToolsExport) {
  const std::vector<std::tuple<std::string, std::string, int, double>> cases{
      {"tensorboard-*.csv", "--x Step --y Value --equals -0.5", 3, -0.5},
      {"wandb.csv", "--x Step --y '*train/loss' --equals -1", 3, -1},
      {"wandb.csv", "--x Step --y '*loss*' --equals -1", 3, -1},
      {"monitor.csv", "--y r --equals 1/2", 1, 0.5},
      {"spreadsheet.csv", "--x h --y error --equals 2", 1, 2},
      {"root-log.csv", "--x T --y regret --at-most 0.5 --log-power 1", 1, 0.5},
  };
  for (const auto& [name, arguments, runs, slope] : cases) {
    const ProgramRun run = run_on_file("proptests/data/rates/" + name, arguments);
    const Json claim = claims_of(run)[0];
    EXPECT_EQ(run.status, 0) << name;
    EXPECT_EQ(claim["verdict"], "supported") << claim["reason"];
    EXPECT_EQ(claim["figures"]["runs"], runs) << name;
    EXPECT_NEAR(claim["figures"]["slope"], slope, 0.01) << name;
    EXPECT_EQ(claim["plots"][1]["title"], "Local slope");
  }
  const ProgramRun fused = run_on_file("proptests/data/rates/fused-row.csv", "--y r --at-most 1");
  EXPECT_EQ(fused.status, 2);
  EXPECT_THAT(fused.err, HasSubstr("fused-row.csv:4: the row has 5 cells"));
}

TEST(RateData, ASlopeThatHasNotSettledIsNotSupported) {
  const ProgramRun late =
      run_on_file("proptests/data/rates/late-linear.csv", "--x T --y regret --at-most 0.5");
  EXPECT_THAT(claims_of(late)[0]["verdict"], testing::AnyOf("inconclusive", "refuted"));
  // The slope is still only 0.01, but doubles with x.
  EXPECT_EQ(verdict_on(table_of([](double x) { return 1e5 + x; }, 1, 11), "--at-most 0.5"),
            "inconclusive");
  const std::string root_log =
      table_of([](double x) { return std::sqrt(x) * std::log(x); }, 16, 12);
  EXPECT_EQ(verdict_on(root_log, "--equals 0.5"), "inconclusive");
  EXPECT_EQ(verdict_on(root_log, "--equals 0.6"), "inconclusive");
  EXPECT_EQ(verdict_on(root_log, "--at-most 0.6"), "supported");
}

TEST(RateData, ASmallStepIsTheLimitOfAConvergenceStudy) {
  const std::string errors = table_of([](double h) { return h * h + 3 * h * h * h; }, 1.0 / 512, 9);
  EXPECT_EQ(verdict_on(errors, "--equals 2"), "supported");
  EXPECT_EQ(verdict_on(errors, "--at-least 3"), "refuted");
  EXPECT_EQ(
      verdict_on(table_of([](double h) { return h * h + h * h * h; }, 1.0 / 64, 5), "--equals 2"),
      "supported");
  std::string from_two = "x,y\n";
  for (int k = 1; k > -9; --k)
    from_two +=
        fmt::format("{},{}\n", std::ldexp(1, k), std::ldexp(1, 2 * k) + std::ldexp(1, 3 * k));
  EXPECT_EQ(verdict_on(from_two, "--equals 2"), "supported");
  EXPECT_EQ(verdict_on(errors, "--equals 2 --toward infinity"), "refuted");
}

TEST(RateData, TheClaimIsAboutTheMeanOfTheRuns) {
  const Json claim = claims_of(run_on_file("proptests/data/rates/stuck-minority.csv",
                                           "--x x --y y --run run --at-most 0.5"))[0];
  EXPECT_EQ(claim["verdict"], "refuted");
  EXPECT_THAT(claim["reason"], HasSubstr("From x = 100 to 1e+04, toward ∞"));
  // A run that is zero, for a while or for good, still counts.
  const Json zeros = claims_of(
      run_on("x,y1,y2,y3\n1,1,1,0\n2,4,0,0\n4,4,4,0\n8,0,16,0\n", "--x x --y 'y*' --equals 1"))[0];
  EXPECT_EQ(zeros["figures"]["runs"], 3);
  EXPECT_NEAR(zeros["figures"]["slope"], 1, 1e-6);
}

TEST(RateData, TheMeanOverNeighbouringRowsIsArithmetic) {
  std::string alternating = "x,y\n";
  std::string power = "x,y\n";
  for (int k = 1; k <= 1000; ++k) {
    alternating += fmt::format("{},{}\n", k, std::pow(k, k % 2 == 0 ? -0.5 : -2.5));
    power += fmt::format("{},{}\n", k, std::pow(k, -6));
  }
  EXPECT_NE(verdict_on(alternating, "--equals -0.5"), "refuted");
  EXPECT_EQ(verdict_on(alternating, "--at-most -1"), "refuted");
  EXPECT_EQ(verdict_on(power, "--equals -6 --tolerance 0.001"), "supported");
}

TEST(RateData, ASmallCountThatNeverMovesMayHaveStalled) {
  const auto three = [](double /*x*/) { return 3.0; };
  EXPECT_EQ(verdict_on(table_of(three, 2, 8), "--equals 0"), "supported");
  std::string log = "x,y,y2\n";
  for (int k = 1; k <= 1000; ++k) log += fmt::format("{},3,3\n", 10 * k);
  EXPECT_EQ(verdict_on(log, "--equals 0.5"), "inconclusive");
  EXPECT_EQ(verdict_on(log, "--at-most 0.3"), "inconclusive");
  EXPECT_EQ(run_on(log, "--x x --y 'y*' --equals 0").status, 0);
}

TEST(RateData, RunsNeedNotShareTheirSteps) {
  std::string text = "run,x,y\n";
  for (int run = 1; run <= 3; ++run) {
    for (int k = 0; k < (run == 3 ? 5 : 10); ++k) {
      const double x = std::ldexp(run + 4, k);
      text += fmt::format("{},{},{}\n", run, x, std::pow(10, run) * x * x);
    }
  }
  const Json claim = claims_of(run_on(text, "--x x --y y --run run --equals 2"))[0];
  EXPECT_EQ(claim["verdict"], "supported");
  EXPECT_NEAR(claim["figures"]["slope"], 2, 1e-6);
  EXPECT_GT(claim["figures"]["fitted_to"], 1000);
}

TEST(RateData, TheLimitDoesNotDependOnTheOrderOfTheRows) {
  for (const std::string order : {"0123456789", "9876543210", "4908172635"}) {
    std::string text = "x,y\n";
    for (const char digit : order) {
      const double h = std::ldexp(1, digit - '8');
      text += fmt::format("{},{}\n", h, 1 - std::sin(h) / h);
    }
    const Json claim = claims_of(run_on(text, "--x x --y y --equals 2"))[0];
    EXPECT_EQ(claim["verdict"], "supported") << order;
    EXPECT_THAT(claim["reason"], HasSubstr("toward 0"));
  }
  const std::string even = table_of([](double x) { return x; }, 0.125, 7);
  EXPECT_THAT(run_on(even, "--x x --y y --equals 1").err, HasSubstr("Give --toward"));
  EXPECT_EQ(verdict_on(even, "--equals 1 --toward zero"), "supported");
}

TEST(RateData, AnInconclusiveVerdictSaysWhatIsRuledOutAndWhatWouldDecide) {
  const Json claim = claims_of(
      run_on("x,y\n1,1\n2,2.6\n4,3.5\n8,9.4\n16,13\n32,36\n64,55\n", "--x x --y y --equals 1"))[0];
  EXPECT_EQ(claim["verdict"], "inconclusive");
  EXPECT_THAT(claim["reason"],
              testing::AllOf(HasSubstr("are ruled out"), HasSubstr("runs would decide")));
  EXPECT_GT(claim["figures"]["runs_needed"], 1);
}

TEST(RateData, TheWholeRangeOfDoublesOverflowsNothing) {
  std::string text = "x,y\n";
  for (int k = -300; k <= 300; k += 50) text += fmt::format("1e{0},1e{0}\n", k);
  EXPECT_EQ(verdict_on(text, "--equals 1 --toward infinity"), "supported");
}

TEST(RateData, DataTooShortToTellAreInconclusive) {
  EXPECT_EQ(run_on("x,y\n1,1\n10,10\n100,100\n", "--x x --y y --equals 1").status, 3);
  EXPECT_EQ(verdict_on("x,y\n10,10\n11,11\n12,12\n13,13\n14,14\n", "--equals 1"), "inconclusive");
  EXPECT_EQ(verdict_on("x,y\n1,0\n2,0\n", "--equals 1"), "inconclusive");
}

TEST(RateData, EveryRowLeftOutIsCounted) {
  const Json figures = claims_of(run_on("x,y\n0,0\n1,0\n2,2\n3,\n4,4\n8,8\n16,16\n32,-1\n",
                                        "--x x --y y --equals 1 --to 20"))[0]["figures"];
  EXPECT_EQ(figures["leading_zeros"], 2);
  EXPECT_EQ(figures["empty_cells"], 1);
  EXPECT_EQ(figures["outside_window"], 1);
  EXPECT_EQ(figures["points"], 4);
}

TEST(RateData, ReadsHeaderlessTablesCommentedHeadersAndArrays) {
  EXPECT_EQ(run_on("1 1\n2 4\n4 16\n8 64\n", "--x 1 --y 2 --equals 2").status, 0);
  EXPECT_EQ(run_on("# n cost\n1 1\n2 4\n4 16\n8 64\n", "--x n --y cost --equals 2").status, 0);
  const Workspace folder;
  folder.write("d.npy", npy<float>("<f4", "(4, 2)", {1, 2, 2, 4, 3, 6, 4, 8}));
  EXPECT_EQ(claims_of(folder.run("rate d.npy --y '*' --equals 1 --json"))[0]["figures"]["runs"], 2);
}

TEST(RateData, RoundedStepsAreEqualSteps) {
  std::string thirds = "x,y\n";
  for (int k = 1; k <= 100; ++k) thirds += fmt::format("{:.4f},1\n", k / 3.0);
  EXPECT_EQ(verdict_on(thirds, "--cumulative --equals 1"), "supported");
}

TEST(RateData, BadInputIsNamedWithItsPlace) {
  const std::vector<std::array<std::string, 3>> faults{
      {"x,y\n1,1\n2,NaN\n", "--equals 1", "d.csv:3: 'NaN' in column 'y'"},
      {"x,y\n1,1\ntwo,2\n", "--equals 1", "d.csv:3: 'two' in column 'x'"},
      {"x,y\n1,1\n,2\n", "--equals 1", "d.csv:3: the cell in column 'x' is empty"},
      {"x,y\n1,1\n2,0\n3,3\n", "--equals 1", "d.csv:3: y is 0"},
      {"x,y\n1,-1\n2,-2\n", "--equals 1", "d.csv:2: y is never positive"},
      {"x,y\n1,1\n2,2\n1,1\n", "--equals 1", "d.csv:4: x = 1 was already on line 2"},
      {"x,y\n1,1\n2,1\n4,1\n", "--equals 1 --cumulative", "d.csv:4: x goes from 2 to 4"},
      {"x,yy\n1,1\n", "--equals 1", "unknown column 'y'. Did you mean"},
      {"x,y,y\n1,1,2\n", "--equals 1", "columns 2 and 3"},
      {"x;y\n", "--equals 1", "no row of data"},
      {"x;y\n0,5;\n", "--equals 1", "no row of data in column 'y'"},
      {"time,x,y\n7,1,1\n8,2,2\nTotal,3,3\n", "--equals 1", "d.csv:4: this is a row of totals"},
      {"x,y\n1,1\n", "", "--equals P"},
      {"x,y\n1,1\n", "--equals 1 --at-most 2", "either"},
      {"x,y\n1,1\n", "--equals 1/0", "--equals"},
      {"x,y\n1,1\n", "--equals 1 ./d.csv", "twice"},
  };
  for (const auto& [contents, arguments, message] : faults) {
    const ProgramRun run = run_on(contents, "--x x --y y " + arguments);
    EXPECT_EQ(run.status, 2) << message;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

TEST(RateData, RunningOutOfTimeIsInconclusive) {
  const ProgramRun run =
      run_on_file("examples/data/trapezoid.csv", "--x h --y error --equals 2 --timeout 1e-9");
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(claims_of(run)[0]["reason"], HasSubstr("--timeout"));
}

TEST(RateData, TheExamplesGiveWhatTheManualSays) {
  EXPECT_EQ(run_on_file("examples/data/trapezoid.csv", "--x h --y error --equals 2").status, 0);
  const Json claims = claims_of(
      run_on_file("examples/data/regret.csv",
                  "--x episode --y regret --run seed --group method --cumulative --at-most 0.5"));
  ASSERT_EQ(claims.size(), 2);
  EXPECT_EQ(claims[0]["id"], "rate/optimistic");
  EXPECT_EQ(claims[0]["verdict"], "supported");
  EXPECT_EQ(claims[1]["verdict"], "refuted");
  EXPECT_EQ(claims[1]["figures"]["runs"], 3);
}

}  // namespace
}  // namespace lemmata::test
