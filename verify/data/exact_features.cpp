#include "lemmata/data/exact_features.hpp"

#include "lemmata/inputs/file.hpp"
#include "lemmata/inputs/matrix_reader.hpp"
#include "lemmata/numeric/elimination.hpp"

namespace lemmata::data {
namespace {

constexpr Index kMostEntriesChecked = 20'000'000;
constexpr Index kMostExactProducts = 4'000'000;
constexpr Index kMostExactFeatures = 64;
constexpr std::size_t kRowsAtATime = 256;

/// A pipe can be read only once.
bool can_reread(const std::string& file) {
  return !is_standard_input(file) && std::filesystem::is_regular_file(file);
}

/// Eliminates in a semidefinite Gram matrix until a pivot is at most `tolerance` times its diagonal
/// entry. That feature is a combination of those before it; back substitution gives the weights.
template <class T>
std::optional<std::vector<T>> first_dependency(const Matrix<T>& gram, const T& tolerance) {
  const Index n = gram.rows();
  Matrix<T> factored = gram.transpose();
  const Index last = eliminate_symmetric(factored, n, [&](Index k) {
    return factored(k, k) > tolerance * gram(k, k) ? Pivot::kUse : Pivot::kStop;
  });
  if (last == n) return std::nullopt;
  std::vector<T> weights(n);
  weights[last] = 1;
  for (Index k = last; k > 0; --k) {
    for (Index i = 0; i < k; ++i) weights[i] -= factored(k, i) / factored(i, i) * weights[k];
  }
  return weights;
}

std::optional<Rational> small_fraction(double x) {
  constexpr int kMostDenominator = 1000;
  constexpr double kCloseness = 1e-7;
  for (int denominator = 1; denominator <= kMostDenominator; ++denominator) {
    const double numerator = std::round(x * denominator);
    if (abs(numerator / denominator - x) <= kCloseness * max(1.0, abs(x))) {
      return Rational(numerator) / denominator;
    }
  }
  return std::nullopt;
}

bool vanishes(const Dependency& weights, const std::string& file, const Context& context) {
  MatrixReader reader(file);
  std::vector<Rational> block(kRowsAtATime * weights.size());
  while (const std::size_t count = reader.read<Rational>(block)) {
    context.throw_if_out_of_time();
    for (std::size_t i = 0; i < count; ++i) {
      Rational sum = 0;
      for (std::size_t j = 0; j < weights.size(); ++j) {
        if (!weights[j].is_zero()) sum += weights[j] * block[i * weights.size() + j];
      }
      if (!sum.is_zero()) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Dependency> simple_dependency(const Moments& moments, const CriticOptions& options,
                                            const Context& context) {
  constexpr double kNegligiblePivot = 1e-11;
  const Index width = moments.gram.rows();
  Dependency weights(width);
  if (moments.zero_feature) {
    weights[*moments.zero_feature] = 1;
    return weights;
  }
  if (moments.samples * width > kMostEntriesChecked || !can_reread(options.features))
    return std::nullopt;
  const std::optional<std::vector<double>> guess = first_dependency(moments.gram, kNegligiblePivot);
  if (!guess) return std::nullopt;
  for (Index j = 0; j < width; ++j) {
    const std::optional<Rational> weight = small_fraction((*guess)[j]);
    if (!weight) return std::nullopt;
    weights[j] = *weight;
  }
  return vanishes(weights, options.features, context) ? std::optional(weights) : std::nullopt;
}

std::optional<Dependency> ExactMoments::dependency() const {
  return first_dependency(gram, Rational(0));
}

std::optional<ExactMoments> exact_moments(const Moments& moments, const CriticOptions& options,
                                          const Context& context) {
  const Index width = moments.gram.rows();
  if (width > kMostExactFeatures || moments.samples * width * width > kMostExactProducts ||
      !can_reread(options.features) || !can_reread(options.next)) {
    return std::nullopt;
  }
  ExactMoments sums{Matrix<Rational>(width, width), Matrix<Rational>(width, width)};
  MatrixReader features(options.features);
  MatrixReader successors(options.next, features.names());
  std::vector<Rational> now(width);
  std::vector<Rational> next(width);
  while (features.read<Rational>(now) > 0 && successors.read<Rational>(next) > 0) {
    context.throw_if_out_of_time();
    for (Index j = 0; j < width; ++j) {
      const Rational difference = now[j] - *options.gamma * next[j];
      for (Index i = 0; i < width; ++i) sums.td(i, j) += now[i] * difference;
      for (Index i = 0; i <= j; ++i) sums.gram(j, i) = sums.gram(i, j) += now[i] * now[j];
    }
  }
  return sums;
}

}  // namespace lemmata::data
