#pragma once

// The one search for counterexamples. It samples cases, climbs from the tightest, has the suspects
// judged in certified arithmetic, and shrinks the first that is confirmed. C++ claims and typed
// claims each give it a SearchSpace.

#include <concepts>
#include <optional>
#include <vector>

#include "lemmata/engine/run/share.hpp"
#include "lemmata/engine/search/shrink.hpp"

namespace lemmata {

/// How to make a confirmed counterexample simpler.
struct Shrinking {
  Tape tape;
  StillFails still_fails;
  int attempts = 0;
  Work work = kUnlimitedWork;
};

/// Evaluates cases in double precision on one thread, and keeps notes of them.
template <class Tester, class Lead>
concept CaseTester = requires(Tester tester, Choices& choices, const Lead& lead) {
  /// The margin of the case, as the lead measures it. Lower is nearer to a violation.
  { tester.attempt(choices, lead) } -> std::same_as<double>;
  { tester.has_budget() } -> std::same_as<bool>;
  { tester.has_violation() } -> std::same_as<bool>;
  tester.notes;
};

/// The cases of one statement. A Lead is a case to climb from, with its `tape` and its `margin`.
template <class Space>
concept SearchSpace = requires(Space space, const Space& reader, int cases, const Tape& tape) {
  /// Whether every rank takes the same path through the search, so that they can share its tasks.
  { Space::kSharedByRanks } -> std::convertible_to<bool>;
  { reader.tasks_for(cases) } -> std::same_as<int>;
  { reader.tester(cases) } -> CaseTester<typename Space::Lead>;
  { reader.leads() } -> std::same_as<std::vector<typename Space::Lead>>;
  /// `absorb` merges the notes of tasks, in order, and returns their suspects. `confirm` judges
  /// one.
  {
    space.confirm(space.absorb({reader.tester(cases).notes}).front())
    } -> std::same_as<std::optional<Shrinking>>;
  /// Takes the shrunk tape of the case that was confirmed last.
  space.accept(tape);
  { reader.is_refuted() } -> std::same_as<bool>;
};

/// A case depends only on its number and the stream, and notes are merged in order, so no result
/// depends on the threads or the ranks. Each stage does nothing once the statement is refuted.
template <SearchSpace Space>
class SearchDriver {
 public:
  using Lead = typename Space::Lead;

  explicit SearchDriver(Space& space) : space_(space) {}

  /// Tries cases that are generated as `like` was. Rounds grow, so that a false statement is
  /// refuted early and a true one pays for few of them.
  void sample(int cases, const Stream& stream, const Lead& like = {}) {
    for (int done = 0, round = 256; done < cases; round = std::min(4 * round, 1 << 22)) {
      const std::int64_t size = std::min(round, cases - done);
      const int tasks = space_.tasks_for(static_cast<int>(size));
      explore(tasks, static_cast<int>(size / tasks), [&](auto& tester, std::int64_t task) {
        for (auto i = size * task / tasks; i < size * (task + 1) / tasks && tester.has_budget();
             ++i) {
          Choices choices = Choices::drawn_from(stream.fork(done + i));
          tester.attempt(choices, like);
        }
      });
      done += static_cast<int>(size);
    }
  }

  /// Hill climbing from each lead, by mutating the generator's choices. The climbs share `cases`.
  void climb(int cases, const Stream& stream) {
    const std::vector<Lead> leads = space_.leads();
    const int steps = cases / std::max(static_cast<int>(leads.size()), 1);
    explore(leads.size(), steps, [&](auto& tester, std::int64_t climber) {
      Lead best = leads[climber];
      Stream own = stream.fork(climber);
      for (int step = 0; step < steps && tester.has_budget() && !tester.has_violation(); ++step) {
        Choices choices = Choices::replaying(mutate(best.tape, own));
        const double margin = tester.attempt(choices, best);
        if (!(margin < best.margin)) continue;
        best.tape = choices.tape();
        best.margin = margin;
      }
    });
  }

  /// Runs `task(tester, i)` for each i below `count`, with a budget of `cases`, and confirms what
  /// they find. The tasks stop short of the deadline, so that this is done before it throws
  /// OutOfTime.
  template <class Task>
  void explore(std::size_t count, int cases, const Task& task) {
    if (space_.is_refuted()) return;
    using Notes = decltype(space_.tester(cases).notes);
    const auto run = [&](std::size_t i) {
      const Budget budget({.deadline = stop_});
      auto tester = std::as_const(space_).tester(cases);
      bool cut_short = false;
      try {
        check_time();
        task(tester, static_cast<std::int64_t>(i));
      } catch (const OutOfTime&) {
        cut_short = true;
      }
      return std::pair(std::move(tester.notes), cut_short);
    };
    std::vector<Notes> notes;
    bool cut_short = false;
    for (auto& result : spread(count, run)) {
      notes.push_back(std::move(result.first));
      cut_short |= result.second;
    }
    for (const auto& suspect : space_.absorb(notes)) confirm(suspect);
    if (cut_short && !space_.is_refuted()) throw OutOfTime();
  }

  template <class Suspect>
  void confirm(const Suspect& suspect) {
    if (space_.is_refuted()) return;
    std::optional<Shrinking> shrinking = space_.confirm(suspect);
    if (!shrinking) return;
    Tape simplest = shrinking->tape;
    const auto shrink_it = [&] {
      simplest = shrink(simplest, shrinking->still_fails, shrinking->attempts);
    };
    try {
      if (shrinking->work == kUnlimitedWork) {
        shrink_it();
      } else {
        fits_budget(shrinking->work, shrink_it);
      }
    } catch (const OutOfTime&) {
      simplest = shrinking->tape;  // The counterexample stands as it was found.
    }
    space_.accept(simplest);
  }

 private:
  template <class Body>
  static auto spread(std::size_t count, const Body& body) {
    if constexpr (Space::kSharedByRanks) {
      return share(count, body);
    } else {
      // One task is not worth waking the other threads.
      return count == 1 ? std::vector{body(0)} : parallel_map(count, body);
    }
  }

  Space& space_;
  Deadline stop_ = share_of_time(0.9);
};

}  // namespace lemmata
