#include "lemmata/language/claims/sampling/sampled_claim.hpp"

#include <atomic>

#include <fmt/format.h>

#include "lemmata/language/claims/reach.hpp"
#include "lemmata/language/claims/sampling/boundaries.hpp"
#include "lemmata/language/claims/sampling/conclusion.hpp"
#include "lemmata/language/claims/sampling/points.hpp"
#include "lemmata/language/claims/search/trend.hpp"

namespace lemmata::language {
namespace {

using Result = PointTest::Result;

constexpr PerEffort<int> kCorners{16, 32, 64};
constexpr PerEffort<int> kSpread{16, 48, 128};
constexpr PerEffort<int> kLandmarks{12, 24, 64};
constexpr PerEffort<int> kFirstPoints{48, 112, 288};  ///< Awkward ones make up the number.
constexpr PerEffort<int> kCentres{8, 16, 48};
constexpr PerEffort<int> kJumps{24, 48, 144};
constexpr PerEffort<int> kNearEnds{24, 48, 144};
constexpr PerEffort<int> kBoundaries{24, 48, 144};
constexpr PerEffort<int> kClimbs{4, 6, 12};
constexpr int kLeaders = 3;  ///< The points that a climb steps from.
constexpr int kSteps = 4;    ///< From each.
/// The steps by which the tightest point is followed, as shares of its distance from an end.
constexpr std::array kShares{0.5, 0.5, 0.25, 0.25, 0.12, 0.12, 0.06, 0.06, 0.03, 0.03};
constexpr int kAround = 6;  ///< Points of each such step.
/// Reals are also tried at 10^±these, on so many ways to infinity or to an end at 0.
constexpr std::array kDecades{4, 9, 18, 36, 72, 144};
constexpr int kMostRays = 8;
constexpr int kWorkOfFarPoints = 400;  ///< The whole budget over that of one.

/// A look tests at most `points` of those that the look before left open. The first tests all.
struct Look {
  PerEffort<int> samples;
  PerEffort<int> points;
};
constexpr std::array kLooks{
    Look{{1000, 2000, 4000}, {}},
    Look{{5000, 12'000, 30'000}, {16, 40, 120}},
    Look{{25'000, 80'000, 300'000}, {4, 6, 16}},
    Look{{100'000, 500'000, 2'000'000}, {2, 2, 4}},
};
constexpr int kLastLook = kLooks.size() - 1;
constexpr int kSamplesAlone = 4;  ///< The factor on the last look, for a claim with no variables.
/// How often the later looks are gone through, while every point may still pass.
constexpr int kRounds = 8;

bool is_open(Result result) {
  return result != Result::kFailed && result != Result::kPassed && result != Result::kUndefined;
}

/// Least for the points that are likeliest to refute the claim. Where no two samples differ, a
/// small margin only shows a far tail, and a large one is the sooner decided.
std::pair<int, double> rank(const PointTest& test) {
  if (test.result == Result::kDoubted) return {test.varies ? 0 : 2, test.margin};
  return test.varies ? std::pair(1, test.margin) : std::pair(3, -test.margin);
}

class Search {
 public:
  Search(const Problem& problem, const Context& context, Work work)
      : problem_(problem), context_(context), work_(work), points_(problem) {}

  /// What it has found stays in `tried` if it throws OutOfTime.
  void run() {
    const Stream stream = context_.stream.fork("points");
    const Effort effort = context_.effort;
    choose([&] { points_.add_corners(kCorners.at(effort), stream.fork("corners")); });
    if (!problem_.variables.empty()) {
      choose([&] { points_.add_spread(kSpread.at(effort), stream.fork("spread")); });
      choose([&] { points_.add_landmarks(kLandmarks.at(effort), stream.fork("landmarks")); });
      const int rest = kFirstPoints.at(effort) - static_cast<int>(points_.all().size());
      choose([&] { points_.add_awkward(rest, stream.fork("awkward")); });
      choose([&] { points_.add_centres(kCentres.at(effort), stream.fork("centres")); });
      choose([&] { points_.add_jumps(kJumps.at(effort)); });
      choose([&] { points_.add_near_ends(kNearEnds.at(effort), stream.fork("ends")); });
      choose([&] {
        met_boundaries = points_.add_boundaries(kBoundaries.at(effort), stream.fork("boundaries"));
      });
    }
    test_new_points();
    for (int climb = 0; climb < kClimbs.at(effort) && !is_refuted(); ++climb) {
      const auto leaders = best(kLeaders, [this](std::size_t i) { return tried[i].test.varies; });
      choose([&] {
        for (const std::size_t i : leaders) points_.add_near(i, kSteps, stream.fork(climb).fork(i));
      });
      test_new_points();
    }
    for (const double share : kShares) {
      const auto leaders = best(1, [this](std::size_t i) { return tried[i].test.varies; });
      if (leaders.empty() || is_refuted()) break;
      choose([&] { points_.add_around(leaders[0], kAround, share); });
      test_new_points();
    }
    go_far();
    for (int round = 0; round < kRounds && (round == 0 || may_all_pass()); ++round) {
      for (int look = 1; look <= kLastLook && !is_refuted(); ++look) {
        test(best(kLooks.at(look).points.at(context_.effort),
                  [&](std::size_t i) { return next_look_[i] == look; }),
             look);
      }
    }
  }

  std::vector<TriedPoint> tried;
  std::atomic<std::int64_t> samples = 0;
  bool met_boundaries = false;  ///< Whether those of the events were all looked for.
  std::string trend;            ///< Where the margin would change sign, if it went on as it does.

 private:
  static constexpr int kNoLook = -1;

  /// Each way of choosing points has a budget of its own, so that a costly one leaves the others.
  void choose(const std::function<void()>& add) const { fits_budget(work_ / 16, add); }

  void test_new_points() {
    std::vector<std::size_t> added;
    for (; taken_ < points_.all().size(); ++taken_) {
      added.push_back(tried.size());
      tried.push_back({points_.all()[taken_], {.detail = "the time ran out"}});
      next_look_.push_back(0);
    }
    test(added, 0);
  }

  /// From the tightest point, along each real toward infinity and toward 0. It adds the last
  /// points.
  void go_far() {
    const auto leaders = best(1, [](std::size_t /*i*/) { return true; });
    int rays = 0;
    for (int i = 0; i < problem_.size() && !leaders.empty(); ++i) {
      const Variable& variable = problem_.variables[i];
      if (variable.domain != Variable::Domain::kReal) continue;
      for (const int side : {1, -1}) {
        const std::optional<double> end =
            fixed_end(problem_, side > 0 ? variable.high : variable.low, side);
        if (!end || (*end != 0 && !std::isinf(*end)) || ++rays > kMostRays) continue;
        if (!is_refuted()) follow_ray(leaders[0], i, *end == 0 ? -side : side, *end == 0 ? -1 : 1);
      }
    }
  }

  /// The points share their draws, so that their margins differ by no noise. Doubles may fail so
  /// far out, so a point that says nothing either way is left out, and counts as not reached.
  void follow_ray(std::size_t from, int variable, int sign, int direction) {
    std::vector<double> margins;
    for (const int decades : kDecades) {
      choose([&] { points_.add_moved(from, variable, sign * std::pow(10, direction * decades)); });
      if (taken_ == points_.all().size()) continue;
      const Assignment<Rational>& point = points_.all()[taken_++];
      PointTest test;
      fits_budget(work_ / kWorkOfFarPoints, [&] {
        test = test_point(problem_, point, kLooks[0].samples.at(context_.effort), level_of(0),
                          context_.stream.fork("far"));
      });
      samples += test.samples;
      const bool is_against = test.result == Result::kDoubted && test.varies && test.margin < 0;
      if (is_open(test.result) ? !is_against : test.result == Result::kUndefined) return;
      margins.push_back(test.margin);
      next_look_.push_back(is_against ? 1 : kNoLook);
      tried.push_back({point, std::move(test)});
      if (is_refuted()) return;
    }
    std::array<double, 4> last{};
    if (margins.size() < last.size()) return;
    std::copy(margins.end() - last.size(), margins.end(), last.begin());
    if (would_change_sign(last, kDecades.back(), kInfinity)) {
      trend = fmt::format("{} beyond {:g}", problem_.variables[variable].name,
                          sign * std::pow(10, direction * kDecades.back()));
    }
  }

  /// The most points that a look can test over the whole search.
  [[nodiscard]] int most_tests(int look) const {
    const Effort effort = context_.effort;
    if (problem_.variables.empty()) return 1;
    if (look > 0) return kRounds * kLooks.at(look).points.at(effort);
    return kFirstPoints.at(effort) + kCentres.at(effort) + kJumps.at(effort) +
           kNearEnds.at(effort) + kBoundaries.at(effort) + kClimbs.at(effort) * kLeaders * kSteps +
           static_cast<int>(kShares.size() * kAround + kDecades.size() * kMostRays);
  }

  [[nodiscard]] double level_of(int look) const {
    return kErrorLevel / kLooks.size() / most_tests(look);
  }

  /// Each look has an equal share of the error level, and draws fresh samples. So the level holds
  /// however the points were chosen from earlier ones.
  void test(const std::vector<std::size_t>& chosen, int look) {
    const double level = level_of(look);
    const Work work = work_ / std::max<Work>(look == 0 ? std::ssize(tried) : std::ssize(chosen), 1);
    const int size = kLooks.at(look).samples.at(context_.effort) *
                     (look == kLastLook && problem_.variables.empty() ? kSamplesAlone : 1);
    parallel_for(chosen.size(), [&](std::size_t k) {
      check_time();
      const std::size_t i = chosen[k];
      PointTest& latest = tried[i].test;
      const int each = size / std::max(latest.estimates / 2, 1);
      PointTest result{.detail = "it used up its budget of work, of which --effort gives more"};
      fits_budget(work, [&] {
        result =
            test_point(problem_, tried[i].point, each, level, context_.stream.fork(look).fork(i));
      });
      samples += result.samples;
      const bool was_tested = result.result != Result::kUntested;
      next_look_[i] = was_tested && is_open(result.result) && look < kLastLook ? look + 1 : kNoLook;
      if (was_tested || look == 0) latest = std::move(result);
    });
  }

  /// The first `count` by rank, of the points that are eligible.
  [[nodiscard]] std::vector<std::size_t> best(
      std::size_t count, const std::function<bool(std::size_t)>& is_eligible) const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < tried.size(); ++i) {
      if (is_eligible(i)) found.push_back(i);
    }
    std::ranges::stable_sort(found, {}, [this](std::size_t i) { return rank(tried[i].test); });
    found.resize(std::min(found.size(), count));
    return found;
  }

  [[nodiscard]] bool is_refuted() const {
    return std::ranges::any_of(
        tried, [](const TriedPoint& one) { return one.test.result == Result::kFailed; });
  }

  [[nodiscard]] bool may_all_pass() const {
    for (std::size_t i = 0; i < tried.size(); ++i) {
      if (next_look_[i] == kNoLook && tried[i].test.result != Result::kPassed) return false;
    }
    return true;
  }

  const Problem& problem_;
  const Context& context_;
  Work work_;
  Points points_;
  std::size_t taken_ = 0;       ///< The points that have been tested.
  std::vector<int> next_look_;  ///< For each point tried.
};

/// Every point that is tried meets the hypotheses.
Coverage coverage_of(const Problem& problem, const std::vector<TriedPoint>& tried) {
  Reach reach;
  std::vector<Assignment<double>> tested;
  for (const TriedPoint& one : tried) {
    if (one.test.result != Result::kUntested)
      reach.add(problem, tested.emplace_back(in_doubles(one.point)));
  }
  Coverage coverage = reach.coverage(problem, std::ssize(tried), std::ssize(tried));
  for (int i = 0; i < problem.size() && !tested.empty(); ++i) {
    const Variable& variable = problem.variables[i];
    if (variable.domain != Variable::Domain::kReal) continue;
    const auto value = [i](const Assignment<double>& point) { return point[i](0, 0); };
    const auto [least, greatest] = std::ranges::minmax_element(tested, {}, value);
    if (!variable.low.at)
      coverage.untested.push_back(fmt::format("{} < {:g}", variable.name, value(*least)));
    if (!variable.high.at)
      coverage.untested.push_back(fmt::format("{} > {:g}", variable.name, value(*greatest)));
  }
  const auto open =
      std::ranges::count_if(tried, [](const TriedPoint& one) { return is_open(one.test.result); });
  if (open > 0)
    coverage.untested.push_back(std::to_string(open) + " of those, which the samples left open");
  return coverage;
}

}  // namespace

Outcome test_by_sampling(const Problem& problem, const Context& context, Work work,
                         bool accept_partial) {
  Search search(problem, context, work);
  bool in_time = true;
  try {
    search.run();
  } catch (const OutOfTime&) {
    in_time = false;
  }
  Outcome outcome = conclude(problem, search.tried, accept_partial || !in_time);
  outcome.cases.fast = search.samples;
  if (outcome.verdict == Verdict::kSupported && !search.trend.empty()) {
    outcome.verdict = Verdict::kInconclusive;
    outcome.reason +=
        fmt::format(" But the margin keeps shrinking, and would change sign at {}.", search.trend);
  }
  if (outcome.verdict != Verdict::kRefuted && !problem.variables.empty()) {
    Coverage coverage = coverage_of(problem, search.tried);
    const std::vector<std::string> gaps = gaps_between(problem, search.tried);
    coverage.untested.insert(coverage.untested.end(), gaps.begin(), gaps.end());
    outcome.coverage = std::move(coverage);
    if (outcome.verdict == Verdict::kSupported && !gaps.empty() && !search.met_boundaries &&
        !accept_partial) {
      outcome.verdict = Verdict::kInconclusive;
      outcome.reason += fmt::format(" But it may fail at {}.", gaps.front());
    }
  }
  if (in_time || outcome.verdict == Verdict::kRefuted) return outcome;
  outcome.verdict = Verdict::kInconclusive;
  outcome.reason = "It ran out of time. A longer --timeout or a lower --effort would finish it." +
                   (search.tried.empty() ? "" : ' ' + outcome.reason);
  return outcome;
}

}  // namespace lemmata::language
