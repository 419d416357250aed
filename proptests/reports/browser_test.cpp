// The page in headless Chromium. These tests are skipped where it is not installed.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "lemmata/reports/page/html.hpp"
#include "reports/samples.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

/// Uses the page as a reader would, and leaves what it saw in place of the page.
constexpr const char* kReader = R"js(<script>
const visible = (selector) =>
    [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility()).length;
const enter = (selector, value, event) => {
  const control = document.querySelector(selector);
  control.value = value;
  control.dispatchEvent(new Event(event));
  return visible(".claim");
};
const seen = {title: document.title, images: document.images.length, all: visible(".claim")};
seen.by_text = enter("input", "LEMMA 3 σ_min", "input");
seen.families = visible(".family");
document.querySelector("#findings a").click();
seen.after_link = [visible(".claim"), document.querySelector("#claim-p_false").open];
seen.by_verdict = enter("select", "proved", "change");
document.querySelector(".counts .skipped").click();
seen.by_count = visible(".claim");
enter("select", "", "change");
seen.closed = visible("details.claim:not([open])");
dispatchEvent(new Event("beforeprint"));
seen.closed_in_print = visible("details.claim:not([open])");
document.body.style.width = "320px";
seen.overflow = document.body.scrollWidth - document.body.clientWidth;
seen.background = getComputedStyle(document.body).backgroundColor;
seen.requests = performance.getEntriesByType("resource").length;
document.documentElement.textContent = JSON.stringify(seen);
</script>)js";

Results sample() {
  Results results{.skipped = {{"p/heavy", "It needs more effort."}}};
  for (const std::string& text : awkward_texts()) results.claims.push_back(claim_saying(text));
  for (const char* number : {"3", "4"}) {
    results.claims.push_back({.id = fmt::format("p/{}", number),
                              .source = fmt::format("Lemma {}", number),
                              .basis = Basis::kPrinted,
                              .statement = "σ_min ≥ 3",
                              .verdict = Verdict::kProved,
                              .ok = true});
  }
  ClaimResult& wide = results.claims.emplace_back(claim_saying(std::string(300, 'w')));
  wide.id = "p/false";
  wide.fault.clear();
  wide.ok = true;
  return results;
}

TEST(Browser, TheReportCanBeFilteredAndPrintedOnADarkPhone) {
  const Workspace workspace;
  if (workspace.shell("command -v chromium").status != 0) GTEST_SKIP() << "It needs chromium.";
  const Results results = sample();
  workspace.write("index.html", to_html(results) + kReader);
  const std::string command = fmt::format(
      "timeout 120 chromium --headless {} --disable-gpu --disable-background-networking "
      "--no-first-run --disable-component-update --user-data-dir=profile --window-size=390,800 "
      "--blink-settings=preferredColorScheme=0 --dump-dom \"file://$PWD/index.html\"",
      geteuid() == 0 ? "--no-sandbox" : "");
  const ProgramRun run = workspace.shell(command);
  ASSERT_EQ(run.status, 0) << run.err;
  const std::string& dom = run.out;
  const std::size_t start = dom.find("{\"title\"");
  ASSERT_NE(start, std::string::npos) << "A script stopped with an error.";
  const std::size_t all = results.claims.size() + 1;
  const nlohmann::json expected{{"title", "Lemmata report"},
                                {"images", 0},
                                {"all", all},
                                {"by_text", 1},
                                {"families", 1},
                                {"after_link", {all, true}},
                                {"by_verdict", 2},
                                {"by_count", 1},
                                {"closed", 2},
                                {"closed_in_print", 0},
                                {"overflow", 0},
                                {"background", "rgb(20, 24, 31)"},
                                {"requests", 0}};
  EXPECT_EQ(nlohmann::json::parse(dom.substr(start, dom.rfind('}') + 1 - start)), expected);
}

}  // namespace
}  // namespace lemmata::test
