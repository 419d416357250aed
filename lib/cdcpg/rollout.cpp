#include "lemmata/cdcpg/rollout.hpp"

#include <stdexcept>

#include "lemmata/numeric/blend.hpp"
#include "lemmata/numeric/parallel.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata::cdcpg {
namespace {

/// Rollouts that advance together: enough to hide the virtual calls, and few enough to stay in
/// cache.
constexpr Index kCohort = 128;

/// `count` independent geometric times, in descending order. Rényi's representation gives the order
/// statistics of the exponentials behind them without a sort.
std::vector<Index> stopping_times(Index count, double gamma, Stream stream) {
  if (!(gamma >= 0 && gamma < 1)) throw std::invalid_argument("gamma must lie in [0, 1)");
  std::vector<Index> times(count);
  const double steps_per_unit = -1 / log(gamma);
  double exponential = 0;
  for (Index left = count; left > 0; --left) {
    exponential -= log(1 - stream.uniform()) / static_cast<double>(left);
    times[left - 1] = static_cast<Index>(exponential * steps_per_unit);
  }
  return times;
}

template <class T>
Columns<T> columns_of(Matrix<T>& values, int agent, Index width, Index rows) {
  return values.block(0, agent * width, rows, width);
}

/// The windows that a model reads for one agent.
template <class T>
struct Surroundings {
  Window<T> states;
  Window<T> actions;

  Surroundings(const ModelShape<T>& shape, int agent, const Matrix<T>& all_states,
               const Matrix<T>& all_actions, Index rows)
      : states(all_states, shape.state_dimension, shape.graph.around(agent), rows),
        actions(all_actions, shape.action_dimension, shape.graph.around(agent), rows) {}
};

/// Some rollouts, of which the first `rows` move when asked.
template <class T>
class Cohort {
 public:
  Cohort(const Network<T>& network, const Parameters<T>& theta, Index size, const Stream& stream)
      : network_(network),
        theta_(theta),
        noise_(stream),
        states_(size, network.agents() * network.shape().state_dimension),
        actions_(size, network.agents() * network.shape().action_dimension) {
    for (int i = 0; i < network.agents(); ++i) {
      Columns<T> own = columns_of(states_, i, network.shape().state_dimension, size);
      network.model.start(i, noise_, own);
    }
    spare_ = states_;  // A rollout that has not begun is at its start in both.
  }

  [[nodiscard]] const Matrix<T>& states() const { return states_; }
  [[nodiscard]] const Matrix<T>& actions() const { return actions_; }

  void act(Index rows) {
    const ModelShape<T>& shape = network_.shape();
    for (int i = 0; i < network_.agents(); ++i) {
      const Window<T> seen(states_, shape.state_dimension, network_.policy.window(i), rows);
      Columns<T> own = columns_of(actions_, i, shape.action_dimension, rows);
      network_.policy.act(theta_[i], seen, noise_, own);
    }
  }

  void move(Index rows) {
    const ModelShape<T>& shape = network_.shape();
    const T limit = shape.state_limit.value_or(kNoLimit);
    const Index width = shape.state_dimension;
    for (int i = 0; i < network_.agents(); ++i) {
      const Surroundings<T> seen(shape, i, states_, actions_, rows);
      Columns<T> own = columns_of(spare_, i, width, rows);
      network_.model.drift(i, seen.states, seen.actions, own);
      const auto normals = noise_.normals(rows, width);
      for (Index k = 0; k < width; ++k) {
        Blend<T> sum(own.col(k));
        sum.add(1, own.col(k));
        sum.add(shape.noise_std, normals.col(k));
        sum.write(limit);
      }
    }
    states_.swap(spare_);
  }

  /// Takes each rollout to its time. The longer ones begin earlier, so that all end together.
  void run(std::span<const Index> times) {
    Index begun = 0;
    for (Index left = times.front(); left > 0; --left) {
      while (begun < states_.rows() && times[begun] >= left) ++begun;
      act(begun);
      move(begun);
    }
  }

