#include "lemmata/language/claims/sampling/sampler.hpp"

#include <fmt/format.h>

#include "lemmata/certify/interval.hpp"
#include "lemmata/language/claims/sampling/law.hpp"
#include "lemmata/language/core/terms/precise.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

using Domain = Variable::Domain;
using DrawVariates = decltype(&draw_variates);

constexpr Work kWorkPerSample = 2500;  ///< Costlier samples are fewer in proportion.
constexpr Work kWorkPerVariate = 15;
constexpr Work kWorkOfRedoing = 10'000;  ///< Beyond what exact arithmetic counts itself.
constexpr Work kWorkOfRefining = 2000;
constexpr std::int64_t kSamplesPerPilot = 32;
constexpr std::int64_t kLeastSamples = 200;
constexpr std::int64_t kFarSamples = 100;
constexpr std::int64_t kMostStepsOfASample = 20'000'000;
constexpr std::int64_t kStepsOfAPool = 20'000;

Parameters<Span> enclosures_of(const Parameters<Term>& exact) {
  return {exact.a.map(tight_span), exact.b.map(tight_span), exact.count};
}

/// Draws 159 more bits of the variate that lies in `cell`.
Interval refined(const Span& cell, Stream& stream) {
  Interval fraction = hull(Interval(0), Interval(1));
  for (int i = 0; i < 3; ++i) fraction = fraction * Interval(0x1p-53) + Interval(stream.uniform());
  return Interval(cell.low) + (Interval(cell.high) - Interval(cell.low)) * fraction;
}

class Sampler {
 public:
  Sampler(const Integrand& integrand, DrawVariates source)
      : integrand_(integrand),
        source_(source),
        problem_(integrand.problem),
        quick_(problem_),
        locals_(integrand.bind(quick_)),
        fixed_laws_(problem_.draws.size()),
        variates_(problem_.draws.size()) {
    exact_.emplace(integrand_);
    for (std::size_t i = 0; i < fixed_laws_.size(); ++i) {
      const Variable& draw = problem_.draws[i];
      const Variables uses =
          draw.args.front().uses | draw.args.back().uses | (draw.count ? draw.count->uses : 0);
      if (uses >= only(problem_.size())) continue;
      const Parameters<Span> parameters = enclosures_of(parameters_of(draw, exact_->evaluator));
      if (!parameters.is_undefined()) fixed_laws_[i].emplace(draw, parameters);
    }
  }

  /// None if the sample is undefined.
  std::optional<Span> next(Stream& stream) {
    for (std::vector<Span>& variates : variates_) variates.clear();
    Span value = Span::indeterminate();
    try {
      value = on_intervals(stream);
    } catch (const Unevaluable&) {
      // Exact arithmetic may do better.
    }
    const double size = abs(value).low;
    if (value.defined) scale_ = std::max(scale_, size);
    if (value.defined && (value.width() <= 1e-6 * scale_ || size > 1e300)) return value;
    try {
      const Term exact = exactly(stream);
      if (Scalars<Term>::is_undefined(exact)) return std::nullopt;
      if (const Span tight = tight_span(exact); tight.defined) return tight;
    } catch (const Unevaluable&) {
      // The sample counts for every value that it may have.
    }
    return value.defined ? value : Span::indeterminate();
  }

 private:
  /// Exact arithmetic for a run of samples.
  struct Exact {
    explicit Exact(const Integrand& integrand)
        : evaluator(integrand.problem), locals(integrand.bind(evaluator)) {}

    TermPool pool;
    Evaluator<Term> evaluator;
    Assignment<Term> locals;
    std::int64_t variates = 0;
  };

  /// Those of draw i in the present sample, which are drawn when they are first needed.
  const std::vector<Span>& variates_of(std::size_t i, int count, Stream& stream) {
    spend(kWorkPerVariate * count);
    const std::size_t drawn = variates_[i].size();
    variates_[i].resize(std::max<std::size_t>(drawn, count));
    source_(problem_.draws[i].domain, stream, std::span(variates_[i]).subspan(drawn));
    return variates_[i];
  }

