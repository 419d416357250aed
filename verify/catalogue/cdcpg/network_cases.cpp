#include "lemmata/catalogue/cdcpg/network_cases.hpp"

#include <bit>
#include <stdexcept>

#include "lemmata/catalogue/cdcpg/graph_cases.hpp"

namespace lemmata::cdcpg {
namespace {

/// A kernel has norm at most 1, so errors of this norm keep ‖φ̂‖² ≤ 2.
constexpr double kLargestKernelError = 0.4;

std::string of_agent(const std::string& name, int agent) {
  return name + '_' + std::to_string(agent);
}

BitLayout layout_of(const Case& inputs) {
  const auto flags = [&inputs](std::string_view name) {
    const auto entries = inputs.at(name).reshaped();
    return std::vector<bool>(entries.begin(), entries.end());
  };
  return {hop_counts(inputs), flags("has_state"), flags("has_action")};
}

/// Entries in (0, 1) that follow one bit of the window, so that influence can travel far, blended
/// with noise that follows them all.
Vector<double> any_table(Choices& choices, Bits window) {
  const int bit = choices.integer(0, max(std::popcount(window), 1) - 1);
  const double when_clear = choices.fraction(6);
  const double other = choices.fraction(6);
  const double when_set = choices.one_of({when_clear, other, other, 1 - when_clear});
  const double blend = choices.one_of({0.0, 0.0, 0.25, 1.0});
  Stream noise = choices.stream();
  Vector<double> table(bin_count(window));
  for (Index bin = 0; bin < table.size(); ++bin) {
    table(bin) = (1 - blend) * ((bin >> bit & 1) != 0 ? when_set : when_clear) +
                 blend * (1 + noise.below(63)) / 64;
  }
  return table;
}

Case network(Choices& choices, int policy_radius, int most_states, int most_bits) {
  const int agents = choices.integer(policy_radius + 2, min(most_bits, 5));
  Case inputs = any_graph(choices, agents);
  Vector<double> has_state = Vector<double>::Zero(agents);
  Vector<double> has_action = has_state;
  // From the far end, so that a shortage of bits does not leave the outside of the window empty.
  for (int i = agents - 1; i >= 0; --i) {
    const int kind = choices.integer(0, 3);
    const auto has_room = [&] { return has_state.sum() + has_action.sum() + i < most_bits; };
    has_state(i) = kind != 1 && has_state.sum() < most_states ? 1 : 0;
    has_action(i) = has_state(i) == 0 || (kind > 1 && has_room()) ? 1 : 0;
  }
  inputs.add({"has_state", has_state});
  inputs.add({"has_action", has_action});
  inputs.add({"kappa_pi", static_cast<double>(policy_radius)});
  inputs.add({"kappa", policy_radius + 1.0});
  inputs.add({"gamma", choices.fraction(5)});

  const BitLayout layout = layout_of(inputs);
  for (int i = 0; i < agents; ++i) {
    const Bits near = layout.window(i, 1);
    const Vector<double> reward = 2 * any_table(choices, near).array() - 1;
    inputs.add({of_agent("r", i), reward});
    if (layout.state_bit(i) != 0) {
      inputs.add({of_agent("start", i), choices.fraction(6)});
      inputs.add({of_agent("P", i), any_table(choices, near)});
    }
    if (layout.action_bit(i) != 0) {
      inputs.add({of_agent("pi", i), any_table(choices, layout.state_window(i, policy_radius))});
    }
  }
  return inputs;
}

/// Entries of size at most `bound`: all the same, or independent.
Matrix<double> any_block(Choices& choices, Index rows, Index cols, double bound) {
  const double level = choices.centred(bound);
  const bool varies = choices.chance(0.6);
  Stream noise = choices.stream();
  return Matrix<double>::NullaryExpr(rows, cols,
                                     [&] { return varies ? level * noise.uniform(-1, 1) : level; });
}

template <class T>
Vector<T> probabilities(const Trial<T>& trial, const std::string& name) {
  const Matrix<double>& table = trial.inputs().at(name);
  if (!(table.minCoeff() > 0 && table.maxCoeff() < 1)) {
    throw std::domain_error("the input '" + name + "' is not strictly between 0 and 1");
  }
  return trial.vector(name);
}

template <class T>
FiniteNetwork<T> read_network(const Trial<T>& trial) {
  BitLayout layout = layout_of(trial.inputs());
  std::vector<FiniteAgent<T>> agents(layout.agents());
  for (int i = 0; i < layout.agents(); ++i) {
    agents[i].reward = trial.vector(of_agent("r", i));
    if (layout.action_bit(i) != 0) agents[i].policy = probabilities(trial, of_agent("pi", i));
    if (layout.state_bit(i) == 0) continue;
    agents[i].start = trial.fraction(of_agent("start", i));
    agents[i].transition = probabilities(trial, of_agent("P", i));
  }
  return {std::move(layout), std::move(agents), trial.integer("kappa_pi"), trial.fraction("gamma")};
}

}  // namespace

Case any_network(Choices& choices) { return network(choices, choices.integer(0, 1), 4, 7); }

Case small_network(Choices& choices, int policy_radius) {
  return network(choices, policy_radius, 4, policy_radius + 3);
}

Case network_with_critics(Choices& choices) {
  const int policy_radius = choices.chance(0.25) ? 1 : 0;
  Case inputs = network(choices, policy_radius, 2, 6);
  const BitLayout layout = layout_of(inputs);
  inputs.add({"epsilon_share", choices.fraction(8)});
  for (int i = 0; i < layout.agents(); ++i) {
    const Index m = bin_count(layout.state_window(i, policy_radius + 1));
    const Index inputs_seen = bin_count(layout.window(i, policy_radius + 2));
    const double size =
        choices.one_of({0.0, 1.0, 1.0, 1.0}) * kLargestKernelError / static_cast<double>(m);
    inputs.add({of_agent("kernel_error", i), any_block(choices, m, inputs_seen, size)});
    inputs.add({of_agent("weight_error", i), any_block(choices, m + 1, 1, 0.99 / sqrt(m + 1))});
  }
  return inputs;
}

Case network_with_features(Choices& choices, int policy_radius) {
  Case inputs = network(choices, policy_radius, 4, 7);
  const Bits seen = layout_of(inputs).window(0, policy_radius + 2);
  Matrix<double> phi(choices.integer(1, 2), bin_count(seen));
  for (auto feature : phi.rowwise()) {
    feature = (2 * any_table(choices, seen).array() - 1) * (phi.rows() == 1 ? 1 : 0.6875);
  }
  inputs.add({"phi", phi});
  return inputs;
}

template <class T>
NetworkCase<T>::NetworkCase(const Trial<T>& trial, int agents_bounded)
    : network(read_network(trial)),
      constants{.gamma = trial.fraction("gamma"),
                .reward_bound = T(0),
                .rho = trial.fraction("rho"),
                .max_degree = degree_bound(hop_counts(trial.inputs())),
                .kappa = trial.integer("kappa"),
                .policy_radius = trial.integer("kappa_pi")},
      trial_(&trial) {
  const BitLayout& layout = network.layout();
  for (int i = 0; i < min(agents_bounded, layout.agents()); ++i) {
    constants.reward_bound = max(constants.reward_bound, max_norm<T>(network.rewards().col(i)));
    for (int radius = 1; bin_count(layout.window(i, radius)) < layout.pairs(); ++radius) {
      const T spread = network.oscillation(network.q().col(i), layout.window(i, radius));
      constants.c = max(constants.c, T(spread / whole_power(constants.rho, radius + 1)));
    }
  }
  // No σ_min is larger, by Proposition 2.
  constants.mu = 2 * constants.l_squared();
}

template <class T>
Bits NetworkCase<T>::window(int agent) const {
  return network.layout().window(agent, constants.kappa);
}

template <class T>
Bits NetworkCase<T>::state_window(int agent) const {
  return network.layout().state_window(agent, constants.kappa);
}

template <class T>
Matrix<T> NetworkCase<T>::features() const {
  return network.spread(trial_->columns_in_ball("phi", 1).transpose(),
                        network.layout().window(0, constants.kappa + 1));
}

template <class T>
LocalCritic<T> NetworkCase<T>::critic(int agent) {
  const Matrix<T> errors =
      trial_->columns_in_ball(of_agent("kernel_error", agent), kLargestKernelError).transpose();
  const Index m = errors.cols();
  for (Index z = 0; z < errors.rows(); ++z) {
    T l1_norm(0);
    for (Index y = 0; y < m; ++y) l1_norm += abs(errors(z, y));
    constants.kernel_error = max(constants.kernel_error, l1_norm);
  }
  constants.g_tilde = max(constants.g_tilde, T(T(m) / sqrt(T(2))));

  Matrix<T> phi(network.layout().pairs(), m + 1);
  phi.col(0) = network.rewards().col(agent);
  phi.rightCols(m) = network.local_kernel(state_window(agent)) +
                     network.spread(errors, network.layout().window(agent, constants.kappa + 1));
  Vector<T> weights = Vector<T>::Ones(m + 1);
  weights.tail(m) = constants.gamma * network.auxiliary_value(agent, state_window(agent));
  return {phi, network.mean_given(phi, window(agent)), weights};
}

template <class T>
std::optional<Vector<T>> NetworkCase<T>::lstd_solution(const LocalCritic<T>& critic, int agent) {
  const Matrix<T> m = network.td_matrix(critic.phi);
  const T least = sigma_min(m);
  if (!surely_less(T(0x1p-20), least)) return std::nullopt;
  constants.mu = min(constants.mu, least);
  return Vector<T>(solve<T>(m, network.td_target(agent, critic.phi)));
}

template <class T>
Vector<T> NetworkCase<T>::sampled_weights(const Vector<T>& solution, int agent) const {
  const Vector<T> direction = trial_->columns_in_ball(of_agent("weight_error", agent), 1);
  return solution + T(epsilon_q() / constants.l()) * direction;
}

template <class T>
T NetworkCase<T>::epsilon_q() const {
  return trial_->fraction("epsilon_share") * constants.q_max();
}

// Sums run over the pairs, and a Bellman equation has condition 2/(1 − γ). The constant c divides a
// difference of values by up to ρ^(n − 1), and every bound multiplies it by ρ² or less.
template <class T>
Accuracy NetworkCase<T>::accuracy(const T& scale) const {
  const BitLayout& layout = network.layout();
  return {scale, 16 * static_cast<double>(layout.pairs() + 8) / to_double<T>(1 - constants.gamma),
          pow(to_double(constants.rho), min(0, 3 - layout.agents()))};
}

template <class T>
Accuracy NetworkCase<T>::lstd_accuracy(const T& scale) const {
  Accuracy result = accuracy(scale);
  result.condition += 2 * to_double<T>(constants.l_squared() / constants.mu);
  return result;
}

template <class T>
Accuracy NetworkCase<T>::value_accuracy() const {
  return accuracy(constants.q_max() / (1 - constants.gamma));
}

template class NetworkCase<double>;
template class NetworkCase<Real>;
template class NetworkCase<Interval>;

}  // namespace lemmata::cdcpg
