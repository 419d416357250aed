// Which numbers `rate` takes from a file, and into which runs and groups.

#include "lemmata/data/measurements.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "lemmata/data/claim_tables.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "support/npy.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Text = const std::string&;

/// As "name[1:2 2:4][1:3 2:6]" for each group and its runs, or the message of refusal. `keys` are
/// those of a [[rate]] table, with commas between them.
std::string measured(Text contents, Text keys, Text file = "d") {
  const Workspace folder;
  folder.write(file, contents);
  const toml::table table =
      toml::parse(fmt::format("t = {{id = 'a', data = '{}', equals = 1, {}}}", file, keys));
  try {
    std::string text;
    for (const auto& group : data::read_measurements(
             data::rate_options(*table["t"].as_table(), folder.path()), {.stream = Stream(1)})) {
      text += group.name;
      for (const auto& run : group.runs) {
        text += '[';
        for (const auto& point : run.points)
          text += fmt::format("{}{}:{}", text.back() == '[' ? "" : " ", point.x, point.y);
        text += ']';
      }
    }
    return text;
  } catch (const BadInput& error) {
    return error.what();
  }
}

ProgramRun run_on_case(Text name, Text arguments) {
  return Workspace().run(fmt::format(
      "rate '{}' {} --equals 2", source_path("proptests/data/rates/" + name).string(), arguments));
}

TEST(Measurements, TabsThatAlignAreNotEmptyCells) {
  const std::string keys = "x = 'n', y = 't'";
  EXPECT_THAT(measured("n\t\tt\tmem\n1\t3\t7\t\n2\t5\t8\t\n", keys), HasSubstr("tabs align"));
  EXPECT_THAT(measured("n\t\tt\tmem\n1\t\t3\t7\n20000000\t5\t8\t\n", keys), HasSubstr("d:3: '5'"));
  EXPECT_EQ(measured("n\t\tt\tmem\n1\t\t3\t7\n2\t\t5\t\n", keys), "[1:3 2:5]");
  EXPECT_EQ(measured("\tn\tt\tmem\n0\t1\t3\t\n1\t2\t5\t\n", keys), "[1:3 2:5]");
}

TEST(Measurements, AMissingValueKeepsItsRowNumber) {
  EXPECT_EQ(measured("y\n\"\"\n5\n\"\"\n7\n", "y = 'y'"), "[2:5 4:7]");
  EXPECT_THAT(measured("y\n5\n6\n\n7\n", "y = 'y'"), HasSubstr("d:4: this empty row"));
  EXPECT_THAT(measured("y,z\n5,1\n,\n7,1\n", "y = 'y'"), HasSubstr("d:3: this empty row"));
  EXPECT_EQ(measured("x,y\n1,5\n,\n3,7\n", "x = 'x', y = 'y'"), "[1:5 3:7]");
  for (const char* spaced : {"y\n\n5\n\n6\n\n7\n", "y\n\n5\n6\n7\n\n", "5\n6\n\n# more\n7\n"})
    EXPECT_EQ(measured(spaced, "y = 1"), "[1:5 2:6 3:7]") << spaced;
}

TEST(Measurements, ARunHasOneUnit) {
  const std::string keys = "x = 1, y = 2";
  for (const char* table : {"n,t,unit\n1,800,m\n2,2,km\n", "1 800 us/op\n2 2 ms/op\n",
                            "n,cpu_time,time_unit\n1,800,us\n2,2,ms\n"}) {
    EXPECT_THAT(measured(table, keys), HasSubstr("has the units")) << table;
    EXPECT_EQ(measured(table, keys + ", ignore = 3"), "[1:800 2:2]");
  }
  EXPECT_EQ(measured("n,t,mem,mem_unit\n1,3,900,kB\n2,5,2,MB\n", keys), "[1:3 2:5]");
  EXPECT_EQ(measured("n,t,m,unit\n1,3,a,s\n1,5,b,ms\n", keys + ", group = 'm'"), "a[1:3]b[1:5]");
}