  /// Binds draw i. `number` turns a variate into an S.
  template <class S, class Number>
  void bind_draw(Evaluator<S>& evaluator, std::size_t i, const Law& law,
                 const Parameters<S>& parameters, Stream& stream, const Number& number) {
    const Variable& draw = problem_.draws[i];
    const std::vector<Span>& variates = variates_of(i, parameters.count, stream);
    const auto entry = [&](int k) -> S {
      if (draw.domain == Domain::kBernoulli) return S(law.outcome(variates[k]));
      if (draw.domain == Domain::kDiscrete) return parameters.a.entries[law.outcome(variates[k])];
      if (law.is_standard) return number(variates[k]);
      return continuous_draw(draw.domain, parameters.a(0, 0), parameters.b(0, 0),
                             number(variates[k]));
    };
    evaluator.bind(problem_.size() + static_cast<int>(i),
                   draw_of<S>(draw, parameters.count, entry));
  }

  Span on_intervals(Stream& stream) {
    quick_.most_steps = quick_.steps + kMostStepsOfASample;
    for (std::size_t i = 0; i < fixed_laws_.size(); ++i) {
      std::optional<Law> dependent;
      if (!fixed_laws_[i]) {
        Parameters<Span> parameters = parameters_of(problem_.draws[i], quick_);
        if (parameters.is_undefined()) return Span::indeterminate();
        dependent.emplace(problem_.draws[i], std::move(parameters));
      }
      const Law& law = dependent ? *dependent : *fixed_laws_[i];
      bind_draw(quick_, i, law, law.parameters, stream, std::identity());
    }
    return Matrices<Span>::scalar(integrand_.body, quick_.evaluate(integrand_.body, locals_));
  }

  Term exactly(Stream& stream) {
    spend(kWorkOfRedoing);
    if (exact_->evaluator.steps + exact_->variates > kStepsOfAPool) exact_.emplace(integrand_);
    Evaluator<Term>& evaluator = exact_->evaluator;
    const auto number = [&](const Span& cell) {
      spend(kWorkOfRefining);
      return enclosed(fmt::format("variate {}", ++exact_->variates), cell,
                      std::make_shared<const Interval>(refined(cell, stream)));
    };
    for (std::size_t i = 0; i < fixed_laws_.size(); ++i) {
      const Parameters<Term> parameters = parameters_of(problem_.draws[i], evaluator);
      if (parameters.is_undefined()) return undefined("a parameter of a law");
      const Parameters<Span> enclosures = enclosures_of(parameters);
      if (enclosures.is_undefined()) throw Unevaluable("a parameter of a law cannot be enclosed");
      bind_draw(evaluator, i, Law(problem_.draws[i], enclosures), parameters, stream, number);
    }
    return Matrices<Term>::scalar(integrand_.body,
                                  evaluator.evaluate(integrand_.body, exact_->locals));
  }

  const Integrand& integrand_;
  DrawVariates source_;
  const Problem& problem_;
  Evaluator<Span> quick_;
  Assignment<Span> locals_;
  std::optional<Exact> exact_;
  std::vector<std::optional<Law>> fixed_laws_;  ///< Those whose parameters are not random.
  std::vector<std::vector<Span>> variates_;
  double scale_ = 0;  ///< The largest sample so far, against which a width is judged.
};

}  // namespace

Samples draw_samples(const Integrand& integrand, std::int64_t wanted, const Stream& stream) {
  Sampler sampler(integrand, draw_variates);
  Stream pilot = stream.fork("pilot");
  if (!sampler.next(pilot)) return {.undefined = true};
  std::int64_t affordable = 0;
  fits_budget(wanted / kSamplesPerPilot * kWorkPerSample, [&] {
    for (; affordable < wanted; affordable += kSamplesPerPilot) sampler.next(pilot);
  });
  const std::int64_t count = std::max(kLeastSamples, std::min(affordable, wanted));

  Samples samples;
  samples.lows.reserve(count);
  samples.highs.reserve(count);
  Stream draws = stream.fork("draws");
  for (std::int64_t i = 0; i < count; ++i) {
    const std::optional<Span> value = sampler.next(draws);
    if (!value) return {.undefined = true};
    if (integrand.body.is_condition ? !value->is_point() : !value->defined) ++samples.undecided;
    samples.lows.push_back(value->low);
    samples.highs.push_back(value->high);
  }
  return samples;
}

bool is_undefined_in_a_tail(const Integrand& integrand, Stream stream) {
  Sampler sampler(integrand, draw_far_variates);
  bool found = false;
  try {
    fits_budget(kFarSamples * kWorkOfRedoing, [&] {
      for (int i = 0; i < kFarSamples && !found; ++i) found = !sampler.next(stream);
    });
  } catch (const BadInput&) {
    return true;  // An index or a law's parameter leaves its range there.
  }
  return found;
}

}  // namespace lemmata::language
