#include "lemmata/neural/training.hpp"

#include <fmt/format.h>

#include "lemmata/neural/agent.hpp"
#include "lemmata/neural/information.hpp"

namespace lemmata::neural {
namespace {

void require(bool condition, const char* rule) {
  if (!condition) throw std::invalid_argument(rule);
}

void validate(const Environments& environments, const TeamSettings& team) {
  require(!environments.empty(), "a team needs an environment");
  const Spaces spaces = environments.front()->spaces();
  for (const auto& environment : environments)
    require(environment->spaces() == spaces, "the environments must have the same spaces");
  require(min({spaces.observations, spaces.actions, spaces.horizon, spaces.cells}) > 0,
          "each size in an environment's spaces must be positive");
  const AgentSettings& agent = team.agent;
  require(min({team.episodes, agent.batch, agent.buffer, agent.target_period, agent.samples}) > 0,
          "episodes, batch, buffer, target_period and samples must be positive");
  require(std::ranges::all_of(agent.hidden, [](int width) { return width > 0; }),
          "each hidden layer needs a unit");
  require(agent.learning_rate > 0 && agent.langevin.beta > 0,
          "learning_rate and beta must be positive");
  require(agent.discount >= 0 && agent.discount <= 1, "discount must lie in [0, 1]");
}

/// Plays one episode, and returns the sum of its rewards. `policy(state, step)` gives an action,
/// and `witness` is shown what came of it.
template <class Policy, class Witness>
double play(Environment& environment, Stream stream, const Policy& policy, const Witness& witness) {
  const Spaces spaces = environment.spaces();
  std::vector<double> state(spaces.observations);
  std::vector<double> next(spaces.observations);
  const auto observe = [&environment](std::vector<double>& seen) {
    environment.observe(seen);
    require(std::ranges::all_of(seen, [](double x) { return std::isfinite(x); }),
            "an environment gave an observation that is not finite");
  };
  environment.reset(stream);
  observe(state);
  double sum = 0;
  for (int h = 0; h < spaces.horizon; ++h) {
    const int action = policy(state, h);
    const Step step = environment.step(action, stream);
    require(std::isfinite(step.reward), "an environment gave a reward that is not finite");
    observe(next);
    witness(Transition{state, action, step.reward, next, step.terminal});
    sum += step.reward;
    if (step.terminal) break;
    state.swap(next);
  }
  return sum;
}

/// Each agent's mean return under `policy(agent, state)`.
template <class Policy>
Vector<double> evaluate(const Environments& environments, int episodes, const Stream& stream,
                        const Policy& policy) {
  Vector<double> means = Vector<double>::Zero(std::ssize(environments));
  for (int m = 0; m < means.size(); ++m) {
    const Stream of_agent = stream.fork("evaluation").fork(m);
    const auto act = [&](std::span<const double> state, int /*step*/) { return policy(m, state); };
    for (int k = 0; k < episodes; ++k)
      means(m) +=
          play(*environments[m], of_agent.fork(k), act, [](const Transition&) {}) / episodes;
  }
  return means;
}

/// The team of coopts::cooperate. An agent learns from everyone's transitions up to the last
/// synchronisation, and from its own since.
template <class T>
class Team {
 public:
  Team(const Environments& environments, const TeamSettings& settings, const Stream& stream,
       const std::function<void()>& after_step)
      : environments_(environments),
        settings_(settings),
        stream_(stream),
        after_step_(after_step),
        spaces_(environments.front()->spaces()),
        size_(static_cast<int>(environments.size())),
        information_(spaces_, size_),
        training_{Matrix<double>(size_, settings.episodes)} {
    const double own_steps = 1.0 * settings.episodes * spaces_.horizon;
    AgentSettings agent = settings.agent;
    agent.buffer = static_cast<int>(min<double>(agent.buffer, own_steps * size_));
    const bool shares = !settings.federated && settings.rule.kind != coopts::SyncRule::Kind::kNever;
    agents_.reserve(size_);
    for (int m = 0; m < size_; ++m) {
      // An average of networks means something only if they began as one.
      const Stream initial = stream.fork("weights").fork(settings.federated ? 0 : m);
      agents_.emplace_back(agent, spaces_, size_, initial, stream.fork("agent").fork(m));
      if (!shares) continue;
      unsent_.emplace_back(spaces_.observations,
                           static_cast<int>(min<double>(agent.buffer, own_steps)), false);
    }
  }

