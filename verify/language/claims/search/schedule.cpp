#include "lemmata/language/claims/search/schedule.hpp"

#include <bit>

#include <fmt/format.h>

#include "lemmata/language/claims/search/exact/exact_point.hpp"
#include "lemmata/language/claims/search/hypotheses.hpp"
#include "lemmata/language/claims/search/resize.hpp"
#include "lemmata/language/claims/search/space.hpp"
#include "lemmata/language/claims/search/trend.hpp"

namespace lemmata::language {
namespace {

constexpr int kFirstDescents = 12;
constexpr int kCasesPerDescent = 250;
constexpr int kLongDescent = 16;  ///< Its work over that of the others.
constexpr int kCasesOfABend = 2000;
constexpr int kSmallSize = 4;
constexpr int kPerturbedSize = 5;
constexpr int kLargestSize = 1 << 16;
constexpr std::size_t kCarried = 6;         ///< Tapes that go on from one size to the next.
constexpr std::size_t kLeastPatterns = 32;  ///< At the least size, whatever they cost.
/// Steps of one evaluation, past which there is no descent, and no larger size.
constexpr std::int64_t kMostStepsToDescend = 8000;
constexpr std::int64_t kMostStepsToGrow = 400'000;
constexpr std::array kOctaves{40, 80, 160, 320};
constexpr std::size_t kExtrapolated = 12;
constexpr Work kWorkOnAnExtreme = kBillion / 100;

/// 1, 2, 3, 4, 6, 8, 12, 16, ..., 64, and then doubling.
int next_size(int size) {
  const auto power = static_cast<int>(std::bit_floor(static_cast<unsigned>(size)));
  return power >= 64 || size >= power + power / 2 ? 2 * power : power + power / 2;
}

class Schedule {
 public:
  Schedule(const Problem& problem, const Stream& stream, Findings& findings)
      : problem_(problem), stream_(stream), findings_(findings), cases_(problem, findings) {
    for (int i = 0; i < problem.size(); ++i) {
      if ((sizes_.variables & only(i)) == 0) continue;
      const Variable& variable = problem.variables[i];
      least_size_ = std::min(least_size_, fixed_end(problem, variable.low, -1).value_or(1));
      last_size_ = std::max(last_size_, fixed_end(problem, variable.high, 1).value_or(1));
    }
    least_size_ = std::clamp<double>(least_size_, 1, std::min<double>(last_size_, kLargestSize));
    descent_size_ = static_cast<int>(std::clamp<double>(kSmallSize, least_size_, last_size_));
  }

  /// The prover takes over from a first look, so that has no more than it must.
  void of_scalars(int cases) {
    driver_.sample(cases, stream_.fork("all"));
    if (cases < kCasesOfARound) return;
    driver_.climb(cases, stream_.fork("climb"));
    descend(std::max(2 * kFirstDescents, cases / kCasesPerDescent));
  }

  /// Cheap stages come first, and so do those that find small witnesses.
  void of_arrays(int cases) {
    for (const double spread : {0, 1, 2}) {
      const Stream stream = stream_.fork("small").fork(static_cast<int>(spread));
      driver_.sample(kCasesOfARound, stream, {.region = {.spread = spread}});
      driver_.sample(kCasesOfARound, stream.fork("patterns"), {.region = {spread, 0, true}});
    }
    descend(kFirstDescents);
    grow(cases / 40);
    go_to_extremes(cases / 40);
    descend(cases / kCasesPerDescent / 2);
    resume();
    // Where only a few hundred cases are affordable, patterns are the likelier to be extreme.
    const bool is_costly = least_steps_ > kMostStepsToDescend;
    driver_.sample(is_costly ? cases / 4 : cases, stream_.fork("all"));
    driver_.sample(is_costly ? cases : cases / 4, stream_.fork("patterns"),
                   {.region = {.patterned = true}});
    driver_.climb(cases / 2, stream_.fork("climb"));
    for (int round = 0; round < 3; ++round) {
      descend(cases / kCasesPerDescent);
      resume();
    }
  }

  [[nodiscard]] Searched searched() const {
    return assess(problem_, cases_, findings_.met_hypotheses, trend_, last_size_);
  }