TEST(Measurements, SeriesThatInterleaveAreNotMerged) {
  const auto logged = [](Text odd, Text even, int factor, Text more = "") {
    std::string text = "x,y,kind\n";
    for (int x = 1; x < 12; x += 2) text += fmt::format("{},{},{}\n", x, x, odd);
    for (int x = 2; x < 12; x += 2) text += fmt::format("{},{},{}\n", x, factor * x, even);
    return measured(text, "x = 'x', y = 'y'" + more);
  };
  EXPECT_THAT(logged("a", "b", 2), HasSubstr("'a' and 'b' in column 'kind' alternate"));
  EXPECT_THAT(logged("", "b", 2), HasSubstr("alternate"));
  EXPECT_THAT(logged("train", "val", 1), HasSubstr("alternate"));
  EXPECT_THAT(logged("a", "b", 2, ", ignore = 'kind'"), StartsWith("[1:1 3:3"));
  EXPECT_THAT(logged("ok", "warning", 1), StartsWith("[1:1 3:3"));
}

TEST(Measurements, PointsMayGroupThousandsBetweenAnySeparators) {
  const std::string keys = "x = 1, y = 2";
  for (const char* table : {"1\t80\n2\t1.600\n", "5 512\n6 1.024\n", "5|512.000\n6|1.024.000\n"})
    EXPECT_THAT(measured(table, keys), HasSubstr("is ambiguous")) << table;
  EXPECT_EQ(measured("100\t1.200\n200\t2.400\n", keys), "[100:1.2 200:2.4]");
  EXPECT_EQ(measured("1\t1\n2\t1.414\n", keys), "[1:1 2:1.414]");
  EXPECT_EQ(measured("1\t800\n2\t1.600\n3\t0.5\n", keys), "[1:800 2:1.6 3:0.5]");
}

TEST(Measurements, ALaterHeaderMayNotReorderTheColumns) {
  for (const char* keys : {"x = 'n', y = 't'", "x = 1, y = 2"}) {
    EXPECT_THAT(measured("# n t u\n1 3 7\n# n u t\n2 8 5\n", keys), HasSubstr("d:3: this comment"));
    EXPECT_EQ(measured("# n t u\n1 3 7\n# n t u\n# t against n\n2 5 8\n", keys), "[1:3 2:5]");
  }
}

TEST(Measurements, ASummaryOfTheRunsIsNoRun) {
  const auto labelled = [](Text a, Text b, Text c) {
    return measured(fmt::format("s,x,y\n{},1,1\n{},1,2\n{},1,3\n", a, b, c),
                    "x = 'x', y = 'y', run = 's'");
  };
  EXPECT_THAT(labelled("1", "2", "std"), HasSubstr("'std' in column 's' looks like a summary"));
  EXPECT_THAT(labelled("1", "2", "p95"), HasSubstr("'p95'"));
  EXPECT_THAT(labelled("median", "run a", "run b"), HasSubstr("'median'"));
  EXPECT_EQ(labelled("1234", "5678", "9a0f"), "[1:1][1:2][1:3]");
  EXPECT_THAT(measured("x,y1,y2,y_std\n1,1,2,3\n", "x = 'x', y = 'y*'"), HasSubstr("'y_std'"));
  EXPECT_EQ(measured("x,a/mean,b/mean\n1,1,2\n", "x = 'x', y = '*mean'"), "[1:1][1:2]");
}

TEST(Measurements, ANameMayHaveSeveralWordsBetweenSpaces) {
  EXPECT_EQ(run_on_case("spaced-names.txt", "--x h --y 'L^2 error'").status, 0);
  for (const char* table : {
           "mesh size  L2 error\n1 3\n2 5\n",
           "mesh size L2 error\n        1        3\n        2        5\n",
           "mesh size L2 error\n1         3\n2         5\n",
           "# mesh size   L2 error\n1 3\n2 5\n",
           "A study\n=======\nmesh size    L2 error\n---------  ---\n 1  3\n 2  5\n-----\n",
           "   mesh size  L2 error\n0          1         3\n1          2         5\n",
       }) {
    EXPECT_EQ(measured(table, "x = 'mesh size', y = 'L2 error'"), "[1:3 2:5]") << table;
  }
  // There are as many words as columns, but the first column is pandas' index.
  EXPECT_EQ(measured("   n  L2 error\n0  1         3\n1  2         5\n", "x = 'n', y = 'L2 error'"),
            "[1:3 2:5]");
  EXPECT_EQ(measured("h  error order\n1.000 3.0e+00 2.00\n", "x = 'h', y = 'error'"), "[1:3]");
}

