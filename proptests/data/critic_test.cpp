#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "lemmata/data/exact_features.hpp"
#include "lemmata/numeric/linear_algebra.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;
using Json = nlohmann::json;

ProgramRun run_on(const std::string& now, const std::string& next,
                  const std::string& arguments = "--gamma 0.5") {
  const Workspace folder;
  folder.write("now.csv", now);
  folder.write("next.csv", next);
  return folder.run("critic --features now.csv --next next.csv --json " + arguments);
}

Json excitation_of(const std::string& features) {
  return Json::parse(run_on(features, features).out)["claims"][0];
}

template <class Entry>
std::string table_of(int rows, int cols, const Entry& entry) {
  std::string text;
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < cols; ++j)
      text += fmt::format("{:.6e}{}", entry(i, j), j + 1 < cols ? ',' : '\n');
  }
  return text;
}

TEST(CriticData, EnclosesValuesKnownByHand) {
  // H = diag(2, 1/2), and M = diag(1, 3/4).
  const ProgramRun run = run_on("2,0\n0,1\n", "2,0\n0,-1\n");
  const Json claims = Json::parse(run.out)["claims"];
  EXPECT_EQ(run.status, 3);
  EXPECT_EQ(claims[0]["verdict"], "proved");
  EXPECT_EQ(claims[1]["verdict"], "proved");
  EXPECT_EQ(claims[2]["verdict"], "inconclusive");
  for (const auto& [name, value] : {std::pair("lambda_min", 0.5), {"sigma_min", 0.75}}) {
    EXPECT_THAT(claims[0]["figures"][fmt::format("{}_low", name)].get<double>(),
                testing::AllOf(testing::Le(value), testing::Gt(value - 1e-12)));
    EXPECT_THAT(claims[0]["figures"][fmt::format("{}_high", name)].get<double>(),
                testing::AllOf(testing::Ge(value), testing::Lt(value + 1e-12)));
  }
  const auto radius = [](double n) {
    return 16 * (std::sqrt(std::log(80) / n) + std::log(80) / n);
  };
  const double needed = claims[2]["figures"]["samples_needed"];
  EXPECT_NEAR(claims[2]["figures"]["radius"], radius(2), 1e-10);
  EXPECT_LE(2 * radius(needed), 0.75);
  EXPECT_GT(2 * radius(needed - 1), 0.75);
}

