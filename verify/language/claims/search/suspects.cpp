#include "lemmata/language/claims/search/suspects.hpp"

#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/language/tactics/probe.hpp"

namespace lemmata::language {
namespace {

constexpr int kMostNeighbourhoods = 60;
constexpr int kMostFarSearches = 2;
constexpr Work kWorkFarAway = kBillion / 20;
constexpr int kMostJudged = 1500;

/// Powers of ten.
constexpr auto kSteps = std::to_array<long>({-2, -5, -10, -20, -50, -500, 6, 30, 500});
constexpr auto kFarSteps = std::to_array<long>({500, 9999});

/// A fraction within `tolerance` of x, relative to its size.
Term fraction_near(Term x, double tolerance) {
  const double radius = tolerance * std::max(1.0, x->span.magnitude());
  if (!(radius < 1e290)) return x;
  return Term(simplest_between(Rational(x->span.low - radius), Rational(x->span.high + radius)));
}

}  // namespace

bool Suspects::try_point(const std::vector<Term>& point) {
  std::vector<Span> spans;
  for (const Term x : point) {
    if (!x->is_closed() || !x->span.defined) return true;
    spans.push_back(x->span);
  }
  if (findings_.is_violated() || !seen_.insert(point).second) return true;
  const Judgement::Kind kind = screen(problem_, quick_, spans);
  findings_.met_hypotheses |= kind == Judgement::Kind::kHolds;
  if (kind != Judgement::Kind::kUndecided || ++judged_ > kMostJudged) return true;
  const int undecided = findings_.undecided;
  findings_.consider(point);
  findings_.undecided = undecided;
  return false;
}

void Suspects::try_simple_neighbours(const std::vector<Term>& point) {
  for (const double tolerance : {1e-2, 1e-4, 1e-7, 1e-11, 0.0}) {
    std::vector<Term> simple;
    simple.reserve(point.size());
    for (const Term x : point) simple.push_back(x->span.defined ? fraction_near(x, tolerance) : x);
    try_point(simple);
  }
}

void Suspects::try_steps(const std::vector<Term>& point, std::span<const long> exponents) {
  for (const long exponent : exponents) {
    for (const int sign : {1, -1}) {
      const Term step(sign * whole_power(10, exponent));
      std::vector<Term> all = point;
      for (std::size_t i = 0; i < point.size(); ++i) {
        if (problem_.variables[i].domain == Variable::Domain::kInteger && exponent < 0) continue;
        std::vector<Term> one = point;
        all[i] = one[i] = point[i] + step;
        try_point(one);
      }
      try_point(all);
    }
  }
}

void Suspects::examine(const std::vector<Term>& point, bool stuck) {
  const bool rational = std::ranges::all_of(point, [](Term x) { return x->value.has_value(); });
  if (!rational) try_simple_neighbours(point);
  const bool settled = try_point(point);
  if ((settled && !stuck) || findings_.is_violated() || ++neighbourhoods_ > kMostNeighbourhoods)
    return;
  try_simple_neighbours(point);
  const auto is_edge = [&] {
    std::vector<Span> spans;
    spans.reserve(point.size());
    for (const Term x : point) spans.push_back(x->span);
    return screen(problem_, quick_, spans) == Judgement::Kind::kOutside;
  };
  if (!settled || is_edge()) try_steps(point, kSteps);
  if (stuck && ++far_searches_ <= kMostFarSearches)
    fits_budget(kWorkFarAway, [&] { try_steps(point, kFarSteps); });
  for (std::size_t i = 0; i < point.size() && point.size() <= 2 && stuck; ++i) {
    if (!(point[i]->span.magnitude() < 1e15)) continue;
    std::vector<Term> near = point;
    for (const Term constant : constants_near(point[i]->span.low)) {
      near[i] = constant;
      if (!try_point(near) && constant->value) try_steps(near, kSteps);
    }
  }
}

}  // namespace lemmata::language
