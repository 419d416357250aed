#include "lemmata/reports/page/svg.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lemmata/reports/page/scale.hpp"

namespace lemmata {
namespace {

using Style = Series::Style;

constexpr double kWidth = 440;
constexpr double kHeight = 280;
constexpr double kLeft = 68;
constexpr double kRight = kWidth - 14;
constexpr double kTop = 8;
constexpr double kBottom = kHeight - 42;
constexpr std::size_t kColours = 6;

struct Frame {
  Scale x;
  Scale y;

  [[nodiscard]] std::string at(double x_value, double y_value) const {
    return fmt::format("{:.1f},{:.1f}", x.pixel(x_value), y.pixel(y_value));
  }
};

Frame frame_of(const Plot& plot) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Series& series : plot.series) {
    for (const Point& point : series.points) {
      xs.push_back(point.x);
      ys.insert(ys.end(), {point.y, point.low, point.high});
    }
  }
  return {Scale(xs, plot.x.logarithmic, kLeft, kRight),
          Scale(ys, plot.y.logarithmic, kBottom, kTop)};
}

/// SVG has no elements for sub- and superscripts. In escaped text every '<' starts one or ends it.
std::string label_svg(const std::string& html) {
  std::string svg;
  for (std::size_t at = 0; at < html.size(); ++at) {
    if (html[at] != '<') {
      svg += html[at];
      continue;
    }
    svg += html[at + 1] == '/' ? "</tspan>"
                               : fmt::format(R"(<tspan class="{}">)", html.substr(at + 1, 3));
    at = html.find('>', at);
  }
  return svg;
}

std::string draw_axes(const Plot& plot, const Frame& frame, Markup markup) {
  std::string svg;
  for (const Scale::Tick& tick : frame.x.ticks()) {
    svg += fmt::format(
        R"(<path class="grid" d="M{0:.1f},{1}V{2}"/><text x="{0:.1f}" y="{3}">{4}</text>)",
        frame.x.pixel(tick.value), kTop, kBottom, kBottom + 16, tick.label);
  }
  for (const Scale::Tick& tick : frame.y.ticks()) {
    svg += fmt::format(
        R"(<path class="grid" d="M{1},{0:.1f}H{2}"/><text class="end" x="{3}" y="{0:.1f}" dy="4">{4}</text>)",
        frame.y.pixel(tick.value), kLeft, kRight, kLeft - 5, tick.label);
  }
  svg += fmt::format(R"(<path class="axis" d="M{},{}V{}H{}"/>)", kLeft, kTop, kBottom, kRight);
  svg += fmt::format(R"(<text x="{}" y="{}">{}</text>)", (kLeft + kRight) / 2, kHeight - 6,
                     label_svg(markup(plot.x.label)));
  svg += fmt::format(R"svg(<text transform="translate(12,{}) rotate(-90)">{}</text>)svg",
                     (kTop + kBottom) / 2, label_svg(markup(plot.y.label)));
  return svg;
}

std::string draw_line(const std::vector<Point>& points, Style style, const Frame& frame) {
  std::string line;
  std::string upper;
  std::string lower;
  for (const Point& point : points) line += frame.at(point.x, point.y) + ' ';
  for (const Point& point : points) upper += frame.at(point.x, point.high) + ' ';
  std::for_each(points.rbegin(), points.rend(),
                [&](const Point& point) { lower += frame.at(point.x, point.low) + ' '; });
  std::string svg;
  if (upper != line) svg = fmt::format(R"(<polygon class="band" points="{}{}"/>)", upper, lower);
  return svg + fmt::format(R"(<polyline class="{}" points="{}"/>)",
                           style == Style::kPredicted ? "line dashed" : "line", line);
}

std::string draw_marks(const std::vector<Point>& points, Style style, const Frame& frame) {
  std::string marks;
  std::string bars;
  for (const Point& point : points) {
    marks += fmt::format("M{}{}", frame.at(point.x, point.y),
                         style == Style::kUnresolved ? "m-4,-3h8l-4,7z" : "h.01");
    if (point.low < point.high) {
      bars += fmt::format("M{}V{:.1f}", frame.at(point.x, point.low), frame.y.pixel(point.high));
    }
  }
  return fmt::format(R"(<path class="line" d="{}"/><path class="{}" d="{}"/>)", bars,
                     style == Style::kUnresolved ? "line" : "dots", marks);
}

std::string_view legend_mark(Style style) {
  if (style == Style::kMeasured) return "●";
  if (style == Style::kUnresolved) return "▽";
  return style == Style::kCurve ? "━" : "╍";
}

}  // namespace

std::string to_figure(const Plot& plot, Markup markup) {
  const Frame frame = frame_of(plot);
  std::string svg = draw_axes(plot, frame, markup);
  std::string legend;
  std::size_t drawn = 0;
  for (const Series& series : plot.series) {
    std::vector<Point> points = series.points;
    std::erase_if(points,
                  [&](const Point& p) { return !frame.x.shows(p.x) || !frame.y.shows(p.y); });
    if (points.empty()) continue;
    const bool is_line = series.style == Style::kCurve || series.style == Style::kPredicted;
    const std::size_t colour = drawn++ % kColours;
    svg += fmt::format(R"(<g class="c{}">{}</g>)", colour,
                       (is_line ? draw_line : draw_marks)(points, series.style, frame));
    legend += fmt::format(R"(<li><span class="c{}">{}</span> {}</li>)", colour,
                          legend_mark(series.style), markup(series.label));
  }
  return fmt::format(
      R"(<figure><figcaption>{5}</figcaption><svg viewBox="0 0 {1} {2}" role="img" aria-label="{0}">)"
      R"({3}</svg><ul class="legend">{4}</ul></figure>)",
      escape_html(plot.title), kWidth, kHeight, svg, legend, markup(plot.title));
}

}  // namespace lemmata