TEST(Measurements, AWordOfANameOverTwoColumnsNamesNeither) {
  const std::string table = Workspace().read(source_path("proptests/data/rates/two-word-name.txt"));
  EXPECT_THAT(measured(table, "x = 'cells', y = 'L2'"), HasSubstr("Did you mean 'val L2'"));
  EXPECT_THAT(measured(table, "x = 'cells', y = 'val L2'"), StartsWith("[8:0.08691 16:0.02223"));
  EXPECT_THAT(measured(table, "x = 'cells', y = 4"), StartsWith("[8:1.87"));
}

TEST(Measurements, RowsWithOneXAndOtherLabelsAreNotAveraged) {
  const std::string columns = "--x parameter_n --y mean";
  const ProgramRun refused = run_on_case("two-commands.csv", columns);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, testing::AllOf(HasSubstr("column 'command'"), HasSubstr("--group")));
  const auto claims = nlohmann::json::parse(
      run_on_case("two-commands.csv", columns + " --group command --json").out)["claims"];
  ASSERT_EQ(claims.size(), 2);
  EXPECT_EQ(claims[0]["id"], "rate/./lin {x}");
  EXPECT_EQ(claims[0]["verdict"], "refuted");
  EXPECT_EQ(claims[1]["verdict"], "supported");

  const auto twins = [](Text name, Text first, Text second, Text more = "") {
    return measured(fmt::format("x,y,{}\n1,3,{}\n1,4,{}\n", name, first, second),
                    "x = 'x', y = 'y'" + more);
  };
  for (const auto& [name, first, second] :
       std::vector<std::array<std::string, 3>>{{"model", "resnet18", "resnet50"},
                                               {"runtime", "cpython", "pypy"},
                                               {"run", "old", "new"},
                                               {"variant", "", "momentum"},
                                               {"variant", "momentum", ""},
                                               {"version", "1.2.0", "1.3.0"},
                                               {"layers", "64-64", "64-32"},
                                               {"time", "explicit", "implicit"},
                                               {"time", "rk4", "bdf2"},
                                               {"id", "quick", "bubble"},
                                               {"step size", "0.1", "auto"}}) {
    EXPECT_THAT(twins(name, first, second), HasSubstr("d:3: this row and line 2")) << name;
    EXPECT_EQ(twins(name, first, second, ", ignore = '" + name + "'"), "[1:3 1:4]");
  }
  for (const auto& [name, first, second] : std::vector<std::array<std::string, 3>>{
           {"when", "2025-03-01T10:00:00Z", "2025-03-01T10:00:07Z"},
           {"when", "Sat Mar 1 10:00:00 2025", "Sat Mar 1 10:00:07 2025"},
           {"Seed", "0xAB", "0xCD"},
           {"label", "run-1", "run-2"},
           {"memory", "17", "18"},
           {"method", "Adam", "adam"},
           {"when", "2025-03-01", "2025-03-02"},
           {"when", "01.03.2025", "02.03.2025"},
           {"time", "12 ms", "13 ms"},
           {"memory", "1.048.576", "1.048.580"},
           {"memory", "", "18"}}) {
    EXPECT_EQ(twins(name, first, second), "[1:3 1:4]") << second;
  }
  EXPECT_EQ(measured("x,y,g\n1,3,v1\n2,4,v1\n2,5,v2\n", "x = 'x', y = 'y', group = 'g'"),
            "v1[1:3 2:4]v2[2:5]");
  EXPECT_EQ(twins("variant", "", "slow", ", group = 'variant'"), "(none)[1:3]slow[1:4]");
}

TEST(Measurements, BenchmarksWithOtherLabelsAreNotAveraged) {
  const std::string table =
      "name,cpu_time,label\nA/512,1,sorted\nA/1k,2,sorted\nA/512,3,\nA/2Mi,4,\n";
  const std::string keys = "x = 'name', y = 'cpu_time'";
  EXPECT_THAT(measured(table, keys), HasSubstr("--group label"));
  EXPECT_EQ(measured(table, keys + ", group = 'label'"),
            "A/sorted[512:1 1024:2]A[512:3 2097152:4]");
  EXPECT_EQ(measured(table, keys + ", ignore = 'label'"), "A[512:1 512:3 1024:2 2097152:4]");
  EXPECT_EQ(measured("name,cpu_time,label\nA/1,1,small\nA/2,2,large\n", keys), "A[1:1 2:2]");
}

