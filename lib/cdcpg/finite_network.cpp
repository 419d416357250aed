#include "lemmata/cdcpg/finite_network.hpp"

#include "lemmata/cdcpg/finite_chain.hpp"
#include "lemmata/certify/linear_algebra.hpp"

namespace lemmata::cdcpg {
namespace {

/// Each row of `laws` gains an independent top bit, which is 1 with that row's probability.
template <class T>
void append_bit(Matrix<T>& laws, const Vector<T>& probabilities) {
  Matrix<T> both(laws.rows(), 2 * laws.cols());
  for (Index i = 0; i < laws.rows(); ++i) {
    const T complement = 1 - probabilities(i);
    for (Index j = 0; j < laws.cols(); ++j) {
      both(i, j) = laws(i, j) * complement;
      both(i, laws.cols() + j) = laws(i, j) * probabilities(i);
    }
  }
  laws = std::move(both);
}

/// Σ weight·f over each bin.
template <class T>
Matrix<T> bin_sums(const Vector<T>& weights, const Matrix<T>& f, Bits window) {
  Matrix<T> sums = Matrix<T>::Zero(bin_count(window), f.cols());
  for (Index pair = 0; pair < f.rows(); ++pair) {
    const Index bin = bin_of(pair, window);
    for (Index j = 0; j < f.cols(); ++j) sums(bin, j) += weights(pair) * f(pair, j);
  }
  return sums;
}

/// (I − γP)⁻¹·r
template <class T>
Matrix<T> discounted_sum(const Matrix<T>& transition, const Matrix<T>& rewards, const T& gamma) {
  return solve<T>(Matrix<T>::Identity(rewards.rows(), rewards.rows()) - gamma * transition,
                  rewards);
}

}  // namespace

template <class T>
FiniteNetwork<T>::FiniteNetwork(BitLayout layout, std::vector<FiniteAgent<T>> agents,
                                int policy_radius, T gamma)
    : layout_(std::move(layout)),
      agents_(std::move(agents)),
      policy_radius_(policy_radius),
      gamma_(std::move(gamma)),
      kernel_(Matrix<T>::Ones(layout_.pairs(), 1)),
      rewards_(layout_.pairs(), layout_.agents()) {
  Matrix<T> start = Matrix<T>::Ones(1, 1);
  Matrix<T> actions = Matrix<T>::Ones(layout_.states(), 1);
  for (int i = 0; i < layout_.agents(); ++i) {
    const Bits near = layout_.window(i, 1);
    rewards_.col(i) = spread(agents_[i].reward, near);
    if (layout_.action_bit(i) != 0) append_bit(actions, action_probability(i));
    if (layout_.state_bit(i) == 0) continue;
    append_bit<T>(start, Vector<T>::Constant(1, agents_[i].start));
    append_bit<T>(kernel_, spread(agents_[i].transition, near));
  }
  policy_ = actions.reshaped();

  const Matrix<T> transition = over_actions(kernel_);
  const Vector<T> visits = cdcpg::occupancy<T>(transition, start.transpose(), gamma_);
  occupancy_ = policy_;
  for (Index pair = 0; pair < layout_.pairs(); ++pair) {
    occupancy_(pair) *= visits(pair % layout_.states());
  }
  values_ = discounted_sum(transition, over_actions(rewards_), gamma_);
  q_ = rewards_ + gamma_ * Matrix<T>(kernel_ * values_);
}

template <class T>
FiniteNetwork<T> FiniteNetwork<T>::moved_by(const Vector<T>& step) const {
  std::vector<FiniteAgent<T>> agents = agents_;
  for (int i = 0; i < layout_.agents(); ++i) {
    const T odds = exp(step(i));
    for (T& p : agents[i].policy) p = p * odds / (p * odds + (1 - p));
  }
  return {layout_, std::move(agents), policy_radius_, gamma_};
}

template <class T>
Matrix<T> FiniteNetwork<T>::v() const {
  return spread(values_, static_cast<Bits>(layout_.states() - 1));
}

template <class T>
Vector<T> FiniteNetwork<T>::action_probability(int agent) const {
  return spread(agents_[agent].policy, layout_.state_window(agent, policy_radius_))
      .topRows(layout_.states());
}

template <class T>
Vector<T> FiniteNetwork<T>::score(int agent) const {
  Vector<T> scores = Vector<T>::Zero(layout_.pairs());
  if (layout_.action_bit(agent) == 0) return scores;
  const Vector<T> p = action_probability(agent);
  for (Index pair = 0; pair < scores.size(); ++pair) {
    scores(pair) = T(bin_of(pair, layout_.action_bit(agent))) - p(pair % layout_.states());
  }
  return scores;
}

template <class T>
T FiniteNetwork<T>::gradient(int agent, const Vector<T>& value) const {
  return bin_sums<T>(occupancy_, score(agent).cwiseProduct(value), 0)(0) / (1 - gamma_);
}

template <class T>
Matrix<T> FiniteNetwork<T>::spread(const Matrix<T>& table, Bits window) const {
  Matrix<T> f(layout_.pairs(), table.cols());
  for (Index pair = 0; pair < f.rows(); ++pair) f.row(pair) = table.row(bin_of(pair, window));
  return f;
}

template <class T>
Matrix<T> FiniteNetwork<T>::over_actions(const Matrix<T>& f) const {
  return bin_sums(policy_, f, static_cast<Bits>(layout_.states() - 1));
}

template <class T>
Matrix<T> FiniteNetwork<T>::bin_means(const Matrix<T>& f, Bits window) const {
  Matrix<T> means = bin_sums(occupancy_, f, window);
  const Matrix<T> masses = bin_sums<T>(occupancy_, Matrix<T>::Ones(f.rows(), 1), window);
  for (Index bin = 0; bin < means.rows(); ++bin) means.row(bin) /= masses(bin);
  return means;
}

template <class T>
Matrix<T> FiniteNetwork<T>::mean_given(const Matrix<T>& f, Bits window) const {
  return spread(bin_means(f, window), window);
}

template <class T>
T FiniteNetwork<T>::oscillation(const Vector<T>& f, Bits window) const {
  // The first pair of a bin is the one with no bit outside the window.
  Vector<T> least = f;
  Vector<T> greatest = f;
  for (Index pair = 0; pair < f.size(); ++pair) {
    const Index first = pair & window;
    if (first == pair) continue;
    least(first) = min(least(first), f(pair));
    greatest(first) = max(greatest(first), f(pair));
  }
  return max_norm<T>(greatest - least);
}

template <class T>
Matrix<T> FiniteNetwork<T>::local_kernel(Bits states) const {
  Matrix<T> local = Matrix<T>::Zero(layout_.pairs(), bin_count(states));
  for (Index next = 0; next < layout_.states(); ++next) {
    local.col(bin_of(next, states)) += kernel_.col(next);
  }
  return local;
}

template <class T>
Vector<T> FiniteNetwork<T>::auxiliary_value(int agent, Bits states) const {
  return discounted_sum(bin_means(local_kernel(states), states),
                        bin_means(rewards_.col(agent), states), gamma_);
}

template <class T>
Matrix<T> FiniteNetwork<T>::td_matrix(const Matrix<T>& phi) const {
  const Matrix<T> difference = phi - gamma_ * Matrix<T>(kernel_ * over_actions(phi));
  const Matrix<T> weighted = phi.transpose() * occupancy_.asDiagonal();
  return weighted * difference;
}

template <class T>
Vector<T> FiniteNetwork<T>::td_target(int agent, const Matrix<T>& phi) const {
  return bin_sums<T>(occupancy_.cwiseProduct(rewards_.col(agent)), phi, 0).transpose();
}

template class FiniteNetwork<double>;
template class FiniteNetwork<Real>;
template class FiniteNetwork<Interval>;

}  // namespace lemmata::cdcpg
