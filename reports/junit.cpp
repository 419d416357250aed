#include "lemmata/reports/junit.hpp"

#include <cmath>
#include <sstream>
#include <unordered_map>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "lemmata/reports/digest.hpp"
#include "lemmata/reports/kind.hpp"
#include "lemmata/reports/safe_text.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata {
namespace {

struct TestCase {
  std::string name;
  std::string element;  ///< "failure", "error", "skipped", or empty if it passed.
  std::string type;
  std::string message;
  std::string details;
};

TestCase case_of(const ClaimResult& claim) {
  TestCase test{.name = claim.id,
                .message = fmt::format("It is {}, and the expectation is '{}'. {}",
                                       verdict_text(claim), word(claim.expect), claim.reason),
                .details = fmt::format("{}\n{} ({}): {}\n", claim.statement, verdict_text(claim),
                                       word(claim.evidence), claim.reason)};
  for (const WitnessValue& value : claim.witness)
    test.details += fmt::format("{} = {}\n", value.name, witness_text(value));
  if (!claim.command.empty()) test.details += fmt::format("To repeat it: {}\n", claim.command);
  if (!claim.fault.empty()) return {test.name, "error", "fault", claim.fault, test.details};
  if (claim.ok) return test;
  test.element = claim.verdict == Verdict::kInconclusive ? "error" : "failure";
  test.type = word(claim.verdict);
  return test;
}

std::vector<TestCase> cases_of(const Results& results) {
  std::vector<TestCase> tests;
  tests.reserve(results.claims.size());
  for (const ClaimResult& claim : results.claims) tests.push_back(case_of(claim));
  for (const SkippedClaim& claim : results.skipped)
    tests.push_back({.name = claim.id, .element = "skipped", .message = claim.reason});
  if (kind_of(results) != Kind::kClaims) {
    tests.push_back({.name = results.scenario ? results.scenario->name : "range",
                     .details = figures_summary(results)});
  }

  RegressionsById unreported = regressions_by_id(results);
  const auto add_regressions = [&unreported](TestCase& test) {
    const auto reasons = unreported.extract(test.name);
    if (!reasons) return;
    const std::string message = fmt::format("Regression: {}", fmt::join(reasons.mapped(), " "));
    const std::string displaced = test.element.empty() ? "" : test.message + '\n';
    test = {test.name, "failure", "regression", message, displaced + test.details};
  };
  for (TestCase& test : tests) add_regressions(test);
  for (const Regression& vanished : results.regressions) {
    if (unreported.contains(vanished.id))
      add_regressions(tests.emplace_back(TestCase{vanished.id}));
  }
  return tests;
}

void set(pugi::xml_node node, const char* attribute, std::string_view value) {
  node.append_attribute(attribute).set_value(printable(value).c_str());
}

void set_time(pugi::xml_node node, double seconds) {
  set(node, "time", fmt::format("{:.3f}", std::isfinite(seconds) ? seconds : 0));
}

/// How many of the tests' ids print as each text.
using NameCounts = std::unordered_map<std::string, int>;

/// A server takes two tests of one name for the same test. So where ids differ only in what cannot
/// be printed, that is spelt out: "a\x01".
std::string name_of(const std::string& id, const NameCounts& counts) {
  const std::string name = printable(id);
  return name == id || counts.at(name) == 1 ? name : fmt::format("{:?}", id);
}

void append_case(pugi::xml_node suite, const TestCase& test, const std::string& name,
                 double seconds) {
  pugi::xml_node node = suite.append_child("testcase");
  // Jenkins takes what stands before the last dot for the package.
  std::string family(family_of(test.name));
  std::ranges::replace(family, '.', '_');
  set(node, "classname", family.empty() ? "lemmata" : fmt::format("lemmata.{}", family));
  set(node, "name", name);
  set_time(node, seconds);
  if (test.element.empty()) {
    node.append_child("system-out").text().set(printable(test.details).c_str());
    return;
  }
  pugi::xml_node outcome = node.append_child(test.element.c_str());
  set(outcome, "message", test.message);
  if (!test.type.empty()) set(outcome, "type", test.type);
  // GitLab shows the text alone, and other servers the message first.
  outcome.text().set(printable(test.message + '\n' + test.details).c_str());
}

}  // namespace

std::string to_junit(const Results& results) {
  const std::vector<TestCase> tests = cases_of(results);
  // Under MPI the timing holds counts too, so only the tests' own entries are summed.
  std::unordered_map<std::string_view, double> seconds;
  for (const auto& [id, time] : results.seconds) seconds[id] = time;
  double total = 0;
  for (const TestCase& test : tests) total += seconds[test.name];
  const auto count = [&tests](std::string_view element) {
    return std::to_string(std::ranges::count(tests, element, &TestCase::element));
  };

  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  pugi::xml_node suite = root.append_child("testsuite");
  for (const pugi::xml_node node : {root, suite}) {
    set(node, "name", "lemmata");
    set(node, "tests", std::to_string(tests.size()));
    set(node, "failures", count("failure"));
    set(node, "errors", count("error"));
    set_time(node, total);
  }
  set(suite, "skipped", count("skipped"));
  NameCounts names;
  for (const TestCase& test : tests) ++names[printable(test.name)];
  for (const TestCase& test : tests)
    append_case(suite, test, name_of(test.name, names), seconds[test.name]);
  std::ostringstream text;
  document.save(text, " ");
  return text.str();
}

}  // namespace lemmata