TEST(Measurements, ABenchmarksNameGivesTheGroupAndX) {
  EXPECT_THAT(run_on_case("benchmark.csv", "--x name --y cpu_time").out,
              testing::ContainsRegex("supported +rate/BM_Pairs"));
  const auto benchmarks = [](Text rows, Text x = "name") {
    return measured(
        "Run on (2 X 2000 MHz CPU s)\nLoad Average: 0.52, 0.58, 0.59\n"
        "name,iterations,real_time,cpu_time,time_unit,error_occurred\n" +
            rows,
        "y = 'cpu_time', x = '" + x + "'");
  };
  EXPECT_EQ(benchmarks("A/8,1,1,5,ns,\nA/8,1,1,7,ns,\nA/8_mean,2,1,6,ns,\nA/8_stddev,2,1,1,ns,\n"
                       "A/4,1,1,2,us,\nA/4_my_max,2,1,9,us,\nA/2,,,,,true\nA_BigO,,1,1,N,\n"
                       "A_RMS,,1,1,,\nNoSize,1,1,1,ns,\n"),
            "A[4:2000 8:5 8:7]");
  EXPECT_EQ(benchmarks("F/f_mean/n:8/real_time_mean,2,1,6,ns,\nF/f_mean/n:8/real_time_cv,2,1,1,,\n"
                       "B/8/repeats:2/threads:2,1,1,3,ns,\nB/8/repeats:2/threads:4,1,1,4,ns,\n"),
            "F/f_mean/real_time[8:6]B/repeats:2/threads:2[8:3]B/repeats:2/threads:4[8:4]");
  EXPECT_EQ(measured("NAME,CPU_TIME,error_occurred,error_message,c\nA/1,,TRUE,no\nA/2,3,,,4\n",
                     "x = 'name', y = 'c'"),
            "A[2:4]");
  const std::string two = "C/8/k:3/threads:2,1,1,5,ns,\n";
  EXPECT_THAT(benchmarks(two), HasSubstr("--x name:1"));
  EXPECT_EQ(benchmarks(two, "name:1"), "C/k:3/threads:2[8:5]");
  EXPECT_EQ(benchmarks(two, "name:k"), "C/8/threads:2[3:5]");
  EXPECT_EQ(benchmarks(two, "name:threads"), "C/8/k:3[2:5]");
  EXPECT_THAT(benchmarks(two, "name:3"), HasSubstr("no benchmark's name has"));
  EXPECT_EQ(measured(R"({
      "context": {"caches": [{"level": 1}], "load_avg": [0.5]},
      "benchmarks": [
        {"name": "A/8", "real_time": 1, "cpu_time": 2.5e+00, "time_unit": "ms"},
        {"name": "A/8_cv", "real_time": NaN, "cpu_time": NaN, "time_unit": "ms"},
        {"name": "A/9", "error_occurred": true, "real_time": 0, "cpu_time": 0},
        {"name": "A_BigO", "cpu_coefficient": 1, "big_o": "N"}
      ]
    })",
                     "x = 'name', y = 'cpu_time'"),
            "A[8:2500000]");
}

