#include "lemmata/stats/mean_curve.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "lemmata/stats/bin_means.hpp"

namespace lemmata {
namespace {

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

/// The mean at each end of the steps, given the last.
std::vector<double> chained(std::span<const Step> steps, double last) {
  std::vector<double> means(steps.size() + 1, last);
  for (std::size_t j = steps.size(); j-- > 0;)
    means[j] = steps[j].before * (means[j + 1] / steps[j].after);
  return means;
}

/// The means in each bin of the sequence that ends at `value` and gains rise(j) from j to j + 1.
template <class Rise>
std::vector<double> binned(const BinMeans& bins, double value, const Rise& rise) {
  std::vector<double> means(bins.t.size());
  for (std::size_t bin = means.size(); bin-- > 0;) {
    for (std::size_t j = bins.edges[bin + 1]; j-- > bins.edges[bin];) {
      if (j + 1 < bins.edges.back()) value -= rise(j);
      means[bin] += bins.shares[j] * value;
    }
  }
  return means;
}

/// If a run stands still across a whole bin in the last third, the root mean square of the last few
/// changes of its logarithm from bin to bin. Otherwise 0. The bins start at grid[start].
double jump_size(const Terms& terms, const BinMeans& bins, std::size_t start) {
  constexpr int kJumps = 3;
  bool stalls = false;
  double squares = 0;
  int count = 0;
  for (std::size_t bin = bins.t.size() - 1; bin > 0; --bin) {
    const std::size_t from = start + bins.edges[bin] - 1;
    if (from < terms.first() || terms.at(from) <= 0) break;
    const double before = terms.at(from);
    const double after = terms.at(start + bins.edges[bin + 1] - 1);
    if (after == before) {
      stalls |= 3 * (bin + 1) > 2 * bins.t.size();
    } else if (count < kJumps && after > 0) {
      squares += std::pow(std::log(after) - std::log(before), 2);
      ++count;
    }
  }
  return stalls ? std::sqrt(squares / std::max(count, 1)) : 0;
}

/// One long log of a small whole number that never moves may be a count that stalled before the log
/// began. A short table is taken to be of separate experiments.
bool may_have_stalled_unseen(const RunCurve& run) {
  constexpr double kSmallCount = 100;
  const double y = run.front().y;
  return run.size() > kMostBins && y < kSmallCount && y == std::round(y) &&
         std::ranges::all_of(run, [y](const RunPoint& point) { return point.y == y; });
}

/// It needs no sums, which would take as much memory as the run.
MeanCurve curve_of_one_run(const RunCurve& run, std::span<const double> grid) {
  MeanCurve curve;
  std::size_t start = run.size();
  while (start > 0 && run[start - 1].y > 0) --start;
  if (start > 0) curve.not_positive_at = grid[start - 1];
  if (start + 1 >= run.size()) return curve;
  curve.first = grid[start];
  curve.last = grid.back();
  std::vector<double> y(run.size() - start);
  std::ranges::transform(std::span(run).subspan(start), y.begin(), &RunPoint::y);
  const BinMeans bins = bin_means(grid.subspan(start), std::move(y));
  curve.t = bins.t;
  curve.log_y = bins.log_y;
  curve.influences.emplace_back(curve.t.size());
  curve.resolution = may_have_stalled_unseen(run) ? 1 : jump_size(Terms(run, grid, 1), bins, start);
  return curve;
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
  if (runs.size() == 1) return curve_of_one_run(runs[0], grid);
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

  const double total = steps.back().after;
  const BinMeans bins =
      bin_means(std::span(grid).subspan(start),
                chained(std::span(steps).subspan(start), total / (weight * finishers)));
  curve.t = bins.t;
  curve.log_y = bins.log_y;
  for (const RunCurve& run : runs) {
    const Terms terms(run, grid, weight);
    if (!terms.spans(std::max(start, terms.first()))) continue;
    double at_end = 0;
    if (terms.end() == grid.size()) {
      const double share = terms.at(grid.size() - 1) / total;
      at_end = share - 1 / finishers;
      curve.resolution = std::hypot(curve.resolution, share * jump_size(terms, bins, start));
    }
    curve.influences.push_back(binned(bins, at_end, [&](std::size_t step) {
      const std::size_t j = start + step;
      return terms.spans(j) ? terms.at(j + 1) / steps[j].after - terms.at(j) / steps[j].before : 0;
    }));
  }
  apply_bessel_correction(curve.influences);
  return curve;
}

}  // namespace lemmata
