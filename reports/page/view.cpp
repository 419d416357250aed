#include "lemmata/reports/page/view.hpp"

#include <fmt/format.h>

#include "lemmata/reports/page/math.hpp"
#include "lemmata/reports/page/svg.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::page {
namespace {

std::string gate_note(const Gate& gate) {
  std::vector<std::string> widths;
  if (gate.absolute > 0 || gate.relative == 0)
    widths.push_back(fmt::format("{:.2g}", gate.absolute));
  if (gate.relative > 0) widths.push_back(fmt::format("{:.4g}%", 100 * gate.relative));
  return fmt::format(" <small>gate ±{}</small>", fmt::join(widths, " ±"));
}

}  // namespace

std::string class_of(std::string verdict) {
  std::ranges::replace(verdict, ' ', '-');
  return verdict;
}

bool is_typed(const ClaimResult& claim) {
  return !claim.basis || claim.command.find(" audit ") != std::string::npos;
}

std::string title_html(const ClaimResult& claim) {
  return claim.title.empty() ? escape_html(claim.id) : prose(claim, claim.title);
}

std::string figures_html(const std::vector<Figure>& figures, const std::vector<Gate>& gates,
                         bool certified) {
  std::string html;
  for (const Figure& figure : figures) {
    const bool is_end =
        certified && (figure.name.ends_with("_low") || figure.name.ends_with("_high"));
    const auto gate = std::ranges::find(gates, figure.name, &Gate::figure);
    html += fmt::format("<div><dt>{}</dt><dd>{}{}</dd></div>", escape_html(figure.name),
                        escape_html(figure_text(figure, is_end ? kAllDigits : 6)),
                        gate == gates.end() ? "" : gate_note(*gate));
  }
  return html.empty() ? "" : fmt::format(R"(<dl class="figures">{}</dl>)", html);
}

std::string plots_html(const std::vector<Plot>& plots, Markup markup) {
  std::string html;
  for (const Plot& plot : plots) html += to_figure(plot, markup);
  return html.empty() ? "" : fmt::format(R"(<div class="plots">{}</div>)", html);
}

}  // namespace lemmata::page
