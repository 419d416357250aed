#include "lemmata/reports/page/html.hpp"

#include <map>
#include <unordered_map>

#include <fmt/format.h>

#include "lemmata/reports/digest.hpp"
#include "lemmata/reports/kind.hpp"
#include "lemmata/reports/page/claim.hpp"
#include "lemmata/reports/page/math.hpp"
#include "lemmata/reports/page/view.hpp"
#include "lemmata/reports/safe_text.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata {
namespace page {
namespace {

constexpr const char* kTemplate =
#include "page/report.html.inc"
    ;
constexpr const char* kStyle =
#include "page/style.css.inc"
    ;
constexpr const char* kScript =
#include "page/filter.js.inc"
    ;

/// So many are shown at once, of a list at the top or of the claims; the rest open on a click.
constexpr std::size_t kMostUnfolded = 10;

/// A link to a claim stays good when others come and go.
using Anchors = std::unordered_map<std::string_view, std::string>;

Anchors anchors_of(const Results& results) {
  Anchors anchors;
  FileNames names;
  for (const ClaimResult& claim : results.claims)
    anchors[claim.id] = "claim-" + names.take(claim.id);
  return anchors;
}

template <class Item, class ToHtml>
Data list_html(const std::vector<Item>& items, const ToHtml& item_html) {
  if (items.empty()) return {false};
  std::string html = R"(<ul class="findings">)";
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i == kMostUnfolded) {
      html += fmt::format(
          R"(</ul><details class="rest"><summary>{} more</summary><ul class="findings">)",
          items.size() - i);
    }
    html += item_html(items[i]);
  }
  return html + (items.size() > kMostUnfolded ? "</ul></details>" : "</ul>");
}

std::string finding_html(const ClaimResult& claim, const Anchors& anchors) {
  // A paper's statement is known by its number, and a user's by its name.
  const bool by_source = claim.basis && !claim.source.empty();
  const bool is_ours = claim.basis && claim.basis != Basis::kPrinted;
  return fmt::format(
      R"(<li><span class="verdict {}">{}</span><span><a href="#{}">{}</a>{}{} <span class="sentence">{}</span></span></li>)",
      class_of(verdict_text(claim)), verdict_text(claim), anchors.at(claim.id),
      by_source ? escape_html(claim.source) : title_html(claim),
      is_ours ? fmt::format(" <small>{}</small>", word(*claim.basis)) : "",
      claim.ok ? "" : R"( <strong class="failed">not as expected</strong>)",
      prose(claim, outcome_text(claim)));
}

