#include "lemmata/stats/mean_curve.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace lemmata {
namespace {

constexpr int kBins = 16;

/// The t of a run of median length, over the range that most runs share.
std::vector<double> shared_grid(std::span<const RunCurve> runs) {
  std::vector<double> starts;
  std::vector<double> ends;
  for (const RunCurve& run : runs) {
    starts.push_back(run.front().t);
    ends.push_back(run.back().t);
  }
  std::ranges::sort(starts);
  std::ranges::sort(ends, std::greater());
  const double first = starts[runs.size() / 2];
  const double last = ends[runs.size() / 2];
  // Two majorities have a run in common.
  std::vector<const RunCurve*> spanning;
  for (const RunCurve& run : runs) {
    if (run.front().t <= first && last <= run.back().t) spanning.push_back(&run);
  }
  std::ranges::stable_sort(spanning, {}, [](const RunCurve* run) { return run->size(); });
  std::vector<double> grid;
  grid.reserve(spanning[spanning.size() / 2]->size());
  for (const RunPoint& point : *spanning[spanning.size() / 2]) {
    if (first <= point.t && point.t <= last) grid.push_back(point.t);
  }
  return grid;
}

/// Exact for a power law.
double interpolate(const RunPoint& a, const RunPoint& b, double t) {
  const double share = (t - a.t) / (b.t - a.t);
  if (a.y <= 0 || b.y <= 0) return std::lerp(a.y, b.y, share);
  return std::exp(std::lerp(std::log(a.y), std::log(b.y), share));
}

/// A run's terms of the mean at grid[first], grid[first + 1] and so on, as far as it reaches.
class Terms {
 public:
  Terms(const RunCurve& run, std::span<const double> grid, double weight)
      : first_(std::ranges::lower_bound(grid, run.front().t) - grid.begin()),
        weight_(weight),
        points_(run) {
    // Most runs are logged on the grid itself, and need no copy.
    if (std::ranges::equal(run, grid, {}, &RunPoint::t)) return;
    interpolated_.reserve(std::min(run.size(), grid.size()));
    auto next = run.begin();
    for (std::size_t j = first_; j < grid.size() && grid[j] <= run.back().t; ++j) {
      while (next->t < grid[j]) ++next;
      interpolated_.push_back(
          {grid[j], next->t == grid[j] ? next->y : interpolate(next[-1], *next, grid[j])});
    }
    points_ = interpolated_;
  }
  Terms(const Terms&) = delete;
  Terms& operator=(const Terms&) = delete;

  [[nodiscard]] std::size_t first() const { return first_; }
  [[nodiscard]] std::size_t end() const { return first_ + points_.size(); }
  [[nodiscard]] double at(std::size_t j) const { return weight_ * points_[j - first_].y; }
  [[nodiscard]] bool spans(std::size_t step) const { return first_ <= step && step + 1 < end(); }

