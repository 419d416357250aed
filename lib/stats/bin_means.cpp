#include "lemmata/stats/bin_means.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lemmata {
namespace {

/// The points of a bin are pooled in slices, so narrow that the slope across one is negligible.
/// That spares a logarithm and an exponential for each point.
constexpr int kSlicesInABin = 512;

struct Slice {
  std::size_t first;
  std::size_t end;
  double weight;  ///< Its part of the bin's points.
  double t;
  double log_y;
};

/// Divides the points from `first` to `end` by the nearest t[first] + k·width.
std::vector<std::size_t> edges_by_width(std::span<const double> t, std::size_t first,
                                        std::size_t end, double width) {
  const auto part_of = [&](double at) { return std::lround((at - t[first]) / width); };
  std::vector<std::size_t> edges{first};
  while (edges.back() < end) {
    const auto rest = t.first(end).subspan(edges.back());
    edges.push_back(edges.back() +
                    (std::ranges::upper_bound(rest, part_of(rest[0]), {}, part_of) - rest.begin()));
  }
  return edges;
}

/// Leaves in y each point's share of its slice.
std::vector<Slice> pool_slices(std::span<const double> t, std::span<double> y,
                               std::span<const std::size_t> edges) {
  std::vector<Slice> slices;
  for (std::size_t k = 0; k + 1 < edges.size(); ++k) {
    const auto times = t.first(edges[k + 1]).subspan(edges[k]);
    const auto values = y.first(edges[k + 1]).subspan(edges[k]);
    const auto count = static_cast<double>(values.size());
    const double peak = std::ranges::max(values);  // So that no sum overflows.
    double sum = 0;
    for (double& value : values) sum += value /= peak;
    for (double& value : values) value /= sum;
    slices.push_back(
        {edges[k], edges[k + 1], count / static_cast<double>(edges.back() - edges.front()),
         std::reduce(times.begin(), times.end()) / count, std::log(peak) + std::log(sum / count)});
  }
  return slices;
}

double log_term(const Slice& slice, double centre, double slope) {
  return std::log(slice.weight) + slice.log_y - slope * (slice.t - centre);
}

double log_mean(std::span<const Slice> slices, double centre, double slope) {
  double peak = -HUGE_VAL;
  for (const Slice& slice : slices) peak = std::max(peak, log_term(slice, centre, slope));
  double sum = 0;
  for (const Slice& slice : slices) sum += std::exp(log_term(slice, centre, slope) - peak);
  return peak + std::log(sum);
}

std::vector<double> slopes_between_neighbours(const BinMeans& bins) {
  std::vector<double> slopes;
  for (std::size_t bin = 0; bin < bins.t.size(); ++bin) {
    const std::size_t left = std::max<std::size_t>(bin, 1) - 1;
    const std::size_t right = std::min(bin + 1, bins.t.size() - 1);
    slopes.push_back((bins.log_y[right] - bins.log_y[left]) / (bins.t[right] - bins.t[left]));
  }
  return slopes;
}

}  // namespace

BinMeans bin_means(std::span<const double> t, std::vector<double> y) {
  const double width = (t.back() - t.front()) / (kMostBins - 1);
  BinMeans bins{.edges = edges_by_width(t, 0, t.size(), width)};
  std::vector<std::vector<Slice>> slices;
  for (std::size_t bin = 0; bin + 1 < bins.edges.size(); ++bin) {
    slices.push_back(pool_slices(
        t, y, edges_by_width(t, bins.edges[bin], bins.edges[bin + 1], width / kSlicesInABin)));
    bins.t.push_back(0);
    bins.log_y.push_back(0);
    for (const Slice& slice : slices.back()) {
      bins.t.back() += slice.weight * slice.t;
      bins.log_y.back() += slice.weight * slice.log_y;
    }
  }

  // The means of logarithms give the first slopes, which are already exact for a power law.
  constexpr int kRefinements = 2;
  std::vector<double> slopes;
  for (int round = 0; round < kRefinements; ++round) {
    slopes = slopes_between_neighbours(bins);
    for (std::size_t bin = 0; bin < slices.size(); ++bin)
      bins.log_y[bin] = log_mean(slices[bin], bins.t[bin], slopes[bin]);
  }
  for (std::size_t bin = 0; bin < slices.size(); ++bin) {
    for (const Slice& slice : slices[bin]) {
      const double share = std::exp(log_term(slice, bins.t[bin], slopes[bin]) - bins.log_y[bin]);
      for (std::size_t j = slice.first; j < slice.end; ++j) y[j] *= share;
    }
  }
  bins.shares = std::move(y);
  return bins;
}

}  // namespace lemmata
