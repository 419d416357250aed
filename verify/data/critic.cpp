#include "lemmata/data/critic.hpp"

#include <fmt/format.h>

#include "lemmata/data/conditioning.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/reports/text.hpp"
#include "lemmata/stats/stability_certificate.hpp"

namespace lemmata::data {
namespace {

/// What the claims are judged on.
struct Sample {
  Index samples;
  Index features;  ///< The paper's m + 1.
  Interval gamma;
  Interval squared_bound;  ///< L²
  Conditioning spectra;

  /// (1 + γ)L² bounds both the Frobenius and the nuclear norm of M.
  [[nodiscard]] Interval norm_bound() const { return (1 + gamma) * squared_bound; }
};

std::string text_of(const Interval& x) {
  return fmt::format("[{}, {}]", x.lower_double(), x.upper_double());
}

/// Text stands in for what is beyond the range of double precision.
Figure figure(const char* name, double value) {
  if (std::isfinite(value)) return {name, value};
  return {name, "over 1e308"};
}

Interval squared_bound(const Moments& moments, const CriticOptions& options) {
  if (!options.bound) return moments.longest_squared;
  const Interval squared = square(Interval(*options.bound));
  if (less(squared, moments.longest_squared) != Truth::kTrue)
    return max(squared, moments.longest_squared);
  throw BadInput(fmt::format("--bound is {}, but a row of the features has norm {}.",
                             exact_text(*options.bound),
                             sqrt(moments.longest_squared).upper_double()));
}

void judge_excitation(const Sample& sample, Outcome& outcome) {
  const Conditioning& spectra = sample.spectra;
  outcome.figures = {{"sigma_min_low", spectra.sigma_min.lower_double()},
                     {"sigma_min_high", spectra.sigma_min.upper_double()},
                     {"lambda_min_low", spectra.lambda_min.lower_double()},
                     {"lambda_min_high", spectra.lambda_min.upper_double()},
                     {"samples", static_cast<double>(sample.samples)},
                     {"features", static_cast<double>(sample.features)}};
  if (spectra.definite == Truth::kFalse) {
    outcome.verdict = Verdict::kRefuted;
    outcome.evidence = Evidence::kExact;
    if (!spectra.dependency) {
      outcome.reason = fmt::format("H and M are singular, as {} samples cannot span {} features.",
                                   sample.samples, sample.features);
      return;
    }
    outcome.reason =
        "H and M are singular: the combination v of the features is exactly 0 in every sample.";
    std::vector<std::string> weights(spectra.dependency->size());
    std::ranges::transform(*spectra.dependency, weights.begin(), exact_text);
    outcome.witness = {{"v", WitnessValue::Shape::kVector, {weights}}};
    return;
  }
  outcome.reason = fmt::format("λ_min(H) lies in {}, and σ_min(M) in {}.",
                               text_of(spectra.lambda_min), text_of(spectra.sigma_min));
  if (spectra.definite == Truth::kUnknown) {
    outcome.reason +=
        " The features are dependent to within rounding, and the data are too large to settle it "
        "exactly, or come through a pipe. Drop or orthogonalise the near-dependent ones.";
    return;
  }
  outcome.verdict = Verdict::kProved;
  constexpr double kResampling = 0.25;  // Room for another sample from the same source.
  outcome.gates = {{"sigma_min_low", 0, kResampling}, {"lambda_min_low", 0, kResampling}};
  const Interval ratio = spectra.sigma_min / ((1 - sqrt(sample.gamma)) * spectra.lambda_min);
  constexpr double kResolved = 1.001;
  if (less_equal(ratio, kResolved * ratio) != Truth::kTrue) return;
  outcome.figures.push_back(figure("excitation_ratio", to_double(ratio)));
  outcome.reason += fmt::format(
      " The ratio σ_min/((1 − √γ)λ_min) is {:.4g}{}", to_double(ratio),
      less(ratio, 1) == Truth::kTrue
          ? ". Lemma 3 puts it at 1 or more for a stationary chain, so these samples are not "
            "on-policy, or are too few to stand for their chain."
          : "; Lemma 3 puts it at 1 or more for the population, not for a sample.");
}

void judge_convergence(const Conditioning& spectra, Outcome& outcome) {
  if (spectra.converges == Truth::kTrue) {
    outcome.verdict = Verdict::kProved;
    outcome.reason =
        "Every eigenvalue of M has a positive real part, so TD(0) on these samples converges with "
        "small enough steps.";
  } else if (spectra.converges == Truth::kFalse) {
    outcome.verdict = Verdict::kRefuted;
    outcome.reason =
        "M has an eigenvalue with a negative real part, so TD(0) on these samples diverges from "
        "almost every start, however small its steps. A stationary chain has none, so the samples "
        "are not on-policy, or are too few to stand for their chain.";
  } else if (spectra.definite == Truth::kFalse) {
    outcome.reason =
        "M is singular, so TD has no unique fixed point. No eigenvalue was shown to have a "
        "negative real part.";
  } else {
    outcome.reason =
        "M + Mᵀ was not shown to be positive definite, and the eigenvalues of M are too near the "
        "imaginary axis to place, or too many to place quickly.";
  }
}

void judge_obstruction(const Sample& sample, Outcome& outcome) {
  const Interval& sigma = sample.spectra.sigma_min;
  const Interval cap = sample.norm_bound() / sqrt(Interval(sample.features));
  const Interval sharp_cap = sample.norm_bound() / sample.features;
  outcome.figures = {{"cap", cap.upper_double()}, {"sharp_cap", sharp_cap.upper_double()}};
  if (const Interval ratio = sigma / cap; !ratio.is_indeterminate()) {
    outcome.figures.push_back({"tightness", min(1.0, to_double(ratio))});
  }
  if (less_equal(sigma, sharp_cap) == Truth::kFalse) {
    outcome.fault = "The enclosure of σ_min(M) is above a bound that every sample obeys.";
    return;
  }
  outcome.verdict = Verdict::kProved;
  outcome.reason = fmt::format(
      "σ_min(M) is at most {:.6g} against the cap {:.6g}. The nuclear norm gives the sharper cap "
      "(1 + γ)L²/d = {:.6g}.",
      sigma.upper_double(), to_double(cap), to_double(sharp_cap));
  if (less_equal(sigma, cap) == Truth::kTrue) return;
  outcome.evidence = Evidence::kExact;
  outcome.reason =
      "The sides are equal to within rounding. The bound holds, as each sample's term of M has "
      "Frobenius norm at most (1 + γ)L².";
}

void judge_certificate(const Sample& sample, const CriticOptions& options, Outcome& outcome) {
  const StabilityCertificate<Interval> test{
      .squared_feature_bound = sample.squared_bound,
      .dimension = sample.features,
      .matrices = Interval(options.agents) * options.iterations,
      .delta = Interval(options.delta)};
  const Interval& sigma = sample.spectra.sigma_min;
  const Interval radius = test.radius(sample.samples);
  const auto samples_for = [&test](const Interval& value) {
    return ceil(test.samples_needed(value).upper_double());
  };
  outcome.figures = {figure("radius", radius.upper_double()),
                     {"samples_needed", "unknown"},
                     {"feature_bound", sqrt(sample.squared_bound).upper_double()}};
  if (less(0, sigma) != Truth::kTrue || less(0, sample.squared_bound) != Truth::kTrue) {
    outcome.reason =
        "The test cannot pass at any number of samples while M is singular, or too nearly so to "
        "tell.";
    return;
  }
  const double needed = samples_for(sigma);
  const double least = samples_for(sample.norm_bound() / sample.features);
  outcome.figures[1] = figure("samples_needed", needed);
  outcome.figures.push_back(figure("samples_needed_at_best", least));
  if (less_equal(2 * radius, sigma) != Truth::kTrue) {
    outcome.reason = fmt::format(
        "The test does not pass: σ_min(M) = {:.4g} is under 2r = {:.4g}. That shows no "
        "instability. At this σ_min it would pass with {} samples, against {} now; no {} features "
        "can pass with under {}.",
        to_double(sigma), to_double(2 * radius), figure_text(outcome.figures[1]), sample.samples,
        sample.features, figure_text(outcome.figures.back()));
    return;
  }
  outcome.verdict = Verdict::kSupported;
  outcome.figures.push_back({"population_sigma_min_low", (sigma - radius).lower_double()});
  outcome.reason = fmt::format(
      "σ_min(M) = {:.4g} is at least 2r = {:.4g}, so the population's is at least {:.4g}, with a "
      "chance of {} at most of a false certificate. That needs independent samples, and no feature "
      "vector longer than {:.6g}{}. It shows that M is invertible, not that TD converges.",
      to_double(sigma), to_double(2 * radius), to_double(sigma - radius), exact_text(options.delta),
      to_double(sqrt(sample.squared_bound)),
      options.bound ? "" : ", which is only the longest seen; --bound gives a true bound");
}

std::vector<Claim> unjudged_claims(const CriticOptions& options) {
  const std::string prefix = options.id.empty() ? "" : options.id + "/";
  std::vector<Claim> claims{
      {.id = prefix + "excitation",
       .title = "The features are excited",
       .source = "CDCPG, Lemma 3",
       .statement = "The sample's H = mean φφᵀ has λ_min(H) > 0."},
      {.id = prefix + "obstruction",
       .title = "The number of features caps the conditioning",
       .source = "CDCPG, Proposition 2",
       .statement = "The sample's M = mean φ(φ − γφ′)ᵀ has σ_min(M) ≤ (1 + γ)L²/√d, for d features "
                    "of norm at most L."},
      {.id = prefix + "stability-certificate",
       .title = "The population's TD matrix is safely invertible",
       .source = "CDCPG, Proposition 3",
       .statement = "The population's σ_min(M) is at least r = 4L²(√(l/N) + l/N), with l = "
                    "log(2nKd/δ) and N samples. The test is that the sample's is at least 2r."},
      {.id = prefix + "td-convergence",
       .title = "TD converges on these samples",
       .source = "The mean dynamics of TD(0), θ′ = b − Mθ",
       .statement =
           "Every eigenvalue of the sample's M = mean φ(φ − γφ′)ᵀ has a positive real part."}};
  for (Claim& claim : claims) {
    claim.hypotheses =
        fmt::format("γ = {}, δ = {}, n = {} and K = {}. L is {}.", exact_text(*options.gamma),
                    exact_text(options.delta), options.agents, options.iterations,
                    options.bound ? exact_text(*options.bound) : "the length of the longest row");
  }
  // No one verdict fits them all, so an expectation goes to the claim that can have it.
  const bool of_excitation =
      options.expect == Expect::kProved || options.expect == Expect::kRefuted;
  if (of_excitation || options.expect == Expect::kOpen) claims[0].expect = options.expect;
  claims[2].expect = of_excitation ? Expect::kOpen : options.expect;
  return claims;
}

/// In the order of the claims.
std::array<Outcome, 4> judge_all(const CriticOptions& options, const RunSettings& settings) {
  const Budget budget(settings.limits());
  const Context context{settings.effort, Stream(settings.seed)};
  std::array<Outcome, 4> outcomes;
  for (Outcome& outcome : outcomes) outcome.evidence = Evidence::kInterval;
  outcomes[2].evidence = Evidence::kStatistical;
  try {
    const Moments moments = sum_moments(options, context);
    const Sample sample{.samples = moments.samples,
                        .features = moments.gram.rows(),
                        .gamma = Interval(*options.gamma),
                        .squared_bound = squared_bound(moments, options),
                        .spectra = conditioning_of(moments, options, context)};
    judge_excitation(sample, outcomes[0]);
    judge_obstruction(sample, outcomes[1]);
    judge_certificate(sample, options, outcomes[2]);
    judge_convergence(sample.spectra, outcomes[3]);
    for (Outcome& outcome : outcomes) outcome.cases.fast = sample.samples;
  } catch (const OutOfTime&) {
    for (Outcome& outcome : outcomes)
      outcome.reason = "It ran out of time. Give a longer --timeout.";
  }
  return outcomes;
}

}  // namespace

std::vector<Claim> critic_claims(const CriticOptions& options, const RunSettings& settings) {
  options.validate();
  std::vector<Claim> claims = unjudged_claims(options);
  const std::array<Outcome, 4> outcomes = judge_all(options, settings);
  for (std::size_t i = 0; i < claims.size(); ++i)
    claims[i].checks = {
        {.run = [found = outcomes.at(i)](const Context& /*context*/) { return found; }}};
  // Convergence fails a run only if it is refuted, and the user expects sound features.
  if (outcomes[3].verdict == Verdict::kInconclusive || options.expect == Expect::kOpen ||
      options.expect == Expect::kRefuted) {
    claims[3].expect = Expect::kOpen;
  }
  return claims;
}

}  // namespace lemmata::data
