#include "lemmata/language/claims/search/cases.hpp"

#include "lemmata/language/claims/search/descent/descent.hpp"
#include "lemmata/language/claims/search/exact/exact_point.hpp"
#include "lemmata/language/claims/search/hypotheses.hpp"
#include "lemmata/language/claims/search/resize.hpp"
#include "lemmata/language/claims/search/trend.hpp"
#include "lemmata/language/core/evaluate/matrices.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

constexpr std::size_t kKept = 6;              ///< Of each kind of case, by one task.
constexpr std::int64_t kStepsPerCase = 4000;  ///< On average.
constexpr std::int64_t kStepsOfOneCase = 8'000'000;
constexpr std::int64_t kWorkOfADescent = 1'500'000;
constexpr int kRandomSteps = 300;
constexpr int kMostSweeps = 8;        ///< Through all the ways to bend an array.
constexpr double kFarEnough = -1e-3;  ///< A climb stops at this margin.
constexpr double kAboveNoise = -1e-14;
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

/// Keeps the few of least margin, in order.
void keep_if_tight(std::vector<Candidate>& kept, Candidate candidate) {
  const auto place = std::ranges::upper_bound(kept, candidate.margin, {}, &Candidate::margin);
  kept.insert(place, std::move(candidate));
  if (kept.size() > kKept) kept.pop_back();
}

}  // namespace

CaseEvaluator::CaseEvaluator(const Problem& problem, std::int64_t cases)
    : problem_(problem),
      evaluator_(problem),
      budget_(cases * kStepsPerCase),
      zero_(Hypotheses(problem).equalities.empty() ? 0 : 1e-7),
      sizes_(problem),
      orthogonal_count_(orthogonal_count(problem)) {}

bool CaseEvaluator::has_violation() const {
  return !notes.tightest.empty() && notes.tightest.front().margin < kFarEnough;
}

std::optional<Assignment<double>> CaseEvaluator::point_of(Choices& choices, const Region& region) {
  evaluator_.most_steps = evaluator_.steps + std::max(budget_, kStepsOfOneCase);
  try {
    return generate(problem_, evaluator_, choices, region);
  } catch (const Unevaluable&) {
    return std::nullopt;
  }
}

std::optional<Assignment<double>> CaseEvaluator::point_of(const Candidate& candidate) {
  if (!candidate.point.empty()) return candidate.point;
  Choices choices = Choices::replaying(candidate.tape);
  return point_of(choices, candidate.region);
}

void CaseEvaluator::bind(const Assignment<double>& point) {
  evaluator_.most_steps = evaluator_.steps + std::max(budget_, kStepsOfOneCase);
  for (int i = 0; i < problem_.size(); ++i) evaluator_.bind(i, point[i]);
}

double CaseEvaluator::margin(Checking checked) {
  try {
    double met = 1;
    for (auto i = checked == Checking::kAll ? 0 : orthogonal_count_;
         checked != Checking::kNothing && i < std::ssize(problem_.assumptions) && met > 0; ++i) {
      met = evaluator_.scalar(problem_.assumptions[i]);
    }
    if (met <= 0) return kInfinity;
    evaluator_.compared = {};
    return std::isnan(met) ? met : evaluator_.scalar(problem_.subject);
  } catch (const Unevaluable& why) {
    notes.why_undecided = why.what();
    return kInfinity;
  } catch (const TooManyEntries&) {
    // A size with no upper end is bound to pass the limit, and that is no mistake.
    return sizes_.unbounded != 0 ? kInfinity : kNan;
  } catch (const BadInput&) {
    return kNan;  // If the mistake is real, the exact evaluation meets it too.
  }
}

// A violation that comes from rounding does not survive a small change of the entries.
bool CaseEvaluator::may_be_rounding(const Assignment<double>& point, double margin) {
  const double gap = evaluator_.compared.high - evaluator_.compared.low;
  Assignment<double> moved = point;
  for (int i = 0; i < problem_.size(); ++i) {
    Value<double>& a = moved[i];
    for (int k = 0; k < a.size() && !problem_.variables[i].is_scalar(); ++k) {
      const int row = k / a.cols + 1;
      const int col = k % a.cols + 1;
      a.entries[k] *= 1 - 1e-13 * (1 + (row * col + row + col + i) % 7);
    }
  }
  bind(moved);
  const double next = this->margin(Checking::kNothing);
  const double next_gap = evaluator_.compared.high - evaluator_.compared.low;
  return !(std::abs(next - margin) <= -margin / 10) ||
         std::abs(next_gap - gap) > std::abs(gap) / 10;
}

/// The first few are kept, and as many of the most violated, which are the least likely to be
/// noise.
void CaseEvaluator::add_doubtful(Candidate candidate) {
  if (notes.doubtful.size() < kKept) notes.doubtful.push_back(candidate);
  if (candidate.margin < kAboveNoise && candidate.margin > kClearlyFalse)
    keep_if_tight(notes.slight, std::move(candidate));
}

