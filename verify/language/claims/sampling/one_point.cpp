#include "lemmata/language/claims/sampling/one_point.hpp"

#include <fmt/format.h>

#include "lemmata/language/claims/sampling/circuit.hpp"
#include "lemmata/language/claims/sampling/expectation.hpp"
#include "lemmata/language/core/terms/precise.hpp"

namespace lemmata::language {
namespace {

using Result = PointTest::Result;

constexpr std::size_t kEstimatesShown = 2;

std::string describe(const Expr& expr, const Expectation& result) {
  std::string text =
      fmt::format("{} is in [{:.4g}, {:.4g}], from {} samples", expr.where.text(),
                  result.interval.low + 0.0, result.interval.high + 0.0, result.samples);
  if (result.undecided > 0)
    return fmt::format("{} of which exact arithmetic cannot decide {}", text, result.undecided);
  if (expr.args[0].is_condition) return text;
  return fmt::format("{} that average {:.4g}", text, result.value + 0.0);
}

/// The statement is evaluated exactly, with an unknown for each estimate. The circuit that results
/// is then enclosed over their intervals.
class Tester {
 public:
  Tester(const Problem& problem, const Assignment<Rational>& point, std::int64_t samples,
         double error_level, const Stream& stream)
      : problem_(problem),
        point_(point),
        samples_(samples),
        error_level_(error_level),
        stream_(stream) {}

  PointTest run() {
    Evaluator<Term> evaluator(problem_);
    for (int i = 0; i < problem_.size(); ++i)
      evaluator.bind(i, point_[i].map([](const Rational& x) { return Term(x); }));
    evaluator.expectation = [this](const Expr& expr, const Assignment<Term>& locals) {
      return unknown_for(expr, locals);
    };
    const Term statement = evaluator.scalar(problem_.subject);
    const Circuit circuit(statement, unknowns_);

    PointTest test{.margin = circuit.margin(each(&Expectation::value)),
                   .varies = std::ranges::any_of(estimates_, &Expectation::varies),
                   .estimates = static_cast<int>(estimates_.size()),
                   .detail = fmt::format("{}", fmt::join(shown_, ", and "))};
    for (const Expectation& one : estimates_) test.samples += one.samples;
    const bool is_undefined = Scalars<Term>::is_undefined(statement) ||
                              std::ranges::any_of(estimates_, &Expectation::undefined);
    test.result = is_undefined ? Result::kUndefined : result_of(circuit, test);
    if (std::isnan(test.margin)) test.margin = kInfinity;
    return test;
  }

 private:
  template <class Field>
  [[nodiscard]] std::vector<Field> each(Field Expectation::*field) const {
    std::vector<Field> values;
    values.reserve(estimates_.size());
    for (const Expectation& one : estimates_) values.push_back(one.*field);
    return values;
  }

  [[nodiscard]] Result result_of(const Circuit& circuit, const PointTest& test) const {
    const auto truth = [&](Span Expectation::*interval) {
      return Scalars<Span>::known(circuit.enclosures(each(interval)).back());
    };
    if (const std::optional<bool> known = truth(&Expectation::interval))
      return *known ? Result::kPassed : Result::kFailed;
    if (truth(&Expectation::apparent) == false) return Result::kDoubted;
    if (std::isnan(test.margin) && std::ranges::all_of(estimates_, &Expectation::varies))
      return Result::kDoubted;
    if (truth(&Expectation::cautious) == true) return Result::kPlausible;
    if (!std::ranges::all_of(each(&Expectation::interval), &Span::is_bounded))
      return Result::kUnbounded;
    const auto is_rare = [](const Expectation& one) { return !one.varies && one.undecided == 0; };
    return std::ranges::any_of(estimates_, is_rare) ? Result::kRare : Result::kClose;
  }

  /// The j-th estimate spends the share 1/(j(j+1)) of the error level; these sum to 1.
  Term unknown_for(const Expr& expr, Assignment<Term> locals) {
    // Those that it does not read may be undefined, or be estimates.
    std::fill_n(locals.begin(), std::min<std::size_t>(expr.first_local, locals.size()), Term(0));
    std::vector<int> key{expr.index};
    for (const Value<Term>& local : locals) {
      key.insert(key.end(), {local.rows, local.cols, local.axes.down, local.axes.across});
      for (const Term entry : local.entries) key.push_back(entry->id);
    }
    if (const auto found = known_.find(key); found != known_.end()) return found->second;

    Integrand integrand{problem_, point_, expr.args[0], {}};
    for (const Value<Term>& local : locals) integrand.locals.push_back(local.map(constant_of));
    const auto j = static_cast<double>(estimates_.size() + 1);
    const Expectation result =
        estimate(integrand, samples_, error_level_ / (j * (j + 1)), stream_.fork(known_.size()));
    estimates_.push_back(result);
    if (shown_.size() < kEstimatesShown && !result.undefined)
      shown_.push_back(describe(expr, result));
    return known_[key] = unknowns_.add();
  }

  static Constant constant_of(Term x) {
    if (!x->is_closed()) throw Unevaluable("a parameter of 'prob' or 'mean' is itself an estimate");
    return {x->value, tight_span(x)};
  }

  const Problem& problem_;
  const Assignment<Rational>& point_;
  std::int64_t samples_;
  double error_level_;
  const Stream& stream_;
  TermPool pool_;
  Unknowns unknowns_;
  std::vector<Expectation> estimates_;      ///< One for each unknown.
  std::map<std::vector<int>, Term> known_;  ///< By the expression and its locals.
  std::vector<std::string> shown_;
};

}  // namespace

PointTest test_point(const Problem& problem, const Assignment<Rational>& point,
                     std::int64_t samples, double error_level, const Stream& stream) {
  try {
    return Tester(problem, point, samples, error_level, stream).run();
  } catch (const Unevaluable& why) {
    return {.detail = why.what()};
  }
}

}  // namespace lemmata::language
