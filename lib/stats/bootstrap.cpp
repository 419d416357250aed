#include "lemmata/stats/bootstrap.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace lemmata {
namespace {

constexpr int kResamples = 4000;

std::size_t kept_of(std::size_t runs) { return runs - 2 * (runs / 4); }

}  // namespace

double interquartile_mean(std::span<const double> runs) {
  std::vector<double> sorted(runs.begin(), runs.end());
  std::ranges::sort(sorted);
  const auto middle = std::span(sorted).subspan(runs.size() / 4, kept_of(runs.size()));
  return std::accumulate(middle.begin(), middle.end(), 0.0) / static_cast<double>(middle.size());
}

Bootstrap bootstrap_iqm(std::span<const double> runs, Stream stream) {
  return bootstrap_iqm_difference(runs, std::vector<double>(runs.size()), stream);
}

Bootstrap bootstrap_iqm_difference(std::span<const double> a, std::span<const double> b,
                                   Stream stream) {
  std::vector<double> from_a(a.size());
  std::vector<double> from_b(a.size());
  std::vector<double> values(kResamples);
  for (double& value : values) {
    for (std::size_t i = 0; i < a.size(); ++i) {
      const int run = stream.below(static_cast<int>(a.size()));
      from_a[i] = a[run];
      from_b[i] = b[run];
    }
    value = interquartile_mean(from_a) - interquartile_mean(from_b);
  }
  std::ranges::sort(values);
  constexpr int kTail = kResamples / 40;
  return {{interquartile_mean(a) - interquartile_mean(b), values[kTail],
           values[kResamples - 1 - kTail]},
          sample_mean(values).standard_error * std::sqrt(kResamples),
          static_cast<double>(kept_of(a.size()) - 1)};
}

}  // namespace lemmata