 private:
  /// Patterns at rising sizes, as long as they are cheap. The tightest go on to the next size.
  void grow(int count) {
    std::vector<Candidate> carried;
    int last = 0;
    for (auto size = static_cast<int>(least_size_); size > last && !cases_.is_refuted();
         size = static_cast<int>(
             std::min<double>({1.0 * next_size(size), last_size_, kLargestSize}))) {
      std::int64_t steps = 0;
      std::vector<Candidate> closing;
      driver_.explore(1, count / 3, [&](CaseEvaluator& tester, std::int64_t /*task*/) {
        steps =
            try_patterns(tester, size, carried, last == 0 ? kLeastPatterns : carried.size(), count);
        add_smallest_violation(tester, last);
        if (last > 0) closing = new_ties(tester, last);
      });
      if (!cases_.all.tightest.empty()) carried = cases_.all.tightest;
      carried.insert(carried.begin(), closing.begin(), closing.end());
      carried.resize(std::min(carried.size(), kCarried));
      if (steps <= kMostStepsToDescend) {
        descent_size_ = std::max(descent_size_, size);
        patterns_ = carried;
      }
      // The last size of a finite range is worth more than one on the way to infinity.
      const bool is_last =
          size >= last_size_ || steps > kMostStepsToGrow * (last_size_ <= 2 * size ? 4 : 1);
      if (steps > kMostStepsToDescend) bend_tightest(carried, is_last);
      if (last == 0) least_steps_ = steps;
      last = size;
      if (is_last) break;
    }
    for (const Candidate& lead : carried) follow_sizes(lead);
  }

  /// In place of descents, at a size that is too costly for them.
  void bend_tightest(const std::vector<Candidate>& leads, bool is_last) {
    driver_.explore(1, is_last ? kCasesOfABend : kCasesOfABend / 4,
                    [&](CaseEvaluator& tester, std::int64_t /*task*/) {
                      std::multimap<double, const Candidate*> by_margin;
                      for (const Candidate& lead : leads) {
                        const double margin = tester.probe(lead.tape, lead.region);
                        if (margin > kTie) by_margin.emplace(margin, &lead);
                      }
                      if (by_margin.empty()) return;
                      const Candidate& lead = *by_margin.begin()->second;
                      const std::optional<Assignment<double>> start = tester.point_of(lead);
                      if (start && tester.bend(*start) && is_last && trend_.empty())
                        trend_ = fmt::format("size {}, if the budget let the search go on",
                                             lead.region.size);
                    });
  }

  /// The carried tapes and then fresh ones: `least` in all, and more while the budget lasts.
  /// Returns the steps of the costliest.
  std::int64_t try_patterns(CaseEvaluator& tester, int size, const std::vector<Candidate>& carried,
                            std::size_t least, std::size_t most) const {
    const Stream stream = stream_.fork("sizes").fork(size);
    std::int64_t steps = 0;
    for (std::size_t i = 0; i < least || (i < most && tester.has_budget()); ++i) {
      Choices choices = i < carried.size() ? Choices::replaying(carried[i].tape)
                                           : Choices::drawn_from(stream.fork(i));
      const std::int64_t before = tester.steps();
      tester.attempt(choices, {.region = {.size = size, .patterned = true}});
      steps = std::max(steps, tester.steps() - before);
    }
    return steps;
  }

  /// Patterns whose sides are equal at this size and were not at the `last`: they may cross here.
  static std::vector<Candidate> new_ties(CaseEvaluator& tester, int last) {
    std::vector<Candidate> ties = tester.notes.ties;
    std::erase_if(ties, [&](const Candidate& tie) {
      const double before = tester.probe(tie.tape, {.size = last, .patterned = true});
      return !(before > -kClearlyFalse && before < kInfinity);
    });
    ties.resize(std::min(ties.size(), kCarried / 2));
    return ties;
  }

