#include "lemmata/language/tactics/constraints/system.hpp"

#include "lemmata/numeric/random.hpp"

namespace lemmata::language {
namespace {

constexpr std::size_t kPlacesCompared = 3;
constexpr int kDeepestAffine = 12;
constexpr double kWidestRatio = 1e-6;

using Fingerprint = std::array<Span, kPlacesCompared>;

std::vector<Span> generic_place(const Box& box, Stream& stream) {
  std::vector<Span> place;
  for (const Range& range : box) {
    const Span span = range.span();
    const double low = range.low.at ? span.low : std::min(span.high, 0.0) - 2;
    const double high = range.high.at ? span.high : std::max(span.low, 0.0) + 2;
    const double u = stream.uniform();
    place.push_back(range.is_point() ? span : Span((1 - u) * low + u * high));
  }
  return place;
}

/// The sign of b/a if that ratio is the same at each place, and otherwise 0.
int sign_of_common_ratio(const Fingerprint& a, const Fingerprint& b) {
  Span common(-kInfinity, kInfinity);
  for (std::size_t n = 0; n < kPlacesCompared; ++n) {
    const Span ratio = b[n] / a[n];
    if (!ratio.defined || !(ratio.width() < kWidestRatio * abs(ratio).low)) return 0;
    common = {std::max(common.low, ratio.low), std::min(common.high, ratio.high)};
    if (common.low > common.high) return 0;
  }
  return common.low > 0 ? 1 : -1;
}

}  // namespace

std::vector<Fact> constraints_of(const Goal& goal) {
  std::vector<Fact> all = goal.given;
  all.push_back(negation(goal.wanted));
  return all;
}

bool is_affine_in_form(Term term) {
  if (term->is_closed() || term->op == Op::kVariable) return true;
  const auto& [a, b, c] = term->args;
  const bool keeps = term->op == Op::kNeg || term->op == Op::kAdd || term->op == Op::kSub ||
                     (term->op == Op::kMul && a->is_closed()) ||
                     ((term->op == Op::kMul || term->op == Op::kDiv) && b->is_closed());
  return keeps && term->depth <= kDeepestAffine && is_affine_in_form(a) &&
         (!b || is_affine_in_form(b));
}

bool is_polynomial_in_form(Term term) {
  return term->total && std::ranges::all_of(subterms(term), [](Term part) {
           const Op op = part->op;
           return part->is_closed() || op == Op::kVariable || op == Op::kNeg ||
                  (op >= Op::kAdd && op <= Op::kPow);
         });
}

bool ParallelPair::is_contradictory(const std::vector<Fact>& facts) const {
  const Sign a = facts[first].sign;
  const Sign b = facts[second].sign;
  return (a == Sign::kPositive || b == Sign::kPositive) &&
         (opposed || a == Sign::kZero || b == Sign::kZero);
}

bool ParallelPair::is_equation(const std::vector<Fact>& facts) const {
  return opposed && facts[first].sign == Sign::kNonNegative &&
         facts[second].sign == Sign::kNonNegative;
}

std::vector<ParallelPair> parallel_pairs(const Box& box, const std::vector<Fact>& facts) {
  if (facts.size() < 2) return {};
  std::vector<Fingerprint> values(facts.size());
  Stream stream(1);
  for (std::size_t n = 0; n < kPlacesCompared; ++n) {
    const Encloser at_place(generic_place(box, stream));
    for (std::size_t k = 0; k < facts.size(); ++k) values[k][n] = at_place(facts[k].term);
  }
  std::vector<ParallelPair> pairs;
  for (int second = 1; second < std::ssize(facts); ++second) {
    for (int first = 0; first < second; ++first) {
      const int sign = sign_of_common_ratio(values[first], values[second]);
      if (sign != 0) pairs.push_back({first, second, sign < 0});
    }
  }
  return pairs;
}

}  // namespace lemmata::language
