#include "lemmata/language/claims/sampling/support.hpp"

#include <numbers>

#include "lemmata/language/claims/sampling/growth.hpp"
#include "lemmata/language/claims/sampling/law.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

using Domain = Variable::Domain;

constexpr Work kWorkOfACircuit = kBillion / 10;
constexpr auto kRadii =
    std::to_array<double>({3, 3.5, 4, 4.5, 5, 6, 7, 8, 10, 13, 17, 22, 30, 45, 70});
/// A floor that is lower by 1 costs a confidence bound about this, over the number of samples.
constexpr double kCostOfAFloor = 25;

/// The integrand as a function of the standard variates, and the range of each.
struct InVariates {
  Circuit circuit;
  std::vector<Span> ranges;
};

/// A law with a few outcomes is widened to the interval that they span.
Term entry_of(Domain domain, const Parameters<Term>& law, Term variate) {
  const Term first = law.a(0, 0);
  if (domain == Domain::kBernoulli) return first->is(0) || first->is(1) ? first : variate;
  if (domain != Domain::kDiscrete) return continuous_draw(domain, first, law.b(0, 0), variate);
  return continuous_draw(Domain::kUniform, Matrices<Term>::reduce(Op::kMin, law.a),
                         Matrices<Term>::reduce(Op::kMax, law.a), variate);
}

Span range_of_variate(Domain domain) {
  if (domain == Domain::kNormal) return {-kInfinity, kInfinity};
  return {0, domain == Domain::kExponential ? kInfinity : 1};
}

InVariates in_variates(const Integrand& integrand) {
  const TermPool pool;
  Evaluator<Term> evaluator(integrand.problem);
  const Assignment<Term> locals = integrand.bind(evaluator);
  Unknowns variates;
  std::vector<Span> ranges;
  int index = integrand.problem.size();
  for (const Variable& draw : integrand.problem.draws) {
    const Parameters<Term> law = parameters_of(draw, evaluator);
    ranges.insert(ranges.end(), law.count, range_of_variate(draw.domain));
    const auto entry = [&](int /*k*/) { return entry_of(draw.domain, law, variates.add()); };
    evaluator.bind(index++, draw_of<Term>(draw, law.count, entry));
  }
  const Value<Term> value = evaluator.evaluate(integrand.body, locals);
  return {Circuit(Matrices<Term>::scalar(integrand.body, value), variates), ranges};
}

/// A bound on E[exp(rate·(R/r − 1)); R > r], where R is the largest size of an unbounded variate.
/// Past r, the tail of an exponential variate falls at the rate 1 and that of a normal one at a
/// rate over r. The last factor covers the rounding.
double weight_beyond(const InVariates& integrand, double radius, double rate) {
  double weight = 0;
  for (const Circuit::Step& step : integrand.circuit.steps()) {
    if (step.op != Op::kVariable || integrand.ranges[step.args[0]].is_bounded()) continue;
    const bool is_normal = integrand.ranges[step.args[0]].low < 0;
    const double room = 1 - rate / radius / (is_normal ? radius : 1);
    if (!(room > 1e-3)) return kInfinity;
    const double chance = is_normal ? std::erfc(radius / std::numbers::sqrt2) : std::exp(-radius);
    weight += std::max(chance, 1e-300) / room;
  }
  return weight * 1.001;
}

}  // namespace

Support support_of(const Integrand& integrand, std::int64_t samples) {
  std::optional<InVariates> function;
  try {
    fits_budget(kWorkOfACircuit, [&] { function = in_variates(integrand); });
  } catch (const Unevaluable&) {
    // It has no closed form, as when an index is random.
  } catch (const BadInput&) {
    // The mistake may lie in a branch that no draw takes. If not, the samples meet it.
  }
  if (!function) return {};
  const std::vector<Span> ranges = function->circuit.enclosures(function->ranges);
  const Span range(ranges.back().low, ranges.back().high);
  Support support{range, {range.low}, {-range.high}, ranges.back().defined};
  if (range.is_bounded() || integrand.body.is_condition) return support;

  const auto loss = [samples](const Floor& floor) {
    return floor.shortfall - floor.at * kCostOfAFloor / static_cast<double>(samples);
  };
  for (const double radius : kRadii) {
    spend(50 * std::ssize(ranges));
    const Growth growth = growth_of(function->circuit, ranges, radius);
    const double weight = weight_beyond(*function, radius, growth.rate);
    if (growth.size == kInfinity || weight == kInfinity) continue;
    std::vector<Span> box = function->ranges;
    for (Span& variate : box) variate = min(max(variate, -radius), radius);
    const Span inside = function->circuit.enclosures(box).back();
    const auto consider = [&](Floor& best, double at) {
      if (!std::isfinite(at)) return;
      const Floor floor{at, ((Span(growth.size) + std::abs(at)) * weight).high};
      if (loss(floor) < loss(best)) best = floor;
    };
    consider(support.floor, inside.low);
    consider(support.floor_of_negative, -inside.high);
  }
  return support;
}

}  // namespace lemmata::language
