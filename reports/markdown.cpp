#include "lemmata/reports/markdown.hpp"

#include <regex>

#include <fmt/format.h>

#include "lemmata/reports/digest.hpp"
#include "lemmata/reports/kind.hpp"
#include "lemmata/reports/safe_text.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata {
namespace {

using Row = std::vector<std::string>;

// Four tables within these limits stay under the 65,536 characters of a comment on GitHub.
constexpr std::size_t kLongestCell = 600;
constexpr std::size_t kLongestTable = 12000;

/// GitHub and GitLab find their links in the rendered text, where an escape no longer shows. A
/// space of no width breaks each one up.
std::string unlinked(const std::string& text) {
  static const std::regex kStartOfALink(
      R"(@(?=[\w.-]))"                                     // @name, and an e-mail address
      R"(|(#|!|\bgh-)(?=\d))"                              // #12, !12, GH-12
      R"(|:(?=//|[\w+-]+:)|\bwww(?=\.))"                   // A URL, :emoji:
      R"(|\b(?=[\da-f]{7,40}\b)(?=[\de]*[a-df])[\da-f])",  // A commit, but not 1234567e8
      std::regex::icase);
  return std::regex_replace(text, kStartOfALink, "$&\u200B");
}

/// On one line, with nothing left that Markdown, HTML or a forge would act on.
std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : unlinked(printable(text.substr(0, 2 * kLongestCell)))) {
    const bool starts_character = (c & 0xc0) != 0x80;
    if (starts_character && result.size() >= kLongestCell) return result + "…";
    if (c == '\n' || c == '\r' || c == '\t') {
      result += ' ';
    } else if (c == '<' || c == '>' || c == '&') {
      result += c == '&' ? "&amp;" : (c == '<' ? "&lt;" : "&gt;");
    } else {
      if (std::string_view("\\`*_[]|~$").find(c) != std::string_view::npos) result += '\\';
      result += c;
    }
  }
  return result;
}

std::string line_of(const Row& row) {
  std::string line = "|";
  for (const std::string& cell : row) line += ' ' + escaped(cell) + " |";
  return line + '\n';
}

/// Nothing if there are no items.
template <class Item, class ToRow>
std::string table(std::string_view heading, const Row& header, const std::vector<Item>& items,
                  const ToRow& row_of) {
  if (items.empty()) return "";
  std::string text =
      fmt::format("\n### {}\n\n{}{}", heading, line_of(header), line_of(Row(header.size(), "---")));
  std::size_t shown = 0;
  while (shown < items.size() && text.size() < kLongestTable)
    text += line_of(row_of(items[shown++]));
  if (shown < items.size())
    text += fmt::format("\nThe report has {} more.\n", items.size() - shown);
  return text;
}

std::string claims_table(std::string_view heading, const std::vector<const ClaimResult*>& claims) {
  return table(
      heading, {"Claim", "Verdict", "What was found"}, claims, [](const ClaimResult* claim) {
        return Row{
            claim->title.empty() ? claim->id : fmt::format("{} ({})", claim->title, claim->id),
            verdict_text(*claim) +
                (claim->ok ? "" : fmt::format(", expected: {}", word(claim->expect))),
            outcome_text(*claim)};
      });
}

}  // namespace

std::string to_markdown(const Results& results) {
  std::string text = "## Lemmata";
  if (kind_of(results) == Kind::kClaims) {
    text += fmt::format(": {}\n\n{}\n", status_text(results), totals_summary(results));
  } else {
    text += fmt::format(": {}\n", results.scenario ? escaped(results.scenario->name) : "range");
  }
  text += table("Regressions", {"Claim", "Against the baseline"}, results.regressions,
                [](const Regression& regression) {
                  return Row{regression.id, regression.reason};
                });
  const Highlights highlights = highlights_of(results);
  text += claims_table("Not as expected", highlights.failures);
  text += claims_table("Findings", highlights.findings);
  text +=
      claims_table("Findings in readings and derivations of our own", highlights.other_findings);
  const int digits = kind_of(results) == Kind::kRange ? kAllDigits : 6;
  text += table("Figures", {"Figure", "Value"}, results.figures, [digits](const Figure& figure) {
    return Row{figure.name, figure_text(figure, digits)};
  });
  return text + fmt::format("\n{}\n", escaped(settings_summary(results)));
}

}  // namespace lemmata
