#include "lemmata/scenarios/tabular_mdp.hpp"

#include <fmt/format.h>

#include "lemmata/numeric/real.hpp"

namespace lemmata {
namespace {

constexpr double kRowSumTolerance = 1e-9;
constexpr double kMostEntries = 5e7;

/// A place in a nested list. Its name counts from 1, as "rewards[2][1]".
struct Entry {
  const SettingValue& value;
  std::string name;

  [[nodiscard]] BadInput error(const std::string& problem) const {
    return value.error(name + ' ' + problem);
  }

  [[nodiscard]] int size() const {
    if (!value.items || value.items->empty()) throw error("must be a list that is not empty.");
    return static_cast<int>(value.items->size());
  }

  [[nodiscard]] int depth() const {
    return value.items && !value.items->empty() ? 1 + at(0).depth() : 0;
  }

  [[nodiscard]] Entry at(int index) const {
    return {value.items->at(index), fmt::format("{}[{}]", name, index + 1)};
  }

  /// Item `index` of a list that has one item for each of `count` things of a `kind`.
  [[nodiscard]] Entry at(int index, int count, std::string_view kind) const {
    if (size() != count)
      throw error(
          fmt::format("has {} entries, and needs {}: one for each {}.", size(), count, kind));
    return at(index);
  }

  [[nodiscard]] double unit_number() const {
    const std::optional<double> number = read_number(value.text);
    if (number && *number >= 0 && *number <= 1) return *number;
    throw error(fmt::format("must be a number in [0, 1], not '{}'.", value.text));
  }
};

/// A table by state and action, or a list of such tables by step.
struct Table {
  Entry whole;
  bool by_step;

  Table(const Settings& settings, const std::string& name, int depth, std::string_view layout)
      : whole{settings.value(name), name}, by_step(whole.depth() == depth + 1) {
    if (whole.depth() == depth || by_step) return;
    throw whole.error(fmt::format(
        "must be given in a scenario file, as nested lists {0}{1} or {0}[step]{1}.", name, layout));
  }

  [[nodiscard]] Entry first() const { return by_step ? whole.at(0) : whole; }

  template <class T>
  [[nodiscard]] Entry at(const coopts::Mdp<T>& mdp, int step, int state, int action) const {
    const Entry of_step = by_step ? whole.at(step, mdp.horizon, "step") : whole;
    return of_step.at(state, mdp.states, "state").at(action, mdp.actions, "action");
  }
};

template <class T>
coopts::Move<T> read_move(const Entry& reward, const Entry& row, int states) {
  coopts::Move<T> move{reward.unit_number()};
  T sum(0);
  for (int state = 0; state < states; ++state) {
    const double probability = row.at(state, states, "next state").unit_number();
    if (probability > 0) move.successors.push_back({state, probability});
    sum += probability;
  }
  if (abs(to_double(sum) - 1) > kRowSumTolerance)
    throw row.error(fmt::format("sums to {:.12g}, not 1.", to_double(sum)));
  for (auto& next : move.successors) next.probability /= sum;
  return move;
}

int horizon_of(const Settings& settings, const Table& transitions, const Table& rewards) {
  if (settings.text("horizon") != "auto") return settings.integer("horizon");
  if (transitions.by_step) return transitions.whole.size();
  if (rewards.by_step) return rewards.whole.size();
  throw BadInput("horizon is needed, since neither transitions nor rewards is given by step.");
}

}  // namespace

template <class T>
coopts::Mdp<T> read_tabular_mdp(const Settings& settings) {
  const Table transitions(settings, "transitions", 3, "[state][action][next state]");
  const Table rewards(settings, "rewards", 2, "[state][action]");
  coopts::Mdp<T> mdp{.states = transitions.first().size(),
                     .actions = transitions.first().at(0).size(),
                     .horizon = horizon_of(settings, transitions, rewards),
                     .start = settings.integer("start") - 1};
  if (mdp.start >= mdp.states) {
    throw settings.value("start").error(
        fmt::format("start is {}, but there are {} states.", mdp.start + 1, mdp.states));
  }
  if (1.0 * mdp.horizon * mdp.pairs() * mdp.states > kMostEntries) {
    throw BadInput(
        fmt::format("horizon × states² × actions is over the limit of {:.0f}.", kMostEntries));
  }
  for (int step = 0; step < mdp.horizon; ++step) {
    for (int pair = 0; pair < mdp.pairs(); ++pair) {
      if (step > 0 && !transitions.by_step && !rewards.by_step) {
        mdp.moves.push_back(mdp.moves[pair]);
        continue;
      }
      const int state = pair / mdp.actions;
      const int action = pair % mdp.actions;
      mdp.moves.push_back(read_move<T>(rewards.at(mdp, step, state, action),
                                       transitions.at(mdp, step, state, action), mdp.states));
    }
  }
  return mdp;
}

template coopts::Mdp<double> read_tabular_mdp(const Settings&);
template coopts::Mdp<Real> read_tabular_mdp(const Settings&);

}  // namespace lemmata
