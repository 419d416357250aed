// Simple points on a variety for which no parametrisation is known.

#include "lemmata/language/claims/search/descent/descent.hpp"
#include "lemmata/language/claims/search/exact/equalities.hpp"
#include "lemmata/language/core/terms/fold.hpp"

namespace lemmata::language {
namespace {

constexpr Index kMostInputs = 80;
constexpr std::int64_t kMostWork = 30'000'000;
constexpr int kLargestCoefficient = 100;

std::optional<Rational> fraction(double x, int largest_denominator) {
  const double radius = 1e-12 * (1 + std::abs(x));
  const Rational r = simplest_between(Rational(x - radius), Rational(x + radius));
  return denominator(r) <= largest_denominator ? std::optional(r) : std::nullopt;
}

/// A fraction, or c ± √d for fractions c and d. None if x is near no such number with few digits.
Term recognised(double x) {
  if (const std::optional<Rational> r = fraction(x, 200'000)) return Term(*r);
  const auto about = [x](int top, int bottom, int largest_denominator) {
    const double offset = x - static_cast<double>(top) / bottom;
    const double scaled = offset * offset * bottom * bottom;
    if (top != 0 && std::abs(scaled - std::round(scaled)) > 1e-9) return Term();
    const std::optional<Rational> square = fraction(offset * offset, largest_denominator);
    if (!square) return Term();
    const Term root = make(fn::kSqrt, Term(*square));
    return Term(Rational(top, bottom)) + (offset < 0 ? -root : root);
  };
  Term found = about(0, 1, 200'000);
  for (int bottom = 1; bottom <= kLargestCoefficient && !found; ++bottom) {
    for (int top = -kLargestCoefficient; top <= kLargestCoefficient && !found; ++top)
      found = about(top, bottom, bottom * bottom);
  }
  return found;
}

/// Nearer to x with each pass.
double simple_number(double x, int pass) {
  if (pass <= 3) return pass == 0 ? 0 : std::ldexp(std::round(std::ldexp(x, pass - 1)), 1 - pass);
  return to_span(rounded_entry(x, x, {.digits = pass - 3})).midpoint();
}

}  // namespace

std::optional<Assignment<Term>> snapped(const Problem& problem, const Assignment<double>& point,
                                        bool keeps_violation) {
  SmoothProblem smooth(problem, point, Coordinates::kEntries);
  Program& program = smooth.program;
  Vector<double> z = program.inputs();
  if (z.size() > kMostInputs) return std::nullopt;
  const auto is_acceptable = [&] {
    return std::ranges::all_of(smooth.inequalities, [&](Slot g) { return program[g] > -1e-14; }) &&
           !(keeps_violation && program[smooth.margin] > -1e-6);
  };
  Vector<double> movable = Vector<double>::Ones(z.size());
  for (int pass = 0; pass <= 6; ++pass) {
    for (Index i = 0; i < z.size() && program.work < kMostWork; ++i) {
      if (movable(i) == 0) continue;
      Vector<double> moved = z;
      moved(i) = simple_number(z(i), pass);
      movable(i) = 0;
      if (project(smooth, moved, movable) && is_acceptable()) {
        z = moved;
      } else {
        movable(i) = 1;
      }
    }
  }
  program.run(z);
  Assignment<Term> exact;
  for (const Value<double>& value : smooth.point()) {
    const Value<Term>& entries = exact.emplace_back(value.map(recognised));
    if (std::ranges::count(entries.entries, Term()) > 0) return std::nullopt;
  }
  return exact;
}

}  // namespace lemmata::language