 private:
  std::size_t first_;
  double weight_;
  RunCurve interpolated_;
  std::span<const RunPoint> points_;
};

/// The sums at the two ends of a step of the grid, over the runs that span it.
struct Step {
  double before = 0;
  double after = 0;
};

double resolution_of(std::span<const Step> steps) {
  constexpr int kJumps = 3;
  if (steps.back().after != steps.back().before) return 0;
  double sum = 0;
  int count = 0;
  for (auto step = steps.rbegin(); step != steps.rend() && count < kJumps; ++step) {
    if (step->after == step->before) continue;
    sum += std::abs(std::log(step->after) - std::log(step->before));
    ++count;
  }
  return sum / std::max(count, 1);
}

/// The index at which each bin that has a point starts, and then the size of the grid.
std::vector<std::size_t> bin_edges(std::span<const double> grid, std::size_t start) {
  const double scale = (kBins - 1) / (grid.back() - grid[start]);
  const auto bin_of = [&](double t) { return std::lround((t - grid[start]) * scale); };
  std::vector<std::size_t> edges{start};
  while (edges.back() < grid.size()) {
    const auto first = grid.begin() + static_cast<std::ptrdiff_t>(edges.back());
    edges.push_back(std::ranges::upper_bound(first, grid.end(), bin_of(*first), {}, bin_of) -
                    grid.begin());
  }
  return edges;
}

/// The means in each bin of the sequence that ends at `value` and gains rise(j) from j to j + 1.
template <class Rise>
std::vector<double> binned(std::span<const std::size_t> edges, double value, const Rise& rise) {
  std::vector<double> means(edges.size() - 1);
  for (std::size_t bin = means.size(); bin-- > 0;) {
    for (std::size_t j = edges[bin + 1]; j-- > edges[bin];) {
      if (j + 1 < edges.back()) value -= rise(j);
      means[bin] += value;
    }
    means[bin] /= static_cast<double>(edges[bin + 1] - edges[bin]);
  }
  return means;
}

void apply_bessel_correction(std::vector<std::vector<double>>& influences) {
  const auto count = static_cast<double>(influences.size());
  const double bessel = count > 1 ? std::sqrt(count / (count - 1)) : 0;
  for (std::vector<double>& run : influences) {
    for (double& influence : run) influence *= bessel;
  }
}

}  // namespace

bool MeanCurve::shows_a_slope() const {
  return t.size() >= kLeastPointsOfASlope && last - first > std::log(4) - 1e-9;
}

double MeanCurve::standard_error(std::span<const double> weights) const {
  double variance = 0;
  for (const std::vector<double>& run : influences)
    variance += std::pow(std::inner_product(weights.begin(), weights.end(), run.begin(), 0.0), 2);
  return std::sqrt(variance);
}

MeanCurve mean_curve(std::span<const RunCurve> runs) {
  MeanCurve curve;
  const std::vector<double> grid = runs.empty() ? std::vector<double>() : shared_grid(runs);
  if (grid.size() < 2) return curve;
  const double weight = 1 / static_cast<double>(runs.size());  // So that no sum overflows.
  std::vector<Step> steps(grid.size() - 1);
  double finishers = 0;
  for (const RunCurve& run : runs) {
    const Terms terms(run, grid, weight);
    for (std::size_t j = terms.first(); terms.spans(j); ++j) {
      steps[j].before += terms.at(j);
      steps[j].after += terms.at(j + 1);
    }
    if (terms.spans(steps.size() - 1)) ++finishers;
  }

  std::size_t start = steps.size();
  while (start > 0 && steps[start - 1].before > 0 && steps[start - 1].after > 0) --start;
  if (start > 0) curve.not_positive_at = grid[steps[start - 1].after > 0 ? start - 1 : start];
  if (start == steps.size()) return curve;
  curve.first = grid[start];
  curve.last = grid.back();
  curve.resolution = resolution_of(std::span(steps).subspan(start));

  const std::vector<std::size_t> edges = bin_edges(grid, start);
  const double total = steps.back().after;
  curve.t = binned(edges, grid.back(), [&](std::size_t j) { return grid[j + 1] - grid[j]; });
  curve.log_y = binned(edges, std::log(total / (weight * finishers)), [&](std::size_t j) {
    const double ratio = steps[j].after / steps[j].before;
    return std::isnormal(ratio) ? std::log(ratio)
                                : std::log(steps[j].after) - std::log(steps[j].before);
  });
  if (runs.size() == 1) {
    curve.influences.emplace_back(curve.t.size());
    return curve;
  }
  for (const RunCurve& run : runs) {
    const Terms terms(run, grid, weight);
    if (!terms.spans(std::max(start, terms.first()))) continue;
    const double at_end =
        terms.end() == grid.size() ? terms.at(grid.size() - 1) / total - 1 / finishers : 0;
    curve.influences.push_back(binned(edges, at_end, [&](std::size_t j) {
      return terms.spans(j) ? terms.at(j + 1) / steps[j].after - terms.at(j) / steps[j].before : 0;
    }));
  }
  apply_bessel_correction(curve.influences);
  return curve;
}

}  // namespace lemmata
