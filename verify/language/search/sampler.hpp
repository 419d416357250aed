#pragma once

#include "lemmata/language/kernel/judge.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::language {

/// Binds the variables to enclosures of the point in one evaluator, and to their midpoints in the
/// other.
void bind_point(const Assignment<Rational>& point, Evaluator<Span>& intervals,
                Evaluator<double>& estimates);

/// The same exactly, in the current TermPool.
void bind_point(const Assignment<Rational>& point, Evaluator<Term>& exact);

/// What a sample says of a `prob` or a `mean`.
struct Sampled {
  double value = 0;
  Span interval{-kInfinity, kInfinity};  ///< A confidence interval.
  std::int64_t samples = 0;
  /// It saw enough of both outcomes, or of the tails, for its interval to be narrow.
  bool informative = false;
};

/// Draws at most `samples` times, and fewer if each is costly. `expectation` has these locals
/// around it. A sample that is undefined gives an interval that is not `defined`.
Sampled sample_expectation(const Problem& problem, const Assignment<Rational>& point,
                           const Expr& expectation, const Assignment<double>& locals,
                           std::int64_t samples, double error_level, const Stream& stream,
                           const std::function<void()>& check_time);

/// Why what sample_expectation gave for the same arguments must not refute a claim; empty if it
/// may. The first samples on each side of the estimate are evaluated again in exact arithmetic,
/// and so are the first that double intervals leave in doubt. Each must be confirmed.
std::string doubt_about(const Sampled& sampled, const Problem& problem,
                        const Assignment<Rational>& point, const Expr& expectation,
                        const Assignment<double>& locals, const Stream& stream,
                        const std::function<void()>& check_time);

}  // namespace lemmata::language