  /// Bisects on the size for each pattern that is violated, above a size that is `holding`.
  static void add_smallest_violation(CaseEvaluator& tester, int holding) {
    std::vector<Candidate>& suspects = tester.notes.suspects;
    for (Candidate smallest : tester.notes.tightest) {
      if (smallest.margin >= kClearlyFalse) break;
      for (int below = holding; below + 1 < smallest.region.size;) {
        Region region = smallest.region;
        region.size = (below + region.size) / 2;
        if (tester.probe(smallest.tape, region) < kClearlyFalse) {
          smallest.region = region;
        } else {
          below = region.size;
        }
      }
      suspects.push_back(std::move(smallest));
    }
    std::ranges::stable_sort(suspects, {}, [](const Candidate& one) { return one.region.size; });
    suspects.resize(std::min<std::size_t>(suspects.size(), 1));
  }

  void follow_sizes(const Candidate& lead) {
    const int size = lead.region.size;
    if (size >= last_size_ || size < 8 * least_size_ || !trend_.empty()) return;
    driver_.explore(1, 1, [&](CaseEvaluator& tester, std::int64_t /*task*/) {
      std::array<double, 4> margins{};
      for (int i = 0; i < 4; ++i)
        margins[i] = tester.probe(lead.tape, {.size = size >> (3 - i), .patterned = true});
      if (would_change_sign(margins, size, last_size_))
        trend_ = fmt::format("sizes above {}, the largest that was searched", size);
    });
  }

  /// Patterns of small sizes at extreme scales, and exact points beyond the range of doubles.
  void go_to_extremes(int count) {
    // A small perturbation of a pattern takes two patterns to fit, and may tell only at some size.
    const Region perturbed{
        .size = std::min(descent_size_, kPerturbedSize), .patterned = true, .octaves = kOctaves[0]};
    driver_.sample(8 * count, stream_.fork("perturbations"), {.region = perturbed});
    std::vector<Candidate> leads;
    for (const int octaves : kOctaves) {
      const Candidate like{.region = {2, 0, true, octaves}};
      driver_.sample(count, stream_.fork("scales").fork(octaves), like);
      const std::vector<Candidate>& tightest = cases_.all.tightest;
      leads.insert(leads.end(), tightest.begin(),
                   tightest.begin() + std::min<std::ptrdiff_t>(2, std::ssize(tightest)));
    }
    // Doubles may not tell which cases are tight, or even which meet the hypotheses.
    Stream stream = stream_.fork("exact");
    for (std::size_t i = 0; i < kExtrapolated; ++i) {
      Tape& tape = leads.emplace_back().tape;
      std::generate_n(std::back_inserter(tape), 64 * problem_.size(),
                      [&] { return stream.word(); });
    }
    for (const Candidate& lead : leads) follow_scales(lead.tape);
  }

  void follow_scales(const Tape& tape) {
    std::optional<Assignment<double>> near;
    std::optional<Assignment<double>> far;
    driver_.explore(1, 1, [&](CaseEvaluator& tester, std::int64_t /*task*/) {
      std::array<double, 4> margins{};
      for (int i = 0; i < 4; ++i) margins[i] = tester.probe(tape, {2, 0, true, kOctaves[i]});
      if (would_change_sign(margins, kOctaves.back(), kInfinity))
        trend_ = "scales beyond those that were searched";
      near = tester.point_of({.tape = tape, .region = {2, 0, true, kOctaves[0]}});
      far = tester.point_of({.tape = tape, .region = {2, 0, true, kOctaves[1]}});
    });
    const int undecided = findings_.undecided;
    for (const long decades : {30, 1000}) {
      if (!near || !far || cases_.is_refuted()) break;
      const auto judge_it = [&] {
        findings_.consider(extrapolated(problem_, *near, *far, kOctaves[0], decades));
      };
      if (!fits_budget(kWorkOnAnExtreme, judge_it)) break;
    }
    findings_.undecided = undecided;
  }

