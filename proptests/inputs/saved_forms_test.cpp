// Each command gives the result of the clean file for a file as people save it, or names the cause.

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/npy.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;
using Text = const std::string&;

std::string swapped(std::string text,
                    std::initializer_list<std::pair<const char*, const char*>> pairs) {
  for (const auto& [from, to] : pairs) boost::replace_all(text, from, to);
  return text;
}

std::string with_header(Text table, const std::function<std::string(Text)>& change) {
  const std::size_t end = table.find('\n');
  return change(table.substr(0, end)) + table.substr(end);
}

std::string each_line(Text table, Text before, Text after) {
  return before + boost::replace_all_copy(boost::trim_copy(table), "\n", after + '\n' + before) +
         after + '\n';
}

/// Of a table with a header, commas and decimal points.
std::map<std::string, std::string> forms_of_table(Text clean) {
  return {
      {"semicolons", swapped(clean, {{",", ";"}})},
      {"tabs", swapped(clean, {{",", "\t"}})},
      {"spaces", swapped(clean, {{",", "   "}})},
      {"space after commas", swapped(clean, {{",", ", "}})},
      {"decimal commas", swapped(clean, {{",", ";"}, {".", ","}})},
      {"quoted", each_line(swapped(clean, {{",", "\",\""}}), "\"", "\"")},
      {"quoted decimal commas",
       each_line(swapped(clean, {{",", "\",\""}, {".", ","}}), "\"", "\"")},
      {"byte-order mark", "\uFEFF" + clean},
      {"CRLF", swapped(clean, {{"\n", "\r\n"}})},
      {"CR", swapped(clean, {{"\n", "\r"}})},
      {"no last line end", boost::trim_copy(clean)},
      {"title", "Results of the study\n\n" + clean},
      {"Excel's separator line", "sep=;\n" + swapped(clean, {{",", ";"}})},
      {"empty rows", swapped(clean, {{"\n", "\n\n"}}) + ",,\n  \n"},
      {"empty last column", each_line(clean, "", ",")},
      {"capitals", with_header(clean, [](Text h) { return boost::to_upper_copy(h); })},
      {"padded names", with_header(clean,
                                   [](Text h) {
                                     return swapped(h, {{",", " ,\u00A0"}});
                                   })},
      {"wrapped names", with_header(clean,
                                    [](Text h) {
                                      return '"' + swapped(h, {{",", "\n\",\""}}) + '"';
                                    })},
      {"index", "," + swapped(boost::trim_copy(clean), {{"\n", "\n7,"}})},
      {"index saved twice", "Unnamed: 0," + swapped(boost::trim_copy(clean), {{"\n", "\n7,"}})},
      {"Fortran exponents", swapped(clean, {{"e-", "D-"}})},
      {"typeset minus", swapped(clean, {{",-", ",−"}})},
      {"code fence", "```csv\n" + clean + "```\n"},
      {"Markdown", with_header(each_line(swapped(clean, {{",", " | "}}), "| ", " |"),
                               [](Text h) { return h + "\n|---|--:|"; })},
  };
}

std::map<std::string, std::string> forms_of_toml(Text clean) {
  std::string capitals;
  std::istringstream lines(clean);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t end = line.starts_with("[[") ? line.size() : line.find(" = ");
    const bool has_key = end != std::string::npos && !line.starts_with(' ');
    if (line.starts_with("expect")) boost::to_upper(line);
    capitals +=
        (has_key ? boost::to_upper_copy(line.substr(0, end)) + line.substr(end) : line) + '\n';
  }
  return {{"byte-order mark", "\uFEFF" + clean},
          {"CRLF", swapped(clean, {{"\n", "\r\n"}})},
          {"empty rows", swapped(clean, {{"\n", "\n \n"}})},
          {"indented", each_line(clean, "\t", " ")},
          {"capitals", capitals}};
}

class SavedForms : public testing::Test {
 protected:
  /// The first lines of a file of the source tree, less its comments.
  static std::string sample(Text name, int count = 1000) {
    std::istringstream lines(Workspace().read(source_path(name)));
    std::string text;
    for (std::string line; count > 0 && std::getline(lines, line); --count) {
      if (!line.starts_with('#')) text += line + '\n';
    }
    return text;
  }

  /// The verdicts and figures, or the message.
  [[nodiscard]] std::string result(Text command, Text file, Text contents) const {
    folder.write(file, contents);
    const ProgramRun run = folder.run(command + " --json");
    if (run.status == 2) return run.err;
    nlohmann::json document = nlohmann::json::parse(run.out);
    std::string text = "figures " + document["figures"].dump();
    for (nlohmann::json& claim : document["claims"])
      text += claim["id"].dump() + claim["verdict"].dump() + claim["ok"].dump() +
              claim["figures"].dump();
    return text;
  }