/// Right after the margin is found. Returns whether the case is a general one.
bool CaseEvaluator::note(const Assignment<double>& point, Candidate candidate) {
  const double margin = candidate.margin;
  bool is_nonzero = true;
  bool is_large = sizes_.variables == 0;
  double size = 0;
  for (int i = 0; i < problem_.size(); ++i) {
    candidate.entries += point[i].size();
    is_nonzero &= problem_.variables[i].is_scalar() || largest_entry(point[i]) > zero_;
    is_large |= point[i].size() > 1;
    if ((sizes_.variables & only(i)) != 0) size = std::clamp(point[i](0, 0), size, 1e9);
  }
  const bool is_general = is_nonzero && is_large && !std::isnan(margin);
  const Expr* compared = evaluator_.compared.expr;
  const double low = evaluator_.compared.low;
  const double high = evaluator_.compared.high;
  if (!std::isnan(margin)) {
    ++notes.met;
    notes.general += is_general ? 1 : 0;
    notes.reach.add(problem_, point);
    if (size > 0) notes.add_margin(static_cast<int>(size), margin);
    if (notes.first.empty()) notes.first.push_back(candidate);
  }
  if (std::isnan(margin) || margin == -kTie ||
      (margin < 0 && !problem_.is_scalar() &&
       (margin > kClearlyFalse || may_be_rounding(point, margin)))) {
    add_doubtful(std::move(candidate));
    return is_general;
  }
  if (compared == &problem_.subject && compared->op != Op::kEqual && low >= 0 && high > 1e-6 &&
      std::isfinite(low + high)) {
    notes.tightness = std::max(notes.tightness, std::optional(std::min(low / high, 1.0)));
  }
  // Where the sides are simply equal there is no slope to descend.
  if (margin == kTie && candidate.point.empty()) {
    if (notes.ties.size() < kKept) notes.ties.push_back(std::move(candidate));
    return is_general;
  }
  keep_if_tight(notes.tightest, std::move(candidate));
  return is_general;
}

double CaseEvaluator::attempt(Choices& choices, const Candidate& like) {
  ++notes.tried;
  const std::optional<Assignment<double>> point = point_of(choices, like.region);
  const double found = point ? margin(Checking::kAllButOrthogonality) : kInfinity;
  if (found == kInfinity) return found;
  note(*point, {choices.tape(), found, like.region});
  return std::abs(found) == kTie ? kInfinity : found;
}

double CaseEvaluator::probe(const Tape& tape, const Region& region) {
  Choices choices = Choices::replaying(tape);
  return point_of(choices, region) ? without_floor(margin(Checking::kAllButOrthogonality))
                                   : kInfinity;
}

/// The evaluator's margin has a floor under the size of the sides, which would distort a trend.
double CaseEvaluator::without_floor(double found) const {
  const auto& sides = evaluator_.compared;
  const bool is_ratio = found > kTie && found < kInfinity && sides.expr == &problem_.subject &&
                        sides.low * sides.high > 0;
  return is_ratio ? (sides.high - sides.low) / std::abs(sides.high + sides.low) : found;
}

double CaseEvaluator::margin_at(const Assignment<double>& point) {
  bind(point);
  return margin(Checking::kAllButOrthogonality);
}

void CaseEvaluator::wander(Assignment<double> point, Stream& stream) {
  bind(point);
  double least = margin(Checking::kAll);
  for (int i = 0; i < kRandomSteps && has_budget() && least > kFarEnough; ++i) {
    Assignment<double> moved = point;
    Choices choices([&stream] { return stream.word(); });
    const double next =
        nudge(problem_, evaluator_, moved, choices) ? margin(Checking::kAll) : kInfinity;
    if (!(next <= least) || next == kTie) continue;
    point = std::move(moved);
    least = next;
  }
  bind(point);
  least = margin(Checking::kAll);
  if (least != kInfinity) note(point, {.margin = least, .point = point});
}

bool CaseEvaluator::bend(Assignment<double> point) {
  double least = without_floor(margin_at(point));
  if (!(least > kTie && least < kInfinity)) return false;
  const auto improves = [&](int variable, int wave, double height) {
    if (!has_budget() || least < kFarEnough) return false;
    Assignment<double> moved = point;
    if (!bend_array(problem_, variable, moved[variable], wave, height)) return false;
    const double next = without_floor(margin_at(moved));
    if (!(next < least - 1e-9) || std::abs(next) == kTie) return false;
    point = std::move(moved);
    least = next;
    return true;
  };
  std::array margins{least, least, least};  // After the latest whole sweeps.
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    for (int k = 0; k < kWaves * problem_.size(); ++k) {
      double height = 0.2 / (1 + sweep);
      if (!improves(k / kWaves, k % kWaves, height)) height = -height;
      while (std::abs(height) < 2 && improves(k / kWaves, k % kWaves, height)) height *= 2;
    }
    if (!has_budget()) break;
    margins = {margins[1], margins[2], least};
    if (margins[1] - least < least / 1000) break;
  }
  ++notes.tried;
  const double found = margin_at(point);
  if (found != kInfinity) note(point, {.margin = found, .point = point});
  return would_fall_below_zero(margins, 1, 1 << kMostSweeps);
}

void CaseEvaluator::descend(const Assignment<double>& start, Coordinates coordinates, double jitter,
                            Stream& stream, int length) {
  ++notes.tried;
  std::optional<SmoothProblem> smooth;
  try {
    smooth.emplace(problem_, start, coordinates);
  } catch (const Unevaluable&) {
    // Random steps need no compiled form.
  } catch (const BadInput&) {
    // It may lie in a branch that is not taken.
  }
  try {
    if (!smooth) return wander(start, stream);
    const std::int64_t work = length * kWorkOfADescent;
    const std::optional<Descent> end = language::descend(*smooth, jitter, stream, work);
    if (!end) return;
    notes.tried += end->cases;
    notes.met += end->cases;
    bind(end->point);
    double found = margin(Checking::kNothing);
    if (found == kInfinity) return;
    if (found < -kTie && !end->is_violated && end->cases > 0) found = kTie;
    notes.descended.add(problem_, end->point);
    const bool is_unfinished = smooth->program.work > work;
    if (note(end->point, {.margin = found, .point = end->point, .is_unfinished = is_unfinished}))
      ++notes.projected;
  } catch (const Unevaluable& why) {
    notes.why_undecided = why.what();
  }
}

}  // namespace lemmata::language
