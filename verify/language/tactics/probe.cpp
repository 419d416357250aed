#include "lemmata/language/tactics/probe.hpp"

#include <numbers>

#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/language/core/terms/precise.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::language {
namespace {

constexpr std::size_t kMostTouches = 4;
constexpr std::array kTolerances{1e-12, 1e-7, 1e-4, 1e-2};

double finite(double x) { return std::clamp(x, -1e300, 1e300); }

void look_at(const Goal& goal, const Place& place, Variables uses, Probe& result) {
  std::vector<Span> spans;
  bool inside = true;
  for (const Range& range : goal.box) {
    const auto i = static_cast<int>(spans.size());
    spans.emplace_back(place[i]);
    for (const End& end : {range.low, range.high}) {
      if (!is_near(end, place[i])) continue;
      spans.back() = end.at->span;
      inside &= !end.open || (uses & only(i)) == 0;
    }
  }
  const Encloser at_place(spans);
  for (const Fact& fact : goal.given) {
    const Span value = at_place(fact.term);
    if (Fact{fact.term}.fails_on(value) || (fact.sign == Sign::kZero && value.low > 0)) return;
    inside &= value.defined && fact.holds_on(value);
  }

  const Span value = at_place(goal.wanted.term);
  if (inside && value.defined && goal.wanted.fails_on(value)) result.violation = place;
  if (value.defined && !value.contains_zero()) return;
  result.awkward = true;
  const bool is_new = std::ranges::find(result.touches, place) == result.touches.end();
  if (value.defined && is_new && result.touches.size() < kMostTouches)
    result.touches.push_back(place);
}

Term fraction_near(double x, double tolerance) {
  const double radius = tolerance * std::max(1.0, std::abs(x));
  return Term(simplest_between(Rational(finite(x - radius)), Rational(finite(x + radius))));
}

bool is_within(Term constant, const Range& range) {
  if (range.integer && !constant->is_integer()) return false;
  return constant == range.low.at || constant == range.high.at || is_interior(constant, range);
}

}  // namespace

double sample(const Span& span, bool integer, std::uint64_t word) {
  const double u = to_fraction(word);
  const int kind = static_cast<int>(word % 8);
  const bool upper = (word & 8) != 0;
  const double low = finite(span.low > -kInfinity ? span.low : std::min(span.high, 0.0) - 8);
  const double high = finite(span.high < kInfinity ? span.high : std::max(span.low, 0.0) + 8);
  const double end = upper ? high : low;
  const double inward = upper ? -1 : 1;
  double x = low + u * (high - low);
  if (kind <= 1) x = end;
  if (kind == 2) x = std::array{0.0, 1.0, -1.0, 0.5, 0.0, 1.0, 2.0}[(word >> 4) % 7];
  if (kind == 3) {
    x = std::isfinite(upper ? span.high : span.low)
            ? end + inward * (high - low) * std::exp2(-16 * u)
            : end - inward * (1 + std::abs(end)) * std::exp2(12 * u);
  }
  return finite(std::clamp(integer ? std::round(x) : x, span.low, span.high));
}

bool is_near(const End& end, double x) {
  return end.at && end.at->span.low <= x && x <= end.at->span.high;
}

Probe probe(const Goal& goal) {
  const Variables uses = goal.uses();
  const std::vector<int> free = free_variables(uses, goal.box);
  Probe result{.awkward = !goal.given.empty()};
  Place place = centre_of(goal.box);
  for (const int i : free) result.awkward |= !goal.box[i].span().is_bounded();
  Stream stream(1);
  const std::size_t count = free.empty() ? 1 : 12 + 20 * std::min<std::size_t>(free.size(), 4);
  for (std::size_t n = 0; n < count && !result.violation; ++n) {
    look_at(goal, place, uses, result);
    // Sides most often meet where variables are equal.
    const std::uint64_t shared = stream.word();
    for (const int i : free)
      place[i] =
          sample(goal.box[i].span(), goal.box[i].integer, n % 4 == 0 ? shared : stream.word());
  }
  return result;
}

std::vector<Term> point_at(const Box& box, const Place& place) {
  std::vector<Term> point;
  for (const Range& range : box) {
    const double x = place[point.size()];
    const End& end = range.end(is_near(range.high, x));
    point.push_back(is_near(end, x) ? end.at : Term(Rational(finite(x))));
  }
  return point;
}

std::vector<Term> constants_near(double x) {
  constexpr int kLargestDenominator = 16;
  std::vector<Term> constants;
  const auto add = [&constants](Term constant) {
    if (constant->span.defined && std::ranges::find(constants, constant) == constants.end()) {
      constants.push_back(constant);
    }
  };
  for (const double tolerance : kTolerances) {
    add(fraction_near(x, tolerance));
    const auto through = [&](double image, const std::function<Term(Term)>& inverse) {
      if (!(std::abs(image) < 1e3)) return;
      const Term q = fraction_near(image, tolerance);
      if (denominator(*q->value) <= kLargestDenominator) add(inverse(q));
    };
    through(x / std::numbers::pi, [](Term q) { return q * make(Op::kPi); });
    through(x * x, [x](Term q) { return (x < 0 ? -1 : 1) * make(fn::kSqrt, q); });
    through(std::log(x), [](Term q) { return make(fn::kExp, q); });
    through(std::exp(x), [](Term q) { return make(fn::kLog, q); });
  }
  return constants;
}

std::optional<std::vector<Term>> touching_point(const Goal& goal, const Place& place) {
  const std::vector<int> free = free_variables(goal.wanted.term->uses, goal.box);
  std::vector<Term> point = point_at(goal.box, place);
  const auto touches = [&] {
    if (!std::ranges::all_of(free, [&](int i) { return is_within(point[i], goal.box[i]); })) {
      return false;
    }
    const Term value = at_point(goal.wanted.term, point);
    return value->span.defined && value->span.contains_zero() && sign_of(value) == 0;
  };
  if (free.size() == 1) {
    for (const Term constant : constants_near(place[free[0]])) {
      point[free[0]] = constant;
      if (touches()) return point;
    }
    return std::nullopt;
  }
  for (const double tolerance : kTolerances) {
    for (const Term unit : {Term(1), make(Op::kPi)}) {
      for (const int i : free)
        point[i] = fraction_near(place[i] / unit->span.low, tolerance) * unit;
      if (touches()) return point;
    }
  }
  return std::nullopt;
}

bool is_interior(Term constant, const Range& range) {
  return (!range.low.at || range.low.at->span.high < constant->span.low) &&
         (!range.high.at || constant->span.high < range.high.at->span.low);
}

Place centre_of(const Box& box) {
  Place place;
  for (const Range& range : box)
    place.push_back(range.is_point() ? range.span().low : cut_of(range));
  return place;
}

double cut_of(const Range& range) { return cut_of(range.span(), range.integer); }

double cut_of(const Span& span, bool integer) {
  if (span.low < 0 && span.high > 0) return 0;
  const double near = abs(span).low;
  const double far = span.magnitude();
  double cut = near / 2 + far / 2;
  if (far == kInfinity) {
    cut = std::max({1.0, 2 * near, near * near / 4});
  } else if (near == 0 && (far < 0x1p-8 || far > 0x1p8)) {
    cut = far / 256;
  } else if (near > 0 && far > 256 * near) {
    cut = std::ldexp(1.0, (std::ilogb(near) + std::ilogb(far)) / 2);
  }
  cut = finite(span.high > 0 ? cut : -cut);
  return integer ? std::floor(cut) : cut;
}

}  // namespace lemmata::language