TEST(CriticData, TheRoundingBoundsCoverTheExactSums) {
  const Precision precision(256);
  const Workspace folder;
  Stream stream(1);
  const data::CriticOptions options{.features = folder.path() / "now.csv",
                                    .next = folder.path() / "next.csv",
                                    .gamma = Rational(9) / 10};
  const Context context{.stream = stream};
  // A constant tenth makes every rounding go the same way.
  const auto entry = [&stream](int /*row*/, int col) {
    return col == 0 ? 0.1 : stream.uniform(0, 0.01);
  };
  for (const auto& [rows, cols] : {std::pair(1, 1), {1024, 2}, {40'000, 3}, {60, 53}}) {
    folder.write("now.csv", table_of(rows, cols, entry));
    folder.write("next.csv", table_of(rows, cols, entry));
    const data::Moments moments = data::sum_moments(options, context);
    const data::ExactMoments exact = data::exact_moments(moments, options, context).value();
    const auto distance = [](const Matrix<double>& sums, const Matrix<Rational>& truth) {
      return frobenius_norm<Interval>(
          sums.cast<Interval>() - truth.unaryExpr([](const Rational& x) { return Interval(x); }));
    };
    EXPECT_EQ(moments.samples, rows);
    EXPECT_EQ(less(distance(moments.gram, exact.gram), moments.gram_error), Truth::kTrue);
    EXPECT_EQ(less(distance(moments.td, exact.td), moments.td_error), Truth::kTrue);
    EXPECT_LT(moments.gram_error.upper_double(), 1e-13 * moments.gram.trace());
  }
}

TEST(CriticData, DependenceIsJudgedOnTheDecimalsAsWritten) {
  const Json dependent = excitation_of("0.1,0.2,0.3\n0.7,0.1,0.8\n0.3,0.6,0.9\n1,1,2\n");
  EXPECT_EQ(dependent["verdict"], "refuted");
  EXPECT_EQ(dependent["witness"]["v"], Json({"-1", "-1", "1"}));
  EXPECT_EQ(dependent["figures"]["sigma_min_high"], 0);
  EXPECT_EQ(excitation_of("1,0.1234567\n2,0.2469134\n")["witness"]["v"], Json({"-0.1234567", "1"}));
  EXPECT_EQ(excitation_of("1,2,3\n4,5,7\n")["verdict"], "refuted");
  EXPECT_EQ(excitation_of("0,0\n0,0\n")["verdict"], "refuted");

  // These two columns are the same doubles.
  const Json barely = excitation_of("1,1\n1,1.00000000000000000001\n");
  EXPECT_EQ(barely["verdict"], "proved");
  EXPECT_NEAR(barely["figures"]["lambda_min_low"].get<double>() * 8e40, 1, 1e-9);
  EXPECT_EQ(excitation_of("1e-200,0\n0,1e-200\n")["verdict"], "proved");
}

TEST(CriticData, ManyFeaturesAreSettledWithoutExactSums) {
  Stream stream(1);
  const auto indicators = [](int row, int col) {
    return col == 0 || row % 99 == col - 1 ? 1.0 : 0.0;
  };
  EXPECT_EQ(excitation_of(table_of(300, 100, indicators))["verdict"], "refuted");
  const auto graded = [&stream](int /*row*/, int col) {
    return stream.normal() * (col % 2 == 0 ? 1e6 : 1e-6);
  };
  const Json scaled = excitation_of(table_of(300, 100, graded));
  EXPECT_EQ(scaled["verdict"], "proved");
  EXPECT_LT(scaled["figures"]["lambda_min_high"], 1e-12);
  const auto nearly_equal = [&stream](int row, int col) {
    return col > 1 ? stream.normal() : row > 0 ? 1 : 1e-12 * col;
  };
  EXPECT_EQ(excitation_of(table_of(300, 100, nearly_equal))["verdict"], "inconclusive");
}

TEST(CriticData, AnInvertibleMatrixNeedNotMakeTdConverge) {
  const std::string now = table_of(4000, 1, [](int /*row*/, int /*col*/) { return 1.0; });
  const std::string next = table_of(4000, 1, [](int /*row*/, int /*col*/) { return 2.0; });
  const ProgramRun run = run_on(now, next, "--gamma 0.99");
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(Json::parse(run.out)["claims"][3]["id"], "td-convergence");
  EXPECT_EQ(Json::parse(run.out)["claims"][3]["verdict"], "refuted");
  EXPECT_EQ(run_on(now, next, "--gamma 0.9 --expect proved").status, 1);
  EXPECT_EQ(run_on(now, next, "--gamma 0.9 --expect open").status, 0);
  EXPECT_EQ(Json::parse(run_on(now, next, "--gamma 0.4").out)["claims"][3]["verdict"], "proved");

  // M is exactly 0, which is no divergence.
  const Json level = Json::parse(run_on(now, next, "--gamma 0.5").out)["claims"][3];
  EXPECT_EQ(level["verdict"], "inconclusive");
  EXPECT_EQ(level["ok"], true);
  EXPECT_THAT(Json::parse(run_on(now, next, "--gamma 0.49").out)["claims"][0]["reason"],
              HasSubstr("not on-policy"));
  EXPECT_THAT(excitation_of(now)["reason"], testing::Not(HasSubstr("not on-policy")));
}

TEST(CriticData, BairdsCounterexampleDivergesThoughItsFeaturesAreDependent) {
  const auto feature = [](int state, int col) {
    return col == state ? (state < 6 ? 2.0 : 1.0) : col == 7 ? (state < 6 ? 1.0 : 2.0) : 0.0;
  };
  const std::string next = table_of(7, 8, [&](int /*row*/, int col) { return feature(6, col); });
  const Json claims = Json::parse(run_on(table_of(7, 8, feature), next, "--gamma 0.99").out);
  EXPECT_EQ(claims["claims"][0]["verdict"], "refuted");
  EXPECT_EQ(claims["claims"][3]["verdict"], "refuted");
}

TEST(CriticData, StandardInputIsNotReadAgain) {
  const Workspace folder;
  folder.write("f.csv", "[1, 1]\n[1, 1.00000000000000000001]\n");
  folder.write("-", "1,1\n1,1\n");
  const auto excitation = [&folder](const std::string& features) {
    return Json::parse(folder.run("critic --next f.csv --gamma 0.5 --json --features " + features)
                           .out)["claims"][0];
  };
  EXPECT_EQ(excitation("f.csv")["verdict"], "proved");
  EXPECT_EQ(excitation("- < f.csv")["verdict"], "inconclusive");
}

TEST(CriticData, BadInputIsNamed) {
  const std::vector<std::array<std::string, 4>> faults{
      {"1,2\n", "1\n", "--gamma 0.5", "'now.csv' has 2 columns, and 'next.csv' has 1"},
      {"1\n2\n", "1\n", "--gamma 0.5", "'now.csv' has 2 rows, and 'next.csv' has 1"},
      {"1\n2\n", "1\nnan\n", "--gamma 0.5", "next.csv:2: 'nan'"},
      {"1e200\n", "1\n", "--gamma 0.5", "overflow"},
      {"1\n", "1\n", "--gamma 1", "--gamma must be"},
      {"1\n", "1\n", "", "needs --gamma"},
      {"1\n", "2\n", "--gamma 0.5 --bound 1.5", "norm 2"},
  };
  for (const auto& [now, next, arguments, message] : faults) {
    const ProgramRun run = run_on(now, next, arguments);
    EXPECT_EQ(run.status, 2) << message;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

TEST(CriticData, TheExamplePassesTheCertificateOnAnyNumberOfThreads) {
  const auto run = [](int threads) {
    return Workspace().run(
        fmt::format("critic --features '{0}/features.csv' --next '{0}/next.csv' --gamma 0.9 "
                    "--bound 1.001 --json --threads {1}",
                    source_path("examples/data").string(), threads));
  };
  const ProgramRun one = run(1);
  EXPECT_EQ(one.status, 0);
  EXPECT_EQ(Json::parse(one.out)["claims"][2]["verdict"], "supported");
  EXPECT_EQ(Json::parse(one.out)["claims"], Json::parse(run(2).out)["claims"]);
}

}  // namespace
}  // namespace lemmata::test