TEST(Measurements, AnArrayMustSayWhichWayItsRunsGo) {
  for (const auto& [file, contents] : std::vector<std::pair<std::string, std::string>>{
           {"d.npy", npy<double>("<f8", "(2, 4)", {1, 2, 3, 4, 5, 6, 7, 8})},
           {"d", "1 2 3 4\n5 6 7 8\n"},
           {"d", ",0,1,2,3\n0,1,2,3,4\n1,5,6,7,8\n"},
           {"d", "V1,V2,V3,V4\n1,2,3,4\n5,6,7,8\n"},
           {"d", "[1,2,3,4]\n[5,6,7,8]\n"},
           {"d", "{\"r\": [1,2,3,4]}\n{\"r\": [5,6,7,8]}\n"}}) {
    EXPECT_THAT(measured(contents, "y = '*'", file), HasSubstr("--runs-in rows")) << contents;
    EXPECT_EQ(measured(contents, "runs_in = 'rows'", file), "[1:1 2:2 3:3 4:4][1:5 2:6 3:7 4:8]");
    EXPECT_EQ(measured(contents, "runs_in = 'columns'", file),
              "[1:1 2:5][1:2 2:6][1:3 2:7][1:4 2:8]");
  }
  const std::string named = "method,t=10,t=100\na,1,2\nb,3,4\na,5,6\n";
  EXPECT_EQ(measured(named, "runs_in = 'rows', group = 'method'"),
            "a[10:1 100:2][10:5 100:6]b[10:3 100:4]");
  EXPECT_THAT(measured(named, "runs_in = 'rows'"), HasSubstr("'method' ends in no plain number"));
  EXPECT_THAT(measured(named, "runs_in = 'rows', x = 1"), HasSubstr("--x does not go with"));
}

TEST(Measurements, ALogInJsonLinesMayMixKindsOfRow) {
  const std::string log =
      "{\"config\": {\"lr\": 0.1}}\n"
      "{\"step\": 1, \"seed\": 7, \"eval\": {\"loss\": 1.234}, \"norm\": -Infinity}\n\n"
      "{\"seed\": 7, \"step\": 2, \"eval\": {\"loss\": null}, \"note\": \"a \\\" } NaN\"}\n"
      "{\"eval\": {\"loss\": 5e-1}, \"seed\": 7, \"step\": \"3\"}\n";
  const std::string keys = "x = 'step', y = 'eval.loss', run = 'seed'";
  EXPECT_EQ(measured(log, keys), "[1:1.234 3:0.5]");
  EXPECT_THAT(measured(log, "x = 'step', y = 'norm'"), HasSubstr("d:2: '-Infinity' in column"));
  EXPECT_THAT(measured(log + "{\"step\": 4, \"se", keys), HasSubstr("d:6: the JSON value"));
  EXPECT_THAT(measured(log + "7\n", keys), HasSubstr("d:6: a row must be"));
  EXPECT_THAT(measured(log + "{\"step\": 4, \"step\": 5}\n", keys), HasSubstr("'step' twice"));
  EXPECT_THAT(measured(log + "{\"a\":" + std::string(100'000, '['), keys), HasSubstr("500 bytes"));
  EXPECT_EQ(measured("[{\"x\": 1, \"y\": 3}, {\"x\": 2, \"y\": 5}]", "x = 'x', y = 'y'"),
            "[1:3 2:5]");
  EXPECT_EQ(measured("[a title]\nx,y\n1,3\n", "x = 'x', y = 'y'"), "[1:3]");
  EXPECT_EQ(measured("[INFO] x y\n[INFO] 1 3\n", "x = 'x', y = 'y'"), "[1:3]");

  const std::string late =
      "{\"x\": 1, \"y1\": 3, \"pad\": \"" + std::string(3 << 20, '.') + "\"}\n{\"y2\": 4}\n";
  EXPECT_EQ(measured(late, "x = 'x', y = 'y1'"), "[1:3]");
  EXPECT_THAT(measured(late, "x = 'x', y = 'y*'"), HasSubstr("d:2: 'y2' is in no row"));
}

TEST(Measurements, ADashIsStandardInput) {
  const Workspace folder;
  const std::string table = source_path("examples/data/trapezoid.csv");
  const auto piped = [&](Text arguments) {
    return folder.shell(fmt::format("cat '{}' | lemmata rate {} --equals 2", table, arguments));
  };
  const ProgramRun run = piped("- --x h --y error --json");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr("# with the same standard input"));
  EXPECT_THAT(piped("- --x h --y eror").err, HasSubstr("<stdin>: unknown column"));
  EXPECT_THAT(piped("- - --x h --y error").err, HasSubstr("only once"));
  EXPECT_EQ(folder.shell("echo 3,4 | lemmata audit -e 'fro(load(\"-\")) == 5'").status, 0);
  EXPECT_EQ(folder.shell("echo [0,1] | lemmata run lcq --set graph=- --set iterations=0").status,
            0);
}

}  // namespace
}  // namespace lemmata::test