  void expect_same(Text command, Text file, Text clean,
                   const std::map<std::string, std::string>& forms) const {
    const std::string expected = result(command, file, clean);
    ASSERT_THAT(expected, testing::StartsWith("figures"));
    for (const auto& [name, form] : forms) EXPECT_EQ(result(command, file, form), expected) << name;
  }

  Workspace folder;
};

constexpr const char* kByMethod =
    "rate d.csv --x episode --y regret --run seed --group method --at-most 0.5";

constexpr const char* kCritic = "critic --features f.csv --next n.csv --gamma 0.9";

TEST_F(SavedForms, OfMeasurements) {
  const std::string mesh = sample("examples/data/trapezoid.csv");
  expect_same("rate d.csv --x h --y error --equals 2", "d.csv", mesh, forms_of_table(mesh));
  const std::string regret = sample("examples/data/regret.csv", 40);
  expect_same(kByMethod, "d.csv", regret, forms_of_table(regret));
}

TEST_F(SavedForms, OfTablesWhoseCellsHoldOtherSeparators) {
  const std::string rows = "@;1;1;7\n@;2;4;7\n@;3;9;7\n@;4;16;7\n";
  const std::string clean = "name;step;loss;wall time\n" + swapped(rows, {{"@", "a"}});
  expect_same("rate d.csv --y loss --equals 2", "d.csv", clean,
              {{"spaces between tabs", swapped(clean, {{"a;", "run 1;"}, {";", "\t"}})},
               {"commas between semicolons", swapped(clean, {{"a;", "[8,8,8,8,8,8,8];"}})},
               {"R's row names", "\"loss\"\n\"1\" 1\n\"2\" 4\n\"3\" 9\n\"4\" 16\n"}});
}

TEST_F(SavedForms, NeitherARemarkNorARowOfDataIsTakenForTheHeader) {
  const std::string squares = "1 1\n2 4\n4 16\n8 64\n";
  expect_same("rate d.csv --x 1 --y 2 --equals 2", "d.csv", squares,
              {{"remark", "# run 1\n" + squares}});
  const std::string command = "rate d.csv --y '*' --equals 1";
  const std::string runs = "1,1\n2,2\n,3\n4,4\n5,5\n";
  expect_same(command, "d.csv", "a,b\n" + runs,
              {{"bare", runs}, {"remark", "# Two runs\n" + runs}});
  EXPECT_THAT(result(command, "d.csv", swapped(runs, {{",3", "3x,3"}})),
              HasSubstr("d.csv:3: '3x'"));
}

TEST_F(SavedForms, OfThousands) {
  expect_same("rate d.csv --x n --y t --equals 1", "d.csv",
              "n;t\n1;2\n1000;2000.5\n1000000;2000000\n1000000000;2e9\n",
              {{"spaces",
                "n;t\n1;2\n1 000;2\u00A0000,5\n1\u202F000\u202F000;2 000 000\n1 000 000 000;2e9\n"},
               {"apostrophes", "n;t\n1;2\n1'000;2'000.5\n1'000'000;2’000’000\n1e9;2e9\n"},
               {"commas", "n;t\n1;2\n1,000.0;2,000.5\n1,000,000;2,000,000\n1e9;2e9\n"},
               {"points", "n;t\n1;2\n1.000,0;2.000,5\n1.000.000;2.000.000\n1e9;2e9\n"}});
}

TEST_F(SavedForms, OfFeatures) {
  const std::string features = sample("examples/data/features.csv", 30);
  folder.write("n.csv", sample("examples/data/next.csv", 30));
  expect_same(kCritic, "f.csv", features, forms_of_table(features));

  folder.write("f.csv", "a,b\n1,2\n3,5\n1,0\n");
  expect_same(kCritic, "n.csv", "a,b\n3,5\n1,0\n2,7\n", {{"other order", "B,A\n5,3\n0,1\n7,2\n"}});
}

TEST_F(SavedForms, TheNextFeaturesMayHaveLongerNames) {
  folder.write("f.csv", "now_a,now_b\n1,2\n3,5\n1,0\n");
  const std::string plain = "3,5\n1,0\n2,7\n";
  const std::string reversed = "5,3\n0,1\n7,2\n";
  expect_same(kCritic, "n.csv", plain,
              {{"another prefix", "nextB,nextA\n" + reversed}, {"unrelated", "u,v\n" + plain}});
  folder.write("f.csv", "a,b\n1,2\n3,5\n1,0\n");
  expect_same(kCritic, "n.csv", plain,
              {{"prefix", "next_b,next_a\n" + reversed},
               {"suffix", "b',a'\n" + reversed},
               {"one of two", "b,next a\n" + reversed}});
  EXPECT_THAT(result(kCritic, "n.csv", "next_b,c\n" + reversed), HasSubstr("cannot be paired"));
}

