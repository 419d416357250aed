#pragma once

#include <span>
#include <vector>

#include "lemmata/language/core/evaluate/evaluator.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::language {

/// The random part of a draw: a standard normal or exponential variate, or else a uniform one. The
/// generator gives its leading bits, so each of `cells` is set to an interval that holds one.
void draw_variates(Variable::Domain domain, Stream& stream, std::span<Span> cells);

/// The same, but spread evenly over the scales of the variate's tails. In half of the calls, all
/// lie in one tail.
void draw_far_variates(Variable::Domain domain, Stream& stream, std::span<Span> cells);

/// The draw that a standard variate gives under a continuous law with the parameters a and b.
template <class S>
S continuous_draw(Variable::Domain domain, const S& a, const S& b, const S& variate) {
  if (domain == Variable::Domain::kNormal) return a + b * variate;
  return domain == Variable::Domain::kUniform ? a + (b - a) * variate : variate / a;
}

/// A draw's first and last parameter, and how many entries it has.
template <class S>
struct Parameters {
  Value<S> a;
  Value<S> b;
  int count = 1;

  [[nodiscard]] bool is_undefined() const {
    return first_undefined(a) != nullptr || first_undefined(b) != nullptr;
  }
};

template <class S>
Parameters<S> parameters_of(const Variable& draw, Evaluator<S>& evaluator) {
  return {evaluator.evaluate(draw.args.front()), evaluator.evaluate(draw.args.back()),
          draw.count ? Matrices<S>::dimension(*draw.count, evaluator.evaluate(*draw.count)) : 1};
}

/// The draw whose k-th entry is `entry(k)`.
template <class S, class Entry>
Value<S> draw_of(const Variable& draw, int count, const Entry& entry) {
  Value<S> value(count, 1, S(), draw.count ? kVectorAxes : kNumberAxes);
  for (int k = 0; k < count; ++k) value.entries[k] = entry(k);
  return value;
}

/// A random variable with its parameters enclosed.
class Law {
 public:
  /// Throws BadInput if the parameters are surely not those of a law.
  Law(const Variable& draw, Parameters<Span> enclosures);

  /// The outcome that a uniform variate picks from a Bernoulli or a discrete law: the value, or
  /// its index. Throws Unevaluable if the enclosures leave that open.
  [[nodiscard]] int outcome(const Span& variate) const;

  Parameters<Span> parameters;
  bool is_standard = false;  ///< Whether a draw is its own variate.

 private:
  /// The chance of each outcome and those before it. The last is 1.
  std::vector<Span> cumulative_;
};

}  // namespace lemmata::language
