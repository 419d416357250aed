#include "lemmata/data/conditioning.hpp"

#include "lemmata/certify/linear_algebra.hpp"
#include "lemmata/certify/verified_spectra.hpp"

namespace lemmata::data {
namespace {

/// Weyl's inequality, for a value that cannot be negative.
Interval widened(const Interval& value, const Interval& error) {
  return max(value + hull(-error, error), Interval(0));
}

bool is_positive(const Interval& x) { return less(0, x) == Truth::kTrue; }

bool is_sharp(const Interval& x) {
  constexpr double kRelativeWidth = 1e-6;
  return is_positive(x) && x.upper() <= x.lower() * (1 + kRelativeWidth);
}

/// For features on very different scales, where the rounding of the large ones hides the small.
/// With a diagonal D, λ_min(S) ≥ λ_min(DSD)/max D², and DSD has errors relative to its own entries.
std::optional<Interval> equilibrated_lambda_min(const Moments& moments) {
  const double least = moments.gram.diagonal().minCoeff();
  if (least == 0) return std::nullopt;
  const Vector<double> d = moments.gram.diagonal().unaryExpr(
      [](double entry) { return std::ldexp(1.0, -(std::ilogb(entry) / 2)); });
  const Interval largest = square(Interval(d.maxCoeff()));
  // The diagonal of DSD is under 4. The last term is for underflow in the scaling itself.
  const Interval error =
      d.size() * (4 * moments.relative_error + moments.underflow_error * largest + 0x1p-500);
  const Interval low =
      (verified_lambda_min(d.asDiagonal() * moments.gram * d.asDiagonal()) - error) / largest;
  if (!is_positive(low)) return std::nullopt;
  return hull(low, least * (1 + moments.relative_error) + moments.underflow_error);
}

Conditioning singular(std::optional<Dependency> dependency) {
  // If vᵀφ = 0 in every sample, then vᵀH = vᵀM = 0.
  return {.lambda_min = 0,
          .sigma_min = 0,
          .definite = Truth::kFalse,
          .dependency = std::move(dependency)};
}

Conditioning from_exact(const ExactMoments& exact, Index samples) {
  const auto means = [samples](const Matrix<Rational>& sums) -> Matrix<Interval> {
    return sums.unaryExpr([samples](const Rational& sum) { return Interval(sum) / samples; });
  };
  const Interval least = max(lambda_min(means(exact.gram)), Interval(0));
  if (!is_positive(least)) {
    if (std::optional<Dependency> dependency = exact.dependency())
      return singular(std::move(dependency));
  }
  const Matrix<Interval> td = means(exact.td);
  const bool is_monotone = is_positive(lambda_min<Interval>(td + td.transpose()));
  return {.lambda_min = least,
          .sigma_min = sigma_min(td),
          .definite = Truth::kTrue,
          .converges = is_monotone ? Truth::kTrue : Truth::kUnknown};
}

Conditioning least_values(const Moments& moments, const CriticOptions& options,
                          const Context& context) {
  if (moments.samples < moments.gram.rows()) return singular(std::nullopt);
  Interval lambda = widened(verified_lambda_min(moments.gram), moments.gram_error);
  if (!is_positive(lambda)) {
    if (auto dependency = simple_dependency(moments, options, context))
      return singular(std::move(dependency));
    lambda = equilibrated_lambda_min(moments).value_or(lambda);
  }
  const Interval sigma = widened(verified_sigma_min(moments.td), moments.td_error);
  if (!is_sharp(lambda) || !is_sharp(sigma)) {
    if (const auto exact = exact_moments(moments, options, context))
      return from_exact(*exact, moments.samples);
  }
  return {.lambda_min = lambda / moments.samples,
          .sigma_min = sigma / moments.samples,
          .definite = is_positive(lambda) ? Truth::kTrue : Truth::kUnknown};
}

}  // namespace

Conditioning conditioning_of(const Moments& moments, const CriticOptions& options,
                             const Context& context) {
  // The inertia is sought where it takes under a second, or no longer than the sums did.
  constexpr Index kFewFeatures = 384;
  constexpr Index kSamplesAFeature = 50;
  Conditioning result = least_values(moments, options, context);
  if (result.converges != Truth::kUnknown) return result;
  const Index width = moments.td.rows();
  result.converges =
      verified_positive_stable(moments.td, moments.td_error,
                               width <= kFewFeatures || moments.samples >= kSamplesAFeature * width,
                               [&context] { context.throw_if_out_of_time(); });
  return result;
}

}  // namespace lemmata::data
