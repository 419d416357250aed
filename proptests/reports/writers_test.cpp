#include <algorithm>
#include <fstream>
#include <iterator>

#include <gmock/gmock.h>
#include <pugixml.hpp>
#include <sys/resource.h>

#include "lemmata/reports/files.hpp"
#include "lemmata/reports/junit.hpp"
#include "lemmata/reports/markdown.hpp"
#include "lemmata/reports/page/html.hpp"
#include "lemmata/reports/safe_text.hpp"
#include "lemmata/reports/text.hpp"
#include "reports/samples.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

std::vector<std::string> files_under(const fs::path& folder) {
  std::vector<std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_directory()) files.push_back(entry.path().lexically_relative(folder));
  }
  return files;
}

std::string query(const std::string& xml, const char* path) {
  pugi::xml_document document;
  EXPECT_TRUE(document.load_string(xml.c_str()));
  return pugi::xpath_query(path).evaluate_string(document);
}

/// While it lasts, a file that grows past the limit cannot be written, as on a full disk.
class SmallDisk {
 public:
  explicit SmallDisk(rlim_t bytes) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~SmallDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

TEST(Printable, ReplacesOnlyWhatIsNoCharacter) {
  EXPECT_EQ(printable("λ ≤ 𝔼\t\n"), "λ ≤ 𝔼\t\n");
  EXPECT_EQ(printable(std::string("\0a\x1b\xc2\x9b\xff\xef\xbf\xbe", 9)), "�a����");
}

TEST(Junit, TellsFailuresErrorsAndSkipsApart) {
  const std::string xml = to_junit(
      {.claims = {{.id = "p/fine", .verdict = Verdict::kProved, .ok = true},
                  {.id = "false", .verdict = Verdict::kRefuted, .reason = "At x = 1."},
                  {.id = "unsettled"},
                  {.id = "faulty", .verdict = Verdict::kSupported, .fault = "The tiers disagree."},
                  {.id = "weaker", .verdict = Verdict::kSupported, .ok = true}},
       .skipped = {{"heavy", "It needs more effort."}, {"dropped", ""}},
       .regressions = {{"weaker", "One."},
                       {"weaker", "Two."},
                       {"dropped", ""},
                       {"gone", "A."},
                       {"gone", "B."}},
       .seconds = {{"p/fine", 1.5}, {"false", 0.25}, {"(bytes received)", 1e6}}});
  EXPECT_THAT(xml, HasSubstr(R"(tests="8" failures="4" errors="2" time="1.750" skipped="1")"));
  EXPECT_EQ(query(xml, "count(/testsuites/testsuite/testcase)"), "8");
  EXPECT_EQ(query(xml, "//testcase[@classname='lemmata.p' and system-out]/@time"), "1.500");
  EXPECT_THAT(query(xml, "//testcase[@name='false']/failure"), HasSubstr("At x = 1."));
  EXPECT_EQ(query(xml, "//testcase[@name='unsettled']/error/@type"), "inconclusive");
  EXPECT_EQ(query(xml, "//testcase[@name='faulty']/error/@message"), "The tiers disagree.");
  EXPECT_EQ(query(xml, "//testcase[@name='weaker']/failure/@message"), "Regression: One. Two.");
  EXPECT_EQ(query(xml, "//testcase[skipped]/@name"), "heavy");
  EXPECT_THAT(query(xml, "//skipped"), HasSubstr("It needs more effort."));
}

TEST(Junit, ARegressionHidesNoFault) {
  const std::string xml = to_junit({.claims = {{.id = "v1.2/a", .fault = "The tiers disagree."}},
                                    .regressions = {{"v1.2/a", "It moved."}}});
  EXPECT_THAT(query(xml, "//testcase[@classname='lemmata.v1_2']/failure"),
              testing::AllOf(HasSubstr("It moved."), HasSubstr("The tiers disagree.")));
}

TEST(Junit, KeepsTextAsText) {
  for (const std::string& text : awkward_texts()) {
    const std::string xml = to_junit(results_saying(text));
    EXPECT_EQ(printable(xml), xml);
    EXPECT_THAT(xml, Not(testing::ContainsRegex("&#(0[0-8]|1[124-9]|[23][0-9]);")));
    EXPECT_EQ(query(xml, "count(//*)"), "8");
    EXPECT_EQ(query(xml, "//testcase/@name"), printable(text));
  }
}

TEST(Junit, IdsThatPrintAlikeKeepTheirOwnNames) {
  Results results;
  for (const char* id : {"a\x01", "a\x02", "a\uFFFD", "a\u0085", "a\t", "a\n", "a "})
    results.claims.push_back({.id = id});
  const std::string xml = to_junit(results);
  EXPECT_EQ(query(xml, "count(//testcase[@name = following-sibling::testcase/@name])"), "0");
  EXPECT_EQ(query(xml, "//testcase/@name"), R"("a\x01")");
}

TEST(Markdown, MentionsNobodyAndLinksToNothing) {
  const auto summary = [](const std::string& text) {
    return to_markdown({.regressions = {{"a", "See " + text + " there."}}});
  };
  for (const std::string live :
       {"@name", "@org/team", "#12", "org/repo#12", "GH-12", "gh-12", "!12", "4c7c0b9",
        "https://a.org", "www.a.org", "me@a.org", ":+1:"}) {
    std::string text = summary(live);
    EXPECT_THAT(text, Not(HasSubstr(live)));
    const std::string_view gap = "\u200B";
    while (text.find(gap) != std::string::npos) text.erase(text.find(gap), gap.size());
    EXPECT_THAT(text, HasSubstr(live));
  }
  for (const std::string plain : {"1.2345678e10", "0.12345678e-09", "x != 2", "Fault: high-12"})
    EXPECT_THAT(summary(plain), HasSubstr(plain));
}

TEST(Writers, KeepEveryDigitOfACertifiedBound) {
  // Just under 1/e. To ten digits it is above it.
  const Results range{.figures = {{"max_low", 0.3678794411687656}}};
  for (const std::string& text :
       {figures_summary(range), to_junit(range), to_markdown(range), to_html(range)})
    EXPECT_THAT(text, HasSubstr("0.3678794411687656"));
}

TEST(Markdown, KeepsTextAsText) {
  const std::string plain = to_markdown(results_saying("a"));
  for (const std::string& text : awkward_texts()) {
    const std::string markdown = to_markdown(results_saying(text));
    EXPECT_EQ(printable(markdown), markdown);
    std::string active;  // What is left once the escaped characters are gone.
    for (std::size_t i = 0; i < markdown.size(); ++i) {
      if (markdown[i] == '\\')
        i += 1;
      else
        active += markdown[i];
    }
    for (const char mark : std::string("|\n\r<>`*[]_"))
      EXPECT_EQ(std::ranges::count(active, mark), std::ranges::count(plain, mark)) << text;
  }
}

TEST(Markdown, FitsACommentOnAPullRequest) {
  Results results;
  for (int i = 0; i < 500; ++i) {
    ClaimResult claim = claim_saying(std::to_string(i) + std::string(1000, '<'));
    if (i % 3 > 0) claim.fault.clear();
    if (i % 3 == 2) claim.basis = Basis::kReconstructed;
    claim.ok = claim.fault.empty();
    results.claims.push_back(claim);
    results.regressions.push_back({claim.id, claim.id});
  }
  const std::string markdown = to_markdown(results);
  EXPECT_LT(markdown.size(), 65536);
  EXPECT_EQ(occurrences(markdown, " more.\n"), 4);
  EXPECT_THAT(markdown, testing::StartsWith("## Lemmata: Failed\n\n500 claims: 500 refuted."));
}

TEST(Page, KeepsTextAsText) {
  for (const std::optional<Basis> basis :
       {std::optional(Basis::kPrinted), std::optional<Basis>()}) {
    const auto page_saying = [basis](const std::string& text) {
      Results results = results_saying(text);
      results.claims[0].basis = basis;
      results.claims[0].id = "a/" + text;
      results.skipped[0].id = "a/heavy" + text;
      results.regressions[0].id = "a/" + text;
      return to_html(results);
    };
    const auto marks = [](const std::string& page) {
      return std::pair(occurrences(page, "<") - 2 * occurrences(page, "<tspan") -
                           2 * occurrences(page, "<sup>") - 2 * occurrences(page, "<sub>"),
                       occurrences(page, "\"") - 2 * occurrences(page, "<tspan"));
    };
    for (const std::string& text : awkward_texts()) {
      const std::string page = page_saying(text);
      EXPECT_EQ(printable(page), page);
      EXPECT_EQ(marks(page), marks(page_saying("a"))) << text;
    }
  }
}

TEST(Csv, KeepsNamesAsText) {
  const Curves curves{"=1+1", {1}, {{"a,\"b\"\n", {{2}}}, {"@c", {{3}}}, {"plain", {{-4}}}}};
  EXPECT_EQ(to_csv(curves), "seed,\"'=1+1\",\"a,\"\"b\"\"\n\",\"'@c\",plain\n1,1,2,3,-4\n");
}

TEST(Files, NoIdSteersAFileName) {
  const Workspace workspace;
  Results results;
  std::vector<std::string> ids = awkward_texts();
  ids.insert(ids.end(),
             {"", "..", "a/b", "a_b", "a_b-2", std::string(999, 'x'), std::string(998, 'x')});
  for (const std::string& id : ids) results.claims.push_back({.id = id, .witness_claim = "text"});
  write_results(workspace.path(), results);
  const std::vector<std::string> files = files_under(workspace.path().parent_path());
  EXPECT_EQ(files.size(), ids.size() + 4);
  EXPECT_THAT(
      files,
      testing::Each(testing::MatchesRegex(
          "work/(results.json|index.html|junit.xml|summary.md|witnesses/[-_A-Za-z0-9]+\\.toml)")));
}

TEST(Files, AReaderOfTheOldFileSeesAllOfIt) {
  const Workspace workspace;
  workspace.write("file", "old text");
  std::ifstream reader(workspace.path() / "file");
  replace_file(workspace.path() / "file", "new");
  EXPECT_EQ(std::string(std::istreambuf_iterator<char>(reader), {}), "old text");
  EXPECT_EQ(workspace.read("file"), "new");
}

TEST(Files, AFailedWriteIsAnErrorAndLeavesNoDraft) {
  const Workspace workspace;
  fs::create_directories(workspace.path() / "taken" / "inside");
  EXPECT_THROW(replace_file(workspace.path() / "taken", "text"), std::system_error);
  EXPECT_THROW(replace_file(workspace.path() / "missing" / "file", "text"), std::system_error);
  EXPECT_THAT(files_under(workspace.path()), testing::IsEmpty());
}

TEST(Files, AFullDiskIsAnErrorAndReplacesNothing) {
  const Workspace workspace;
  ASSERT_EQ(workspace.run("audit -e '1 < 2' --out .").status, 0);
  const std::string before = workspace.read("results.json") + workspace.read("index.html");
  const ProgramRun run = [&workspace] {
    const SmallDisk disk(4096);  // The results fit, and the page does not.
    return workspace.run("audit -e '1 < 3' --out .");
  }();
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("cannot write ./index.html"));
  EXPECT_EQ(workspace.read("results.json") + workspace.read("index.html"), before);
  EXPECT_EQ(files_under(workspace.path()).size(), 4);
}

}  // namespace
}  // namespace lemmata::test