  Training run() && {
    coopts::cooperate(
        *this, settings_.rule, settings_.episodes,
        [this](int /*episode*/, int count) { training_.synchronizations.push_back(count); });
    if (settings_.evaluations > 0) {
      const auto greedy = [this](int m, std::span<const double> state) {
        const int action = agents_[m].exploit(state);
        end_step(m);
        return action;
      };
      training_.evaluation = evaluate(environments_, settings_.evaluations, stream_, greedy);
    }
    return std::move(training_);
  }

  void play_episode() {
    ++episode_;
    for (int m = 0; m < size_; ++m) training_.returns(m, episode_ - 1) = play_agent(m);
  }

  [[nodiscard]] double largest_information_gain() const { return information_.largest_gain(); }

  void synchronize() {
    information_.pool();
    if (!settings_.federated) return pool_transitions();
    std::vector<QFunction<T>*> functions(size_);
    std::ranges::transform(agents_, functions.begin(),
                           [](Agent<T>& agent) { return &agent.q_function(); });
    QFunction<T>::average(functions);
  }

 private:
  double play_agent(int m) {
    Agent<T>& agent = agents_[m];
    Environment& environment = *environments_[m];
    const auto explore = [&](std::span<const double> state, int step) {
      const int action = agent.explore(state);
      if (settings_.rule.kind != coopts::SyncRule::Kind::kDeterminant) return action;
      const int cell = environment.cell();
      require(cell >= 0 && cell < spaces_.cells, "an environment gave a cell outside its spaces");
      information_.visit(m, step, cell, action);
      return action;
    };
    const auto learn = [&](const Transition& transition) {
      agent.remember(transition);
      if (!unsent_.empty()) unsent_[m].add(transition);
      agent.learn();
      end_step(m);
    };
    agent.begin_episode();
    return play(environment, stream_.fork("episodes").fork(m).fork(episode_), explore, learn);
  }

  void end_step(int m) const {
    if (agents_[m].diverged())
      throw Diverged(
          fmt::format("the network of agent {} diverged in episode {}", m + 1, episode_));
    if (after_step_) after_step_();
  }

  /// The oldest go first, so that a replay that overflows keeps the latest of every sender.
  void pool_transitions() {
    const int longest = std::ranges::max_element(unsent_, {}, &Replay::size)->size();
    for (int m = 0; m < size_; ++m) {
      for (int age = longest; age > 0; --age) {
        for (int sender = 0; sender < size_; ++sender) {
          const Replay& sent = unsent_[sender];
          if (sender != m && age <= sent.size()) agents_[m].remember(sent[sent.size() - age]);
        }
      }
    }
    for (Replay& sent : unsent_) sent.clear();
  }

  const Environments& environments_;
  const TeamSettings& settings_;
  const Stream& stream_;
  const std::function<void()>& after_step_;
  Spaces spaces_;
  int size_;
  std::vector<Agent<T>> agents_;
  std::vector<Replay> unsent_;
  Information information_;
  Training training_;
  int episode_ = 0;
};

}  // namespace

template <class T>
Training train(const Environments& environments, const TeamSettings& settings, const Stream& stream,
               const std::function<void()>& after_step) {
  validate(environments, settings);
  return Team<T>(environments, settings, stream, after_step).run();
}

template Training train<double>(const Environments&, const TeamSettings&, const Stream&,
                                const std::function<void()>&);
template Training train<Real>(const Environments&, const TeamSettings&, const Stream&,
                              const std::function<void()>&);

Vector<double> evaluate_random_actions(const Environments& environments, int episodes,
                                       const Stream& stream) {
  Stream choices = stream.fork("random actions");
  return evaluate(environments, episodes, stream, [&](int m, std::span<const double> /*state*/) {
    return choices.below(environments[m]->spaces().actions);
  });
}

coopts::SyncRule determinant_rule(const Spaces& spaces, int agents, int episodes) {
  const double in_all = 1.0 * agents * episodes;
  return coopts::SyncRule::determinant(in_all * log(agents * in_all) /
                                       (1.0 * agents * spaces.cells * spaces.actions));
}

}  // namespace lemmata::neural