 private:
  const Network<T>& network_;
  const Parameters<T>& theta_;
  Noise noise_;
  Matrix<T> states_;
  Matrix<T> actions_;
  Matrix<T> spare_;
};

}  // namespace

template <class T>
Samples<T> sample_occupancy(const Network<T>& network, const Parameters<T>& theta, Index count,
                            NextActions next_actions, const Stream& stream) {
  const ModelShape<T>& shape = network.shape();
  const std::vector<Index> times =
      stopping_times(count, to_double(shape.gamma), stream.fork("times"));
  Samples<T> samples;
  samples.now.states.resize(count, network.agents() * shape.state_dimension);
  samples.now.actions.resize(count, network.agents() * shape.action_dimension);
  samples.next.states.resizeLike(samples.now.states);
  if (next_actions == NextActions::kDrawn) samples.next.actions.resizeLike(samples.now.actions);

  parallel_for((count + kCohort - 1) / kCohort, [&](std::size_t number) {
    const Index first = static_cast<Index>(number) * kCohort;
    const Index size = min(kCohort, count - first);
    Cohort<T> cohort(network, theta, size, stream.fork(number));
    cohort.run(std::span(times).subspan(first, size));
    cohort.act(size);
    samples.now.states.middleRows(first, size) = cohort.states();
    samples.now.actions.middleRows(first, size) = cohort.actions();
    cohort.move(size);
    samples.next.states.middleRows(first, size) = cohort.states();
    if (next_actions == NextActions::kDrawn) {
      cohort.act(size);
      samples.next.actions.middleRows(first, size) = cohort.actions();
    }
  });
  samples.rewards = rewards_of(network.model, samples.now.states, samples.now.actions);
  return samples;
}

template <class T>
Matrix<T> rewards_of(const Model<T>& model, const Matrix<T>& states, const Matrix<T>& actions) {
  Matrix<T> rewards(states.rows(), model.graph().agents());
  for (int i = 0; i < model.graph().agents(); ++i) {
    const Surroundings<T> seen(model.shape(), i, states, actions, states.rows());
    rewards.col(i) = model.reward(i, seen.states, seen.actions);
  }
  return rewards;
}

template <class T>
Matrix<T> drifts_of(const Model<T>& model, const Matrix<T>& states, const Matrix<T>& actions) {
  Matrix<T> drifts(states.rows(), states.cols());
  for (int i = 0; i < model.graph().agents(); ++i) {
    const Surroundings<T> seen(model.shape(), i, states, actions, states.rows());
    Columns<T> own = columns_of(drifts, i, model.shape().state_dimension, states.rows());
    model.drift(i, seen.states, seen.actions, own);
  }
  return drifts;
}

template <class T>
Matrix<T> central_actions(const Network<T>& network, const Parameters<T>& theta,
                          const Matrix<T>& states) {
  const ModelShape<T>& shape = network.shape();
  Matrix<T> actions(states.rows(), network.agents() * shape.action_dimension);
  for (int i = 0; i < network.agents(); ++i) {
    Columns<T> own = columns_of(actions, i, shape.action_dimension, states.rows());
    network.policy.centre(theta[i], {states, shape.state_dimension, network.policy.window(i)}, own);
  }
  return actions;
}

#define LEMMATA_INSTANTIATE(T)                                                         \
  template Samples<T> sample_occupancy(const Network<T>&, const Parameters<T>&, Index, \
                                       NextActions, const Stream&);                    \
  template Matrix<T> rewards_of(const Model<T>&, const Matrix<T>&, const Matrix<T>&);  \
  template Matrix<T> drifts_of(const Model<T>&, const Matrix<T>&, const Matrix<T>&);   \
  template Matrix<T> central_actions(const Network<T>&, const Parameters<T>&, const Matrix<T>&)
LEMMATA_INSTANTIATE(double);
LEMMATA_INSTANTIATE(Real);

}  // namespace lemmata::cdcpg
