#include "lemmata/reports/json.hpp"

#include <gmock/gmock.h>

#include "reports/samples.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;
using Shape = WitnessValue::Shape;

std::string refusal(const std::string& text) {
  try {
    from_json(text);
  } catch (const BadResults& error) {
    return error.what();
  }
  return "accepted";
}

std::string with_claim(const std::string& more_fields) {
  return R"({"format": 1, "effort": "quick", "claims": [{"id": "a", "verdict": "proved", "ok": true)" +
         more_fields + "}]}";
}

TEST(Json, WritesWitnessesInTheirShapesAndNumbersExactly) {
  ClaimResult claim{.figures = {{"count", 12.0},
                                {"ratio", 0.1},
                                {"lost", NAN},
                                {"tiny", "under 1e-9"},
                                {"gains", std::vector{0.5, HUGE_VAL}}}};
  claim.witness = {{"x", Shape::kScalar, {{"1/3"}}},
                   {"v", Shape::kVector, {{"1", "2"}}},
                   {"A", Shape::kMatrix, {{"1", "2"}, {"3", "4"}}}};
  const std::string line = to_json(claim);
  EXPECT_THAT(line, HasSubstr(R"({"x":"1/3","v":["1","2"],"A":[["1","2"],["3","4"]]})"));
  EXPECT_THAT(line, HasSubstr(R"({"count":12,"ratio":0.1,"lost":null,"tiny":"under 1e-9",)"
                              R"("gains":[0.5,null]})"));
  EXPECT_EQ(to_json(claim_from_json(line)), line);
}

TEST(Json, ReadsEveryFieldThatItWrites) {
  const std::string text = to_json(results_saying("a\n\"λ\"\xff"));
  EXPECT_EQ(to_json(from_json(text)), text);
  for (const std::string name : {"hypotheses", "finding", "ulps", "gates", "witness_claim",
                                 "theorems", "not_exported", "shard", "regressions"}) {
    EXPECT_THAT(text, HasSubstr('"' + name + "\":"));
  }
  EXPECT_THAT(to_json(claim_saying("a\nb")), testing::Not(HasSubstr("\n")));
}

TEST(Json, ReadsTheDocumentOfEachCommand) {
  const Workspace workspace;
  const std::string data = source_path("examples/data").string();
  for (const std::string& command : std::vector<std::string>{
           "check cdcpg/excitation-bound --effort quick", "audit " + data + "/claims.toml",
           "audit -e 'x^2 <= x' --for 'x in [0, 2]'", "range -e '1/x' --for 'x in (0, 1]'",
           "run lcq --set iterations=3 --set seeds=2", "run lcq --set iterations=0",
           "run chain --set episodes=5"}) {
    const ProgramRun run = workspace.run(command + " --json");
    ASSERT_NE(run.status, 2) << run.err;
    EXPECT_EQ(to_json(from_json(run.out)), run.out) << command;
  }
}

TEST(Json, ReadsADocumentWithOnlyTheBasicFields) {
  const Results results = from_json(
      with_claim(R"(, "witness": {"x": "0.25"}, "control": {"verdict": "refuted"}, "new": [1])"));
  EXPECT_EQ(results.claims.at(0).control->verdict, Verdict::kRefuted);
  EXPECT_EQ(results.claims.at(0).witness.at(0).rows.at(0).at(0), "0.25");
}

TEST(Json, NamesThePlaceAndCauseOfDamage) {
  const std::string run = R"({"format": 1, "effort": "quick", "scenario": "s", "curves": )";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\n\"format\": 1,", "line 2"},
      {"[]", "must be an object"},
      {"{}", "not a results document"},
      {R"({"format": 2, "claims": 7})", "format is 2, which is newer"},
      {R"({"format": 1, "effort": "fast"})", "effort is 'fast', not one of quick"},
      {R"({"format": 1, "effort": "quick"})", "has no 'claims'"},
      {R"({"format": 1, "effort": "quick", "seed": -1})", "seed must be a whole number"},
      {R"({"format": 1, "effort": "quick", "bits": 9999999999})", "bits is too large"},
      {with_claim(R"(, "ok": false)"), "claims[0] has 'ok' twice"},
      {with_claim(R"(}, {"id": "b", "ok": true)"), "claims[1] has no 'verdict'"},
      {with_claim(R"(}, {"id": "a", "verdict": "proved", "ok": true)"), "the claim 'a' twice"},
      {with_claim(R"(, "tier_gap": 1e999)"), "overflow"},
      {with_claim(R"(, "figures": {"f": {}})"), "claims[0].figures.f must be a number"},
      {with_claim(R"(, "witness": {"A": [["1"], []]})"), "rows of different lengths"},
      {with_claim(R"(, "gates": [{"figure": "f", "absolute": null}])"), "negative or null"},
      {with_claim(R"(, "plots": [{"series": [{"x": [1], "y": []}]}])"), "different lengths"},
      {with_claim(", \"title\": " + std::string(200000, '[') + std::string(200000, ']')),
       "title must be text"},
      {run + R"({"k": [1, 2], "y": [[1]]}})", "curves.y must have a value for each step"},
      {run + R"({"k": [1], "y": []}})", "an array for each seed"}};
  for (const auto& [text, cause] : cases) EXPECT_THAT(refusal(text), HasSubstr(cause));
}

TEST(Json, RefusesEveryTruncation) {
  const std::string text = to_json(results_saying("a"));
  for (std::size_t size = 0; size + 1 < text.size(); ++size)
    ASSERT_THAT(refusal(text.substr(0, size)), HasSubstr("not valid JSON")) << size;
}

TEST(Json, NamesAFileThatItCannotRead) {
  const Workspace workspace;
  workspace.write("empty.json", "");
  for (const auto& [name, cause] : {std::pair("empty.json", "empty.json: it is empty"),
                                    std::pair("none.json", "none.json: cannot read it: No such"),
                                    std::pair(".", "cannot read it: Is a directory")}) {
    const std::filesystem::path path = workspace.path() / name;
    EXPECT_THAT([&path] { read_results(path); },
                testing::ThrowsMessage<BadResults>(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace lemmata::test