TEST_F(SavedForms, TheIndexesOfTheFeaturesMustBeInStep) {
  const auto indexed = [](Text a, Text b, Text c) {
    return fmt::format(",a,b\n{},3,5\n{},1,0\n{},2,7\n", a, b, c);
  };
  folder.write("f.csv", indexed("0", "1", "5"));
  expect_same(kCritic, "n.csv", indexed("0", "1", "5"),
              {{"shifted", indexed("1", "2", "6")}, {"chained", indexed("1", "5", "0")}});
  for (const std::string& other : {indexed("5", "0", "1"), indexed("0", "2", "5")})
    EXPECT_THAT(result(kCritic, "n.csv", other), HasSubstr("out of step: row 2"));
}

TEST_F(SavedForms, ACommentedHeaderOrdersTheNextFeatures) {
  for (const std::string header : {"a,b", "# a,b", "# Some features\n## a b"}) {
    folder.write("f.csv", header + "\n1,2\n3,5\n1,0\n");
    expect_same(kCritic, "n.csv", "3,5\n1,0\n2,7\n",
                {{"plain", "b,a\n5,3\n0,1\n7,2\n"},
                 {"spaces", "# b a\n5 3\n0 1\n7 2\n"},
                 {"commas over spaces", "# b, a\n5 3\n0 1\n7 2\n"},
                 {"units", "b,a\nm,m\n5,3\n0,1\n7,2\n"},
                 {"remark", "# next b\n3 5\n1 0\n2 7\n"}});
  }
}

TEST_F(SavedForms, NoFeatureIsLostOrGainedWithAHeader) {
  const std::string rows = "0.5,2\n3,5\n1,0\n";
  folder.write("n.csv", rows);
  expect_same(kCritic, "f.csv", rows,
              {{"a column without a unit", "a,b\n,kg\n" + rows},
               {"decimal commas between spaces", "0,5 2,0\n3,0 5,0\n1,0 0,0\n"},
               {"numbers as names", "\"1\",\"2\"\n" + rows},
               {"quoted decimal commas", "\"0,5\",\"2,0\"\n3,5\n1,0\n"},
               {"pandas' levels", ",a,a\n,x,y\n0,0.5,2\n1,3,5\n2,1,0\n"}});
}

TEST_F(SavedForms, RowNumbersAreNotTakenForAFeature) {
  std::string rows;
  for (int i = 0; i < 8; ++i) rows += fmt::format("{},{}.5\n", i, i * i);
  const std::string command = "critic --features f.csv --next f.csv --gamma 0.9";
  for (const std::string header : {"", "index,a\n"})
    EXPECT_THAT(result(command, "f.csv", header + rows), HasSubstr("only counts the rows"));
  EXPECT_THAT(result(command, "f.csv", "0." + rows), HasSubstr("\"features\":2"));
  EXPECT_THAT(result(command, "f.csv", ",a\n" + rows), HasSubstr("\"features\":1"));
}

TEST_F(SavedForms, OfPrintedTables) {
  const std::string command = "rate d.csv --x n --y t --equals 2";
  const std::string rows = "1 1\n2 4\n4 16\n8 64\n";
  expect_same(command, "d.csv", "n t\n" + rows,
              {{"savetxt's spaces under commas", "# n,t\n" + rows},
               {"frame", "+--+--+\n" + each_line(swapped("n t\n" + rows, {{" ", "|"}}), "|", "|") +
                             "+--+--+\n"},
               {"R's labels", "\"n\" \"t\" \"m\"\n" + each_line(rows, "\"r\" ", " \"a\"")}});
  const std::string table = "n t\n" + rows;
  for (const std::string note : {"done", "all converged, at last"})
    EXPECT_THAT(result(command, "d.csv", table + note), HasSubstr("is a note")) << note;
  EXPECT_THAT(result(command, "d.csv", "n t\n0 1 1\n1 2 4\n"), HasSubstr("start with an index"));
  EXPECT_THAT(result(command, "d.csv", "n;t\n500;1\n1.000;4\n"),
              HasSubstr("'1.000' in column 'n' is ambiguous"));
}

