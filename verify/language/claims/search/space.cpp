#include "lemmata/language/claims/search/space.hpp"

#include "lemmata/language/claims/search/exact/exact_point.hpp"
#include "lemmata/language/claims/search/exact/nearby.hpp"
#include "lemmata/language/claims/search/exact/reflections.hpp"

namespace lemmata::language {
namespace {

using Kind = Judgement::Kind;
using Why = TypedCases::Suspect::Why;

constexpr std::size_t kClimbers = 8;
constexpr int kShrinkAttempts = 1000;
constexpr Work kWorkOnAViolation = 4 * kBillion;
/// For the first case that is plainly false, which may have a spectrum of the largest size.
constexpr Work kWorkOnAPlainViolation = 18 * kBillion;
constexpr Work kWorkOnADoubt = kBillion / 10;
constexpr int kMostCleared = 60;  ///< After so many, fewer suspects are judged.
constexpr int kMostMisses = 24;
constexpr int kMostTies = 8;
constexpr std::size_t kSlightOfARound = 2;
constexpr int kMostSlight = 24;
/// A tight case with more entries is not worth exact arithmetic.
constexpr std::int64_t kMostEntriesOfATightCase = 150;
constexpr long kDecadesFromSingular = 40;
constexpr double kPlainlyFalse = -1e-4;

/// Far from overflow, and from where an equality can be met only roughly.
bool is_moderate(const Problem& problem, const Assignment<double>& point) {
  for (int i = 0; i < problem.size(); ++i) {
    const double size = largest_entry(point[i]);
    if (!problem.variables[i].is_integer() && (size > 1e4 || size < 1e-4)) return false;
  }
  return true;
}

}  // namespace

std::vector<TypedCases::Suspect> TypedCases::absorb(const std::vector<CaseNotes>& parts) {
  std::vector<Suspect> suspects;
  std::vector<Candidate> doubtful;
  std::vector<Candidate> slight;
  std::vector<Candidate> first;
  all.tightest.clear();
  for (const CaseNotes& part : parts) {
    findings_.cases.fast += part.met;
    if (!part.why_undecided.empty()) findings_.why_undecided = part.why_undecided;
    findings_.tightness = std::max(findings_.tightness, part.tightness);
    all.tried += part.tried;
    all.met += part.met;
    all.general += part.general;
    all.projected += part.projected;
    all.reach.merge(part.reach);
    for (const auto& [size, margin] : part.least_margins) all.add_margin(size, margin);
    all.descended.merge(part.descended);
    slight.insert(slight.end(), part.slight.begin(), part.slight.end());
    if (!part.tightest.empty() && part.tightest[0].point.empty())
      leads_.push_back(part.tightest[0]);
    for (const Candidate& candidate : part.suspects)
      suspects.push_back({Why::kViolated, candidate});
    all.tightest.insert(all.tightest.end(), part.tightest.begin(), part.tightest.end());
    doubtful.insert(doubtful.end(), part.doubtful.begin(), part.doubtful.end());
    first.insert(first.end(), part.first.begin(), part.first.end());
  }
  std::ranges::stable_sort(leads_, {}, &Candidate::margin);
  leads_.resize(std::min(leads_.size(), kClimbers));
  std::ranges::stable_sort(all.tightest, {}, &Candidate::margin);

  const std::size_t most = cleared_ < kMostCleared ? 18 : 3;
  const auto add = [&](Why why, std::vector<Candidate> candidates, std::size_t count) {
    std::ranges::stable_sort(candidates, {}, &Candidate::entries);
    candidates.resize(std::min(candidates.size(), count));
    for (Candidate& candidate : candidates) suspects.push_back({why, std::move(candidate)});
  };
  const auto tight = std::ranges::lower_bound(all.tightest, kClearlyFalse, {}, &Candidate::margin);
  add(Why::kViolated, {all.tightest.begin(), tight}, 2 * most);
  std::ranges::stable_sort(slight, {}, &Candidate::margin);
  slight.resize(std::min(slight.size(), kSlightOfARound));
  add(Why::kSlight, std::move(slight), kSlightOfARound);
  add(Why::kDoubtful, std::move(doubtful), most);
  // The very tightest may hide a violation under the rounding; for scalars the prover sees to that.
  if (!problem_.is_scalar())
    add(Why::kTight, {tight, tight + std::min<std::ptrdiff_t>(2, all.tightest.end() - tight)}, 2);
  add(Why::kMeetsHypotheses, std::move(first), most);
  return suspects;
}

Assignment<double> TypedCases::point_of(const Candidate& candidate) const {
  // The tape gave a point before, but perhaps with the help of sums kept from earlier cases.
  const Budget untimed({.deadline = kNoDeadline});
  return tester(std::numeric_limits<int>::max()).point_of(candidate).value();
}

Kind TypedCases::judge_suspect(const Suspect& suspect, const Assignment<double>& point) {
  const bool is_generated = suspect.candidate.point.empty();
  const double margin = suspect.candidate.margin;
  if (suspect.why == Why::kMeetsHypotheses)
    return judge_nearby(problem_, point, Wanted::kAnyPoint, findings_);
  if (misses_ < kMostMisses &&
      (suspect.why <= Why::kSlight || (std::isnan(margin) && !is_generated))) {
    return judge_nearby(problem_, point, Wanted::kCounterexample, findings_);
  }
  const Kind kind = findings_.consider(exact_point(problem_, point));
  if (kind == Kind::kViolated || problem_.is_scalar()) return kind;
  // Sides often touch at an end such as 0.1, or at entries of 1/3, which no double is.
  const int undecided = findings_.undecided;
  const Assignment<Rational> simple = exact_point(problem_, point, {Rounding::kFractions, true});
  if (margin < 1e-6) findings_.consider(simple);
  // A descent stops where doubles can no longer tell a definite matrix from a singular one.
  if (!is_generated &&
      std::ranges::count(problem_.variables, Variable::Domain::kPd, &Variable::domain) > 0)
    findings_.consider(barely_definite(problem_, simple, kDecadesFromSingular));
  findings_.undecided = undecided;
  return kind;
}

bool TypedCases::is_worth_judging(const Suspect& suspect) const {
  const auto& [why, candidate] = suspect;
  if (why == Why::kViolated) return candidate.entries < too_large_ || !has_unconfirmed;
  if (why == Why::kMeetsHypotheses) return !findings_.met_hypotheses && misses_ < kMostMisses;
  if (candidate.entries >= too_large_) return false;
  return std::isnan(candidate.margin) ||
         (candidate.entries <= kMostEntriesOfATightCase &&
          (why == Why::kSlight ? slight_ < kMostSlight : ties_ < kMostTies));
}

/// For a case whose statement is too costly to judge.
void TypedCases::check_hypotheses(const Assignment<double>& point) {
  fits_budget(kWorkOnADoubt, [&] {
    const TermPool pool;
    Evaluator<Term> evaluator(problem_);
    const Assignment<Term> exact = converted<Term>(exact_point(problem_, point));
    findings_.met_hypotheses |= judge_hypotheses(problem_, evaluator, exact).kind == Kind::kHolds;
  });
}

/// Counts what came of a suspect, and returns whether it was neither confirmed nor cleared.
bool TypedCases::tally(const Suspect& suspect, Kind kind) {
  const auto& [why, candidate] = suspect;
  const bool is_violated = why == Why::kViolated;
  slight_ += why == Why::kSlight ? 1 : 0;
  if (kind == Kind::kHolds && !(candidate.margin > 0)) {
    ++findings_.rounding_artefacts;
    ++cleared_;
  }
  if (kind == Kind::kUndecided && !is_violated && !problem_.is_scalar()) ++ties_;
  if (kind == Kind::kOutside && (is_violated || why == Why::kMeetsHypotheses)) ++misses_;
  // A descent keeps inside the hypotheses and watches its rounding error. A generated point may lie
  // just outside them, or be a tie that doubles get wrong, so it counts only if it is too large.
  return candidate.point.empty()
             ? kind == Kind::kUndecided &&
                   candidate.entries >= std::min(too_large_, kMostEntriesOfATightCase)
             : kind == Kind::kUndecided || kind == Kind::kOutside;
}

Kind TypedCases::judge_within_budget(const Suspect& suspect, const Assignment<double>& point) {
  const Candidate& candidate = suspect.candidate;
  const bool is_violated = suspect.why == Why::kViolated;
  const bool is_plain = is_violated && candidate.margin < kPlainlyFalse &&
                        candidate.region.octaves == 0 && is_moderate(problem_, point);
  Work work = is_violated || !findings_.met_hypotheses ? kWorkOnAViolation : kWorkOnADoubt;
  if (is_plain && !has_unconfirmed) work = kWorkOnAPlainViolation;
  Kind kind = Kind::kUndecided;
  const auto judge_it = [&] { kind = judge_suspect(suspect, point); };
  const bool is_too_large = candidate.entries >= too_large_ && !is_violated;
  if ((is_too_large || !fits_budget(work, judge_it)) && !problem_.is_scalar()) {
    too_large_ = std::min(too_large_, candidate.entries);
    if (!findings_.met_hypotheses) check_hypotheses(point);
  }
  const bool is_open = tally(suspect, kind);
  has_unconfirmed |= is_plain && is_open;
  return kind;
}

std::optional<Shrinking> TypedCases::confirm(const Suspect& suspect) {
  if (!is_worth_judging(suspect)) return std::nullopt;
  const Candidate& candidate = suspect.candidate;
  Assignment<double> point = point_of(candidate);
  if (suspect.why == Why::kViolated) point = with_few_reflections(problem_, std::move(point));
  const bool was_refuted = findings_.is_refuted();
  const Kind kind = judge_within_budget(suspect, point);
  if (kind != Kind::kViolated && (kind != Kind::kUndefined || was_refuted)) return std::nullopt;

  if (!candidate.point.empty() || candidate.region.size != 0) {
    fits_budget(kWorkOnAWitness, [&] { round_witness(problem_, point, findings_); });
    return std::nullopt;
  }
  if (problem_.is_scalar()) return std::nullopt;
  shrinking_ = candidate.region;
  const auto evaluator = std::make_shared<CaseEvaluator>(problem_, kShrinkAttempts);
  const auto still_fails = [this, evaluator, kind](const Tape& tape) -> std::optional<Tape> {
    if (!evaluator->has_budget() || evaluator->probe(tape, shrinking_) > 0) return std::nullopt;
    Choices choices = Choices::replaying(tape);
    const std::optional<Assignment<double>> next = evaluator->point_of(choices, shrinking_);
    if (!next || judge(problem_, exact_point(problem_, *next)).kind != kind) return std::nullopt;
    return choices.tape();
  };
  return Shrinking{candidate.tape, still_fails, kShrinkAttempts, kWorkOnAWitness};
}

void TypedCases::accept(const Tape& tape) {
  const Assignment<double> point = point_of({.tape = tape, .region = shrinking_});
  fits_budget(kWorkOnAWitness, [&] {
    findings_.prefer(exact_point(problem_, point));
    round_witness(problem_, point, findings_);
  });
}

}  // namespace lemmata::language
