#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace lemmata {

inline constexpr int kMostBins = 16;

/// A positive curve y(t), averaged in up to kMostBins equal parts of the range of t.
struct BinMeans {
  std::vector<std::size_t> edges;  ///< The first point of each bin, and then the number of points.
  std::vector<double> t;
  std::vector<double> log_y;
  std::vector<double> shares;  ///< Of each point in the mean of its bin.
};

/// The mean is arithmetic, since a mean of logarithms misses rare large values. Each y is first
/// moved to its bin's mean t along the slope between the neighbouring bins, so that a power law
/// stays a line however it was logged. Needs two points or more, with t strictly rising.
BinMeans bin_means(std::span<const double> t, std::vector<double> y);

}  // namespace lemmata
