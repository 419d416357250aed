#include "lemmata/reports/curves.hpp"

#include <algorithm>
#include <iomanip>
#include <iterator>
#include <sstream>

#include <fmt/format.h>

#include "lemmata/reports/safe_text.hpp"

namespace lemmata {
namespace {

constexpr std::size_t kMostPlottedSteps = 400;

/// Names may come from stored results. A spreadsheet would run one that starts like a formula.
std::string csv_cell(const std::string& name) {
  const bool is_formula = name.find_first_of("=+-@\t\r") == 0;
  if (!is_formula && name.find_first_of(",;\"\t\r\n") == std::string::npos) return printable(name);
  std::ostringstream cell;
  cell << std::quoted((is_formula ? "'" : "") + printable(name), '"', '"');
  return cell.str();
}

Point across_seeds(const Curves& curves, const Curves::Quantity& quantity, std::size_t step) {
  Point point{curves.steps[step], 0, quantity.by_seed[0][step], quantity.by_seed[0][step]};
  for (const std::vector<double>& values : quantity.by_seed) {
    point.y += values[step] / static_cast<double>(quantity.by_seed.size());
    point.low = std::min(point.low, values[step]);
    point.high = std::max(point.high, values[step]);
  }
  return point;
}

}  // namespace

std::string to_csv(const Curves& curves) {
  std::string text = "seed," + csv_cell(curves.step_name);
  for (const Curves::Quantity& quantity : curves.quantities) text += ',' + csv_cell(quantity.name);
  text += '\n';
  const auto out = std::back_inserter(text);
  const std::size_t seeds = curves.quantities.empty() ? 0 : curves.quantities[0].by_seed.size();
  for (std::size_t seed = 0; seed < seeds; ++seed) {
    for (std::size_t step = 0; step < curves.steps.size(); ++step) {
      fmt::format_to(out, "{},{}", seed + 1, curves.steps[step]);
      for (const Curves::Quantity& quantity : curves.quantities) {
        fmt::format_to(out, ",{}", quantity.by_seed[seed][step]);
      }
      text += '\n';
    }
  }
  return text;
}

std::vector<Plot> to_plots(const Curves& curves) {
  const std::size_t shown = std::min(curves.steps.size(), kMostPlottedSteps);
  std::vector<Plot> plots;
  for (const Curves::Quantity& quantity : curves.quantities) {
    Series mean{"mean and range over the seeds",
                shown > 1 ? Series::Style::kCurve : Series::Style::kMeasured};
    for (std::size_t i = 0; i < shown; ++i) {
      const std::size_t step = i * (curves.steps.size() - 1) / std::max<std::size_t>(shown - 1, 1);
      mean.points.push_back(across_seeds(curves, quantity, step));
    }
    plots.push_back(
        {quantity.name, {curves.step_name}, {quantity.name, quantity.logarithmic}, {mean}});
  }
  return plots;
}

}  // namespace lemmata