TEST_F(SavedForms, OfArrays) {
  const std::string clean = npy<double>("<f8", "(4, 2)", {1, 3, 2, 6, 4, 12, 8, 24});
  std::string version_two = clean;
  version_two.replace(6, 4, std::string("\x02\x00\x76\x00\x00\x00", 6));
  expect_same("rate d.npy --x 1 --y 2 --equals 1", "d.npy", clean,
              {{"float32", npy<float>("<f4", "(4, 2)", {1, 3, 2, 6, 4, 12, 8, 24})},
               {"Fortran order", npy<double>("<f8", "(4, 2)", {1, 2, 4, 8, 3, 6, 12, 24}, true)},
               {"both", npy<float>("<f4", "(4, 2)", {1, 2, 4, 8, 3, 6, 12, 24}, true)},
               {"Python 2", npy<double>("<f8", "(4L, 2L)", {1, 3, 2, 6, 4, 12, 8, 24})},
               {"double quotes", swapped(clean, {{"'", "\""}})},
               {"version 2", version_two}});
  for (const std::string& other :
       {swapped(clean, {{"NUMPY\x01", "NUMPY\x04"}}), swapped(clean, {{"fortran", "columns"}})})
    EXPECT_THAT(result("rate d.npy --y 1 --equals 1", "d.npy", other), HasSubstr("numpy.save"));
}

TEST_F(SavedForms, OfEdgeLists) {
  const std::string edges = "from,to\n0,1\n1,2\n2,3\n0,2\n";
  const std::string command = "run lcq --set graph=e.csv --set iterations=0";
  std::map<std::string, std::string> forms = forms_of_table(edges);
  forms["remarks"] = "from,to,remark,weight\n0,1,checked,1\n1,2,,1\n2,3,,1.0\n0,2,,1\n";
  expect_same(command, "e.csv", edges, forms);
  EXPECT_THAT(result(command, "e.csv", "0 1 {'weight':2}\n"), HasSubstr("no weight"));
}

TEST_F(SavedForms, OfClaimFilesAndScenarios) {
  const std::string claims = sample("examples/step-size.toml");
  expect_same("audit c.toml --effort quick", "c.toml", claims, forms_of_toml(claims));
  const std::string tables = swapped(sample("examples/data/claims.toml"),
                                     {{"data = ", "at-most = 3\ndata = "}, {"equals", "at_least"}});
  for (const std::string name : {"trapezoid.csv", "features.csv", "next.csv"})
    folder.write(name, sample("examples/data/" + name, 30));
  expect_same("audit c.toml", "c.toml", tables, forms_of_toml(tables));
  const std::string river = sample("examples/scenarios/river.toml");
  expect_same("run s.toml --set episodes=20", "s.toml", river, forms_of_toml(river));
  EXPECT_THAT(result("audit c.toml", "c.toml", "[[Claim]]\nID = 'a'\n\nHolds = '1 <'\n"),
              HasSubstr("c.toml:4:13"));
}

TEST_F(SavedForms, ARowOfTotalsIsRefusedAndASeriesOfThatNameIsNot) {
  const std::string regret = sample("examples/data/regret.csv", 12);
  for (const std::string row :
       {"Total,1,55,9", "optimistic total,1,55,9", "Average:,1,5.5,0.9", ",Sum,55,9"}) {
    EXPECT_THAT(result(kByMethod, "d.csv", regret + row), HasSubstr("d.csv:12: ")) << row;
    EXPECT_THAT(result("rate d.csv --x episode --y regret --equals 1", "d.csv", regret + row),
                HasSubstr("d.csv:12: this is a row of totals"))
        << row;
  }
  EXPECT_THAT(result(kByMethod, "d.csv", swapped(regret, {{"optimistic", "total"}})),
              HasSubstr("rate/total"));
  const std::string subtotals =
      regret + "Total,1,55,9\n" +
      swapped(regret.substr(regret.find('\n') + 1), {{"optimistic", "b"}});
  EXPECT_THAT(result(kByMethod, "d.csv", subtotals + "Total,1,55,8\n"),
              HasSubstr("d.csv:12: this is a row of totals"));
  EXPECT_THAT(
      result("rate d.csv --x x --y y --group g --equals 1", "d.csv", "x,y,g\n1,1,a\n1,1,Sum\n"),
      HasSubstr("d.csv:3: this is a row of totals"));
}

TEST_F(SavedForms, ARowOfUnitsIsNamed) {
  EXPECT_THAT(result("rate d.csv --x h --y t --equals 1", "d.csv", "h,t\nm,s\n1,2\n"),
              HasSubstr("If this row holds units"));
}

}  // namespace
}  // namespace lemmata::test
