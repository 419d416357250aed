#include "lemmata/language/claims/search/findings.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "lemmata/language/core/terms/fold.hpp"

namespace lemmata::language {
namespace {

using Kind = Judgement::Kind;

constexpr int kMostAttempts = 1500;
constexpr int kMostDigits = 18;
/// A larger array is easier to check with its pattern than with some of its entries changed.
constexpr int kMostEntriesToSimplify = 40;

auto complexity(const Rational& x) { return std::tuple(exact_text(x).size(), abs(x)); }

/// Numbers that are easier to check by hand than x, the easiest first.
std::vector<Rational> simpler_than(const Rational& x) {
  std::vector<Rational> candidates{0, 1, -1, 2, -2, 3, Rational(1, 2), Rational(-1, 2)};
  const double size = std::abs(to_span(x).low);
  if (size > 1e-300 && size < 1e300) {
    const auto leading = static_cast<long>(std::floor(std::log10(size))) + 1;
    for (long digits = 0; digits <= kMostDigits; ++digits) {
      const Rational unit = whole_power(10, leading - digits);
      candidates.push_back(floor_of(x / unit) * unit);
      candidates.push_back(candidates.back() + unit);
    }
  }
  std::erase_if(candidates, [&x](const Rational& y) { return complexity(y) >= complexity(x); });
  std::ranges::stable_sort(candidates, {}, complexity);
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
  return candidates;
}

/// The exact text, with an exponent in place of a long run of zeros.
std::string short_text(const Rational& x) {
  constexpr long kMostZeros = 9;
  constexpr long kLargestExponent = 9999;
  std::string text = exact_text(x);
  if (x == 0 || text.find('/') != std::string::npos) return text;
  const auto point = static_cast<long>(std::min(text.find('.'), text.size()));
  std::string digits = text;
  std::erase(digits, '.');
  const std::size_t first = digits.find_first_of("123456789");
  const long exponent = point - static_cast<long>(first) - 1;
  digits = digits.substr(first, digits.find_last_not_of('0') + 1 - first);
  if (std::ssize(text) - std::ssize(digits) <= kMostZeros || std::abs(exponent) > kLargestExponent)
    return text;
  if (digits.size() > 1) digits.insert(1, ".");
  return fmt::format("{}{}e{}", x < 0 ? "-" : "", digits, exponent);
}

template <class S, class Write>
Witness written(const Problem& problem, const Assignment<S>& point, const Write& write) {
  using Shape = WitnessValue::Shape;
  Witness witness;
  for (const Variable& variable : problem.variables) {
    const Value<S>& value = point[witness.size()];
    Shape shape = variable.is_vector() ? Shape::kVector : Shape::kMatrix;
    if (variable.is_scalar()) shape = Shape::kScalar;
    WitnessValue& text = witness.emplace_back(WitnessValue{variable.name, shape});
    for (int i = 0; i < value.size(); ++i) {
      if (i == 0 || (shape == Shape::kMatrix && i % value.cols == 0)) text.rows.emplace_back();
      text.rows.back().push_back(write(value.entries[i]));
    }
  }
  return witness;
}

/// As the claim would read it, which may have a `pi` of its own.
std::string text_within(const Problem& problem, Term number) {
  const auto has_pi = [](const auto& named) {
    return std::ranges::any_of(named, [](const auto& one) { return one.name == "pi"; });
  };
  std::string text = to_text(number);
  if (!has_pi(problem.variables) && !has_pi(problem.definitions)) return text;
  return boost::replace_all_copy(text, "pi", "acos(-1)");
}

}  // namespace

Witness witness_of(const Problem& problem, const Assignment<Rational>& point) {
  return written(problem, point, short_text);
}

Judgement Findings::judged(const std::function<Judgement(const Problem&)>& judge_for) const {
  if (way == nullptr) return judge_for(problem_);
  Judgement narrow;
  try {
    narrow = judge_for(*way);
    if (!narrow.refutes()) return narrow;
  } catch (const BadInput&) {
    // The way may lack a guard that the claim has.
  }
  Judgement judgement = judge_for(problem_);
  if (judgement.kind == Kind::kViolated && judgement.detail.empty() &&
      narrow.kind == Kind::kViolated && way->subject.uses != 0)
    judgement.detail = narrow.detail;
  return judgement.kind == Kind::kHolds ? Judgement{Kind::kOutside} : judgement;
}

bool Findings::is_worth_keeping(const Judgement& judgement) {
  const bool met = judgement.kind == Kind::kHolds || judgement.kind == Kind::kViolated;
  met_hypotheses |= met;
  cases.reference += met ? 1 : 0;
  if (judgement.kind == Kind::kUndecided) {
    ++undecided;
    why_undecided = judgement.detail;
  }
  return judgement.refutes() && (!found_ || (!is_violated() && judgement.kind == Kind::kViolated));
}

Kind Findings::consider(const Assignment<Rational>& point) {
  const Judgement judgement = judged([&](const Problem& claim) { return judge(claim, point); });
  if (is_worth_keeping(judgement)) found_ = {judgement, point, witness_of(problem_, point)};
  return judgement.kind;
}

Kind Findings::consider(const std::vector<Term>& point) {
  return consider(Assignment<Term>(point.begin(), point.end()));
}

Kind Findings::consider(const Assignment<Term>& point) {
  const auto all_entries = [&point](bool (*test)(Term)) {
    return std::ranges::all_of(point, [test](const Value<Term>& value) {
      return std::ranges::all_of(value.entries, test);
    });
  };
  if (all_entries([](Term x) { return x->value.has_value(); })) {
    Assignment<Rational> rational;
    for (const Value<Term>& value : point)
      rational.push_back(value.map([](Term x) { return *x->value; }));
    return consider(rational);
  }
  Judgement judgement = judged([&](const Problem& claim) {
    Evaluator<Term> evaluator(claim);
    return judge(claim, evaluator, point);
  });
  if (judgement.refutes() && !all_entries(is_writable))
    judgement = {Kind::kUndecided, "a witness is too long to write"};
  const auto write = [this](Term x) { return text_within(problem_, x); };
  if (is_worth_keeping(judgement)) found_ = {judgement, {}, written(problem_, point, write)};
  return judgement.kind;
}

bool Findings::prefer(const Assignment<Rational>& point) {
  const Judgement judgement = judge(problem_, point);
  if (judgement.kind != found_->judgement.kind) return false;
  found_ = {judgement, point, witness_of(problem_, point)};
  return true;
}

bool Findings::simplify_entry(int variable, int entry, int& attempts) {
  const Variable& declared = problem_.variables[variable];
  for (const Rational& candidate : simpler_than(found_->point[variable].entries[entry])) {
    if (--attempts < 0) break;
    Assignment<Rational> point = found_->point;
    Value<Rational>& value = point[variable];
    const int row = entry / value.cols;
    const int col = entry % value.cols;
    // The last entry of a distribution takes up the change.
    if (declared.domain >= Variable::Domain::kStochastic) {
      Rational& last = declared.is_vector() ? value.entries.back() : value(row, value.cols - 1);
      last += value(row, col) - candidate;
    }
    value(row, col) = candidate;
    if (declared.is_symmetric()) value(col, row) = candidate;
    if (prefer(point)) return true;
  }
  return false;
}

void Findings::simplify() {
  int attempts = kMostAttempts;
  for (int round = 0, changes = 1; round < 3 && changes > 0; ++round) {
    changes = 0;
    for (int i = 0; i < std::ssize(found_->point); ++i) {
      if (found_->point[i].size() > kMostEntriesToSimplify) continue;
      for (int k = 0; k < found_->point[i].size(); ++k)
        changes += simplify_entry(i, k, attempts) ? 1 : 0;
    }
  }
}

Outcome Findings::refutation() {
  try {
    fits_budget(kWorkOnAWitness, [this] { simplify(); });
  } catch (const OutOfTime&) {
    // The witness stands as it is.
  } catch (const BadInput&) {
    // So it does if a simpler point meets a mistake that it does not.
  }
  const Judgement& judgement = found_->judgement;
  const std::string_view place = problem_.variables.empty() ? "The" : "At the witness the";
  Outcome outcome{.verdict = Verdict::kRefuted,
                  .evidence = judgement.exact ? Evidence::kExact : Evidence::kInterval,
                  .witness = found_->witness};
  if (judgement.kind == Kind::kUndefined) {
    outcome.reason =
        fmt::format("{} statement is undefined: it needs {}.", place, judgement.detail);
    outcome.figures.push_back({"undefined", 1.0});
  } else {
    outcome.reason = fmt::format("{} statement is false{}{}.", place,
                                 judgement.detail.empty() ? "" : ": ", judgement.detail);
  }
  return outcome;
}

}  // namespace lemmata::language
