#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lemmata/neural/environment.hpp"
#include "lemmata/neural/objective.hpp"
#include "lemmata/neural/replay.hpp"

namespace lemmata::neural {

Layout layout_of(const AgentSettings& settings, const Spaces& spaces);

/// An agent's networks with their target copies, and the training step of every method. Each
/// regresses Q(s, a) on r + discount·V(s′), where V is the greatest output of the target network.
///
///     PHE           Several networks. Q and V are the greatest over them, and each has its own
///                   noise in the rewards and in the ridge term.
///     LMC           Adam SGLD in place of Adam.
///     Double DQN    The online network picks the action that V values.
///     Bootstrapped  Several heads on one trunk, each with its own V.
///     NoisyNet      Every use of a network draws its weights afresh.
template <class T>
class QFunction {
 public:
  /// `initial` gives the weights, and `stream` all later noise.
  QFunction(const AgentSettings& settings, const Spaces& spaces, Stream initial,
            const Stream& stream);

  /// One step of each network's optimiser, on a minibatch of the settings' size. Returns each
  /// sample's absolute error, as a mean over the networks and heads. With doubles it allocates
  /// nothing.
  const Vector<double>& train(const Minibatch& batch);
  void refresh_targets();

  /// Q(state, ·) as the agent explores: by this head, and under NoisyNet's noise. With no head,
  /// the mean of the heads, without noise. The result lasts until the next call.
  Vector<T>& values(const Matrix<T>& state, std::optional<int> head);

  /// Gives each member of the team their mean online and target weights.
  static void average(std::span<QFunction* const> team);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const Vector<T>& parameters(int network) const { return networks_[network].online; }

 private:
  struct Network {
    Vector<T> online;
    Vector<T> target;
    Optimizer<T> optimizer;
  };

  /// Pass::outputs, under fresh noise if the method has any.
  const Matrix<T>& drawn_outputs(Pass<T>& pass, const Vector<T>& parameters,
                                 const Matrix<T>& states);
  void value_next_states();

  AgentSettings settings_;
  Index actions_;
  Layout layout_;
  std::vector<Network> networks_;
  Objective<T> objective_;
  std::optional<NoisyWeights<T>> noisy_;
  /// Apart, since a large draw drops what a small one has left.
  Noise large_draws_;
  Noise small_draws_;
  Pass<T> one_;
  Pass<T> many_;
  Regressions<T> regressions_;
  Matrix<T> next_;
  Vector<int> next_actions_;
  Matrix<T> next_values_;  ///< By head and sample.
  Vector<T> values_;
  Vector<double> errors_;
};

extern template class QFunction<double>;
extern template class QFunction<Real>;

}  // namespace lemmata::neural