  /// From fresh cases, from the tightest patterns, and from the best ends so far at other sizes.
  void descend(int count) {
    if (std::ranges::all_of(problem_.variables, &Variable::is_integer)) return;
    const Stream round = stream_.fork("descents").fork(rounds_++);
    const auto task = [&](CaseEvaluator& tester, std::int64_t i) {
      Stream stream = round.fork(i);
      Choices choices([&stream] { return stream.word(); });
      const auto any_of = [&](const std::vector<Candidate>& all) {
        return all[stream.below(static_cast<int>(all.size()))];
      };
      // Each octave of sizes gets its share, however wide the range is.
      const double least = std::min(std::max<double>(least_size_, kSmallSize), descent_size_ / 2.0);
      const int size = choices.one_of(
          {descent_size_, static_cast<int>(std::ceil(choices.magnitude(least, descent_size_))),
           std::min(descent_size_, choices.integer(2, kSmallSize))});
      const int source = stream.below(6);
      Region region{.size = size, .patterned = source % 2 == 0};
      if (choices.chance(0.5)) region.spread = size;
      std::optional<Assignment<double>> start =
          source == 0 && !patterns_.empty()
              ? tester.point_of({.tape = any_of(patterns_).tape, .region = region})
              : tester.point_of(choices, region);
      if (!start) return;
      if (source >= 4 && !ends_.empty())
        resize_into(problem_, any_of(ends_).point, *start, static_cast<Resizing>(stream.below(3)));
      constexpr std::array kCharts{Coordinates::kSquares, Coordinates::kFixedNorms,
                                   Coordinates::kLogarithms};
      tester.descend(*start, kCharts[i % 3], choices.one_of({0.5, 0.2, 0.02}), stream);
    };
    // Where even the least size is costly, a descent cannot go far, and there are fewer.
    const std::int64_t cost = std::max<std::int64_t>(1, least_steps_ / (2 * kMostStepsToDescend));
    driver_.explore(std::max<std::int64_t>(2, count / cost), kCasesPerDescent, task);
    unfinished_ = cases_.all.tightest;
    std::erase_if(unfinished_, [](const Candidate& end) { return !end.is_unfinished; });
    ends_.insert(ends_.end(), cases_.all.tightest.begin(), cases_.all.tightest.end());
    // A margin of 0 is most often a case of equality, which leads nowhere.
    std::erase_if(ends_,
                  [](const Candidate& end) { return end.point.empty() || end.margin < 1e-7; });
    std::ranges::stable_sort(ends_, {}, &Candidate::margin);
    ends_.resize(std::min(ends_.size(), kCarried));
  }

  /// At larger sizes a descent runs out of work, so the tightest such and the largest go on for
  /// long.
  void resume() {
    if (unfinished_.empty()) return;
    const std::array starts{unfinished_[0], std::ranges::max(unfinished_, {}, &Candidate::entries)};
    const Stream round = stream_.fork("resumed").fork(rounds_);
    driver_.explore(starts.size(), kCasesPerDescent, [&](CaseEvaluator& tester, std::int64_t i) {
      Stream stream = round.fork(i);
      const Coordinates chart =
          (rounds_ + i) % 2 == 0 ? Coordinates::kLogarithms : Coordinates::kFixedNorms;
      tester.descend(starts[i].point, chart, 0.01, stream, kLongDescent);
    });
  }

  const Problem& problem_;
  Stream stream_;
  Findings& findings_;
  TypedCases cases_;
  SearchDriver<TypedCases> driver_{cases_};
  Sizes sizes_{problem_};
  bool has_equalities_ = !Hypotheses(problem_).equalities.empty();
  double least_size_ = kInfinity;
  double last_size_ = 1;
  int descent_size_ = 1;
  std::int64_t least_steps_ = 0;  ///< Of one evaluation at the least size.
  int rounds_ = 0;
  std::vector<Candidate> patterns_;    ///< The tightest at descent_size_.
  std::vector<Candidate> ends_;        ///< Of the best descents.
  std::vector<Candidate> unfinished_;  ///< Of the latest descents, in order of margin.
  std::string trend_;                  ///< Where the margin would change sign.
};

}  // namespace

void search_one_way(const Problem& problem, const Stream& stream, int cases, Findings& findings,
                    Searched& searched) {
  Schedule schedule(problem, stream, findings);
  try {
    problem.is_scalar() ? schedule.of_scalars(cases) : schedule.of_arrays(cases);
  } catch (const OutOfTime&) {
    searched = schedule.searched();
    throw;
  }
  searched = schedule.searched();
}

}  // namespace lemmata::language