std::string regression_html(const Regression& regression, const Anchors& anchors) {
  const auto anchor = anchors.find(regression.id);
  return fmt::format(
      R"(<li><span class="verdict refuted">regressed</span><span><a{}>{}</a> <span class="sentence">{}</span></span></li>)",
      anchor == anchors.end() ? "" : fmt::format(R"( href="#{}")", anchor->second),
      escape_html(regression.id), escape_html(regression.reason));
}

/// The rows of one paper's claims, or of those without a paper whose ids have one first part.
struct Family {
  Paper heading;
  bool is_paper;
  std::string rows_html;
};

std::vector<Family> families_of(const Results& results, const Anchors& anchors) {
  std::vector<Family> families;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  const auto rows = [&](std::string_view id, const std::optional<Paper>& paper) -> std::string& {
    const std::string family(family_of(id));
    const Paper heading = paper.value_or(Paper{family.empty() ? "Claims" : family});
    const auto [place, is_new] =
        places.emplace(std::pair(heading.name, heading.citation), families.size());
    if (is_new) families.push_back({heading, paper.has_value()});
    return families[place->second].rows_html;
  };
  RegressionsById regressions = regressions_by_id(results);
  std::size_t opened = 0;
  // A skipped claim names no paper, and goes with the first whose id starts as its own does.
  std::unordered_map<std::string_view, std::optional<Paper>> first_papers;
  for (const ClaimResult& claim : results.claims) {
    first_papers.emplace(family_of(claim.id), claim.paper);
    const std::vector<std::string>& reasons = regressions[claim.id];
    const bool deserves_it =
        results.claims.size() <= kMostUnfolded || !claim.ok || !reasons.empty();
    rows(claim.id, claim.paper) +=
        claim_html(claim, anchors.at(claim.id), reasons, deserves_it && opened++ < kMostUnfolded);
  }
  for (const SkippedClaim& claim : results.skipped) {
    rows(claim.id, first_papers[family_of(claim.id)]) += fmt::format(
        R"(<div class="claim" data-verdict="skipped"{}><span class="verdict skipped">skipped</span>)"
        R"(<span class="name"><code>{}</code> <small>{}</small></span></div>)",
        regressions[claim.id].empty() ? "" : " data-failing", escape_html(claim.id),
        escape_html(claim.reason));
  }
  return families;
}

Object audit_view(const Results& results, const Anchors& anchors) {
  const Highlights highlights = highlights_of(results);
  const auto finding = [&anchors](const ClaimResult* claim) {
    return finding_html(*claim, anchors);
  };
  const auto count = [](const VerdictCount& c) {
    return Object{
        {"class", class_of(c.verdict)}, {"verdict", c.verdict}, {"count", std::to_string(c.count)}};
  };
  const auto has_basis = [](const ClaimResult& claim) {
    return claim.basis && (claim.paper || claim.basis != Basis::kDerived);
  };
  const auto has_tiers = [](const ClaimResult& claim) { return claim.tier_gap.has_value(); };
  std::vector<std::string> papers;
  std::string families_html;
  for (const Family& family : families_of(results, anchors)) {
    if (family.is_paper) papers.push_back(family.heading.name);
    families_html += fmt::format(
        R"(<section class="family"><h2>{}</h2><p class="quiet">{}</p>{}</section>)",
        escape_html(family.heading.name), escape_html(family.heading.citation), family.rows_html);
  }
  return {{"papers", optional_text(fmt::to_string(fmt::join(papers, " and ")))},
          {"has_bases", std::ranges::any_of(results.claims, has_basis)},
          {"has_tiers", std::ranges::any_of(results.claims, has_tiers)},
          {"status", std::string(status_text(results))},
          {"passed", exit_status(results) == ExitStatus::kPassed},
          {"printed",
           highlights.printed > 0 ? Data(counted(highlights.printed, "statement")) : Data(false)},
          {"findings_html", list_html(highlights.findings, finding)},
          {"other_findings_html", list_html(highlights.other_findings, finding)},
          {"failures_html", list_html(highlights.failures, finding)},
          {"totals", totals_summary(results)},
          {"counts", section(verdict_counts(results), count)},
          {"families_html", families_html}};
}

Object scenario_view(const ScenarioRecord& scenario) {
  std::vector<Plot> plots = to_plots(scenario.curves);
  plots.insert(plots.end(), scenario.plots.begin(), scenario.plots.end());
  std::vector<Figure> settings;
  settings.reserve(scenario.settings.size());
  for (const auto& [key, value] : scenario.settings) settings.push_back({key, value});
  return {{"name", scenario.name},
          {"tier", scenario.tier},
          {"plots_html", plots_html(plots, math_to_html)},
          {"settings_html", figures_html(settings, {}, false)}};
}

}  // namespace
}  // namespace page

std::string to_html(const Results& results) {
  using page::Data;
  const Kind kind = kind_of(results);
  const page::Anchors anchors = page::anchors_of(results);
  const auto regression = [&anchors](const Regression& r) {
    return page::regression_html(r, anchors);
  };
  return printable(
      page::Template(page::kTemplate)
          .render(page::Object{
              {"style_html", page::kStyle},
              {"script_html", page::kScript},
              {"settings", settings_summary(results)},
              {"regressions_html", page::list_html(results.regressions, regression)},
              {"audit",
               kind == Kind::kClaims ? Data(page::audit_view(results, anchors)) : Data(false)},
              {"range", kind == Kind::kRange},
              {"scenario",
               results.scenario ? Data(page::scenario_view(*results.scenario)) : Data(false)},
              {"figures_html", page::figures_html(results.figures, {}, kind == Kind::kRange)}}));
}

}  // namespace lemmata
