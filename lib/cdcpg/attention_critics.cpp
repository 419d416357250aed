#include <stdexcept>

#include <fmt/format.h>

#include "lemmata/cdcpg/attention.hpp"
#include "lemmata/cdcpg/critics.hpp"
#include "lemmata/cdcpg/minibatch.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata::cdcpg {
namespace {

constexpr Index kMinibatch = 96;

// Adam's step, decay rates and guard.
constexpr double kStep = 0.003;
constexpr double kMeanDecay = 0.9;
constexpr double kSquareDecay = 0.999;
constexpr double kGuard = 1e-8;

template <class T>
class AttentionCritics : public Critics<T> {
 public:
  AttentionCritics(const Network<T>& network, bool baseline, const Stream& stream)
      : network_(network), baseline_(baseline), critic_(network.agents(), inputs_each(), stream) {
    for (const Matrix<T>& map : critic_.weights()) {
      means_.push_back(Matrix<T>::Zero(map.rows(), map.cols()));
    }
    squares_ = means_;
  }

  [[nodiscard]] CriticsShape shape() const override {
    Index weights = 0;
    for (const Matrix<T>& map : critic_.weights()) weights += map.size();
    return {.features = weights, .received = weights, .next_actions = NextActions::kDrawn};
  }

  /// One pass over the samples. The target network is the critic as it was before the pass.
  std::vector<SolveRecord> fit(const Samples<T>& samples) override {
    const AttentionNetwork<T> target = critic_;
    const Index parts = Minibatch::parts_of(samples.count(), kMinibatch);
    for (Minibatch part{0, parts}; part.number < parts; ++part.number) {
      const auto next = inputs(part, samples.next.states, samples.next.actions);
      const Matrix<T> targets =
          part.of(samples.rewards) + network_.shape().gamma * target.values(next, next);
      descend(critic_.gradient(inputs(part, samples.now.states, samples.now.actions), targets));
    }
    return {};
  }

  [[nodiscard]] Matrix<T> signals(const Samples<T>& samples,
                                  const Parameters<T>& theta) const override {
    const Matrix<T>& states = samples.now.states;
    const Matrix<T> central = central_actions(network_, theta, states);
    Matrix<T> result(samples.count(), network_.agents());
    const Index parts = Minibatch::parts_of(samples.count(), kMinibatch);
    for (Minibatch part{0, parts}; part.number < parts; ++part.number) {
      const auto taken = inputs(part, states, samples.now.actions);
      Matrix<T> q = critic_.values(taken, taken);
      if (baseline_) q -= critic_.values(inputs(part, states, central), taken);
      for (Index k = 0; k < q.rows(); ++k) result.row(part.number + k * parts) = q.row(k);
    }
    return result;
  }

 private:
  using Weights = typename AttentionNetwork<T>::Weights;

  [[nodiscard]] Index inputs_each() const {
    return network_.shape().state_dimension + network_.shape().action_dimension;
  }

  /// Each agent's own state and action.
  [[nodiscard]] std::vector<Matrix<T>> inputs(const Minibatch& part, const Matrix<T>& all_states,
                                              const Matrix<T>& all_actions) const {
    const Index d_s = network_.shape().state_dimension;
    const Index d_a = network_.shape().action_dimension;
    const Matrix<T> states = part.of(all_states);
    const Matrix<T> actions = part.of(all_actions);
    std::vector<Matrix<T>> result(network_.agents(), Matrix<T>(states.rows(), d_s + d_a));
    for (int i = 0; i < network_.agents(); ++i) {
      result[i].leftCols(d_s) = states.middleCols(i * d_s, d_s);
      result[i].rightCols(d_a) = actions.middleCols(i * d_a, d_a);
    }
    return result;
  }

  void descend(const Weights& gradient) {
    mean_bias_ *= kMeanDecay;
    square_bias_ *= kSquareDecay;
    const T step = kStep * sqrt(1 - square_bias_) / (1 - mean_bias_);
    for (std::size_t k = 0; k < gradient.size(); ++k) {
      means_[k] = T(kMeanDecay) * means_[k] + T(1 - kMeanDecay) * gradient[k];
      squares_[k] = T(kSquareDecay) * squares_[k] + T(1 - kSquareDecay) * gradient[k].cwiseAbs2();
      critic_.weights()[k].array() -=
          step * means_[k].array() / (squares_[k].array().sqrt() + T(kGuard));
    }
  }

  Network<T> network_;
  bool baseline_;
  AttentionNetwork<T> critic_;
  Weights means_;
  Weights squares_;
  T mean_bias_ = 1;
  T square_bias_ = 1;
};

}  // namespace

template <class T>
std::unique_ptr<Critics<T>> attention_critics(const Network<T>& network, bool baseline,
                                              const Stream& stream) {
  if (network.agents() > kMostAttentionAgents) {
    throw std::invalid_argument(
        fmt::format("the attention critic joins every pair of agents, so it takes at most {}",
                    kMostAttentionAgents));
  }
  return std::make_unique<AttentionCritics<T>>(network, baseline, stream);
}

template std::unique_ptr<Critics<double>> attention_critics(const Network<double>&, bool,
                                                            const Stream&);
template std::unique_ptr<Critics<Real>> attention_critics(const Network<Real>&, bool,
                                                          const Stream&);

}  // namespace lemmata::cdcpg
