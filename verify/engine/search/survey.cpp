#include "lemmata/engine/search/survey.hpp"

#include "lemmata/engine/search/judge.hpp"

namespace lemmata {
namespace {

constexpr std::size_t kSampleSize = 100;
constexpr std::size_t kMostCandidates = 8;

void keep_shortest(std::vector<Tape>& tapes) {
  std::ranges::stable_sort(tapes, {}, &Tape::size);
  if (tapes.size() > kMostCandidates) tapes.resize(kMostCandidates);
}

}  // namespace

Survey::Part& Survey::part(const std::string& name) {
  const auto found = std::ranges::find(parts, name, &Part::name);
  return found != parts.end() ? *found : parts.emplace_back(Part{name});
}

void Survey::record(const Tape& tape, const std::vector<Assertion<double>>& assertions) {
  if (assertions.empty()) return;
  ++cases;
  for (const Assertion<double>& assertion : assertions) {
    if (assertion.relation == Relation::kTiersAgree) continue;
    Part& own = part(assertion.name);
    if (own.sample.size() < kSampleSize) own.sample.push_back(assertion);
    const std::optional<double> ratio = tightness(assertion);
    if (ratio && (!own.tightest || *ratio > own.tightest->tightness)) {
      own.tightest = {*ratio, tape, assertion};
    }
  }
  if (any_looks_violated(assertions)) {
    candidates.push_back(tape);
    keep_shortest(candidates);
  }
}

void Survey::merge(const Survey& later) {
  cases += later.cases;
  for (const Part& theirs : later.parts) {
    Part& own = part(theirs.name);
    const std::size_t taken = min(kSampleSize - own.sample.size(), theirs.sample.size());
    std::copy_n(theirs.sample.begin(), taken, std::back_inserter(own.sample));
    if (theirs.tightest &&
        (!own.tightest || theirs.tightest->tightness > own.tightest->tightness)) {
      own.tightest = theirs.tightest;
    }
  }
  candidates.insert(candidates.end(), later.candidates.begin(), later.candidates.end());
  keep_shortest(candidates);
}

Plot scatter_plot(const Survey::Part& part) {
  const Assertion<double>& first = part.sample.front();
  const auto holds_for_all = [&part](const auto& test) {
    return std::ranges::all_of(part.sample, test);
  };
  const bool logarithmic = holds_for_all([](const Assertion<double>& a) {
    return min(a.measured, a.predicted) >= -a.accuracy.resolution();
  });
  // Against one constant the cases would pile up on a vertical line, so they go by number instead.
  const bool constant =
      holds_for_all([&](const Assertion<double>& a) { return a.predicted == first.predicted; });

  Series cases{"first cases", Series::Style::kMeasured};
  Series tightest{"tightest case", Series::Style::kMeasured};
  std::vector<Point> predictions;
  const auto add = [&](Series& series, const Assertion<double>& a) {
    // On a logarithmic axis, rounding noise would pass for a small value.
    if (logarithmic && !constant && !(min(a.measured, a.predicted) > a.accuracy.resolution()))
      return;
    const double x = constant ? static_cast<double>(predictions.size() + 1) : a.predicted;
    series.points.push_back({x, a.measured});
    predictions.push_back({x, a.predicted});
  };
  for (const Assertion<double>& assertion : part.sample) add(cases, assertion);
  if (part.tightest) add(tightest, part.tightest->assertion);

  Series line{"predicted", Series::Style::kPredicted};
  if (first.relation == Relation::kAtMost) line.label = "upper bound";
  if (first.relation == Relation::kAtLeast) line.label = "lower bound";
  if (!predictions.empty()) {
    const auto [left, right] = std::ranges::minmax(predictions, {}, &Point::x);
    line.points = {left, right};
  }
  return {part.name,
          {constant ? "case" : line.label, logarithmic && !constant},
          {"measured", logarithmic && !constant},
          {cases, line, tightest}};
}

}  // namespace lemmata
