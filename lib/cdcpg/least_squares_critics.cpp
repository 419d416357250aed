// Steps 1 to 3 of Algorithm 1, and the two baselines that differ from it only in who sees what.

#include "lemmata/cdcpg/critic.hpp"
#include "lemmata/cdcpg/critics.hpp"
#include "lemmata/cdcpg/quadratic_features.hpp"
#include "lemmata/cdcpg/random_features.hpp"
#include "lemmata/numeric/parallel.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata::cdcpg {
namespace {

struct Layout {
  AgentLists windows;   ///< For each critic, the agents that it reads.
  AgentLists gathered;  ///< For each agent, the critics that it sums.
};

/// A critic for each agent on N_i^κ, gathered over N_i^(κ + κ_π).
template <class T>
Layout local_layout(const Network<T>& network, int kappa) {
  const Graph& graph = network.model.graph();
  const int reach = min(kappa, graph.agents()) + min(network.policy.radius(), graph.agents());
  return {graph.neighbourhoods(kappa), graph.neighbourhoods(reach)};
}

template <class T>
class LeastSquaresCritics : public Critics<T> {
 protected:
  LeastSquaresCritics(const Network<T>& network, const CriticSettings& settings, Layout layout)
      : network_(network),
        settings_(settings),
        layout_(std::move(layout)),
        weights_(layout_.windows.size()) {}

  [[nodiscard]] const Network<T>& network() const { return network_; }
  [[nodiscard]] const CriticSettings& settings() const { return settings_; }
  [[nodiscard]] std::size_t critics() const { return weights_.size(); }
  [[nodiscard]] const Vector<T>& weights(std::size_t critic) const { return weights_[critic]; }

  /// What the critic may read of states or drifts.
  [[nodiscard]] Window<T> window(std::size_t critic, const Matrix<T>& values) const {
    return {values, network_.shape().state_dimension, layout_.windows[critic]};
  }

  [[nodiscard]] Index coordinates(std::size_t critic) const {
    return static_cast<Index>(layout_.windows[critic].size()) * network_.shape().state_dimension;
  }

  [[nodiscard]] CriticsShape sizes(const std::function<Index(std::size_t)>& features_of) const {
    CriticsShape shape;
    for (const std::vector<int>& sources : layout_.gathered) {
      Index received = 0;
      for (const int critic : sources) {
        received += features_of(critic);
        shape.features = max(shape.features, features_of(critic));
      }
      shape.received = max(shape.received, received);
    }
    return shape;
  }

  /// Solves each critic's system, and projects its weights onto the ball of radius W*.
  std::vector<SolveRecord> solve_all(const std::function<TdSystem<T>(std::size_t)>& system_of) {
    return parallel_map(critics(), [&](std::size_t l) {
      const T threshold(settings_.sigma_threshold);
      Critic<T> critic = solve_critic(system_of(l), T(settings_.lambda), threshold);
      const T length = critic.weights.norm();
      const bool too_long = length > settings_.weight_radius;
      if (too_long) critic.weights *= T(settings_.weight_radius / length);
      weights_[l] = std::move(critic.weights);
      return SolveRecord{to_double(critic.sigma_min), !(critic.sigma_min > threshold), too_long};
    });
  }

  /// Each agent's sum of the values of the critics that it gathers. Every agent that holds a
  /// critic's weights would compute the same values, so they are computed once.
  [[nodiscard]] Matrix<T> gather(const std::function<Vector<T>(std::size_t)>& values_of) const {
    const std::vector<Vector<T>> values = parallel_map(critics(), values_of);
    Matrix<T> sums = Matrix<T>::Zero(values.front().size(), network_.agents());
    for (int i = 0; i < network_.agents(); ++i) {
      for (const int critic : layout_.gathered[i]) sums.col(i) += values[critic];
    }
    return sums;
  }

 private:
  Network<T> network_;
  CriticSettings settings_;
  Layout layout_;
  std::vector<Vector<T>> weights_;
};

template <class T>
class QuadraticCritics : public LeastSquaresCritics<T> {
 public:
  QuadraticCritics(const Network<T>& network, const CriticSettings& settings, Layout layout)
      : LeastSquaresCritics<T>(network, settings, std::move(layout)) {}

  [[nodiscard]] CriticsShape shape() const override {
    CriticsShape result = this->sizes(
        [this](std::size_t l) { return quadratic_feature_count(this->coordinates(l)); });
    if (const std::optional<T>& limit = this->network().shape().state_limit) {
      result.feature_bound =
          sqrt(1 + static_cast<double>(result.features - 1) * pow(to_double(*limit), 4));
    }
    return result;
  }

  std::vector<SolveRecord> fit(const Samples<T>& samples) override {
    return this->solve_all([&](std::size_t l) {
      const auto inputs = [&](const Matrix<T>& states) {
        return FeatureInputs<T>{quadratic_features(this->window(l, states).stacked()),
                                Matrix<T>(0, samples.count()), Vector<T>::Zero(samples.count())};
      };
      return td_system<T>(
          {}, {inputs(samples.now.states), inputs(samples.next.states), reward(l, samples)},
          this->network().shape().gamma);
    });
  }

  [[nodiscard]] Matrix<T> signals(const Samples<T>& samples,
                                  const Parameters<T>& /*theta*/) const override {
    return this->gather([&](std::size_t l) {
      const auto value = [&](const Matrix<T>& states) {
        return quadratic_form(this->weights(l), this->window(l, states));
      };
      Vector<T> q = reward(l, samples) + this->network().shape().gamma * value(samples.next.states);
      if (!this->settings().literal) q -= value(samples.now.states);
      return q;
    });
  }

 private:
  /// A lone critic answers for every agent's reward.
  [[nodiscard]] Vector<T> reward(std::size_t critic, const Samples<T>& samples) const {
    if (this->critics() == 1) return samples.rewards.rowwise().sum();
    return samples.rewards.col(static_cast<Index>(critic));
  }
};

template <class T>
class RandomFeatureCritics : public LeastSquaresCritics<T> {
 public:
  RandomFeatureCritics(const Network<T>& network, const CriticSettings& settings,
                       const Stream& stream)
      : LeastSquaresCritics<T>(network, settings, local_layout(network, settings.kappa)) {
    const ModelShape<T>& model = network.shape();
    const Splitting<T> splitting{model.noise_std, T(settings.alpha), model.drift_bound,
                                 model.graph.largest_neighbourhood(settings.kappa),
                                 static_cast<int>(model.state_dimension)};
    for (std::size_t l = 0; l < this->critics(); ++l) {
      Stream own = stream.fork(l);
      const CosineBasis<double> basis = draw_basis(settings.features, this->coordinates(l), 1, own);
      maps_.push_back(
          {splitting, {basis.frequencies.cast<T>() / model.noise_std, basis.phases.cast<T>()}});
    }
  }

  [[nodiscard]] CriticsShape shape() const override {
    CriticsShape result =
        this->sizes([this](std::size_t) { return plain_features() + this->settings().features; });
    result.feature_bound = sqrt(square(to_double(this->network().shape().reward_bound)) + 2 +
                                static_cast<double>(plain_features() - 1));
    result.next_actions = NextActions::kDrawn;
    return result;
  }

  std::vector<SolveRecord> fit(const Samples<T>& samples) override {
    const Readings now = read(samples.now.states, samples.now.actions);
    const Readings next = read(samples.next.states, samples.next.actions);
    return this->solve_all([&](std::size_t l) {
      return td_system<T>(maps_[l].basis,
                          {inputs(l, now), inputs(l, next), now.rewards.col(static_cast<Index>(l))},
                          this->network().shape().gamma);
    });
  }

  [[nodiscard]] Matrix<T> signals(const Samples<T>& samples,
                                  const Parameters<T>& theta) const override {
    const Matrix<T>& states = samples.now.states;
    const Readings taken = read(states, samples.now.actions);
    if (this->settings().literal) return this->gather([&](std::size_t l) { return q(l, taken); });
    const Readings central = read(states, central_actions(this->network(), theta, states));
    return this->gather([&](std::size_t l) -> Vector<T> { return q(l, taken) - q(l, central); });
  }

 private:
  /// All that the features depend on.
  struct Readings {
    Matrix<T> rewards;
    Matrix<T> drifts;
  };

  [[nodiscard]] Index plain_features() const { return this->settings().literal ? 1 : 2; }

  [[nodiscard]] Readings read(const Matrix<T>& states, const Matrix<T>& actions) const {
    const Model<T>& model = this->network().model;
    return {rewards_of(model, states, actions), drifts_of(model, states, actions)};
  }

  [[nodiscard]] FeatureInputs<T> inputs(std::size_t l, const Readings& readings) const {
    Matrix<T> plain = Matrix<T>::Ones(plain_features(), readings.rewards.rows());
    plain.row(0) = readings.rewards.col(static_cast<Index>(l)).transpose();
    return maps_[l].inputs(plain, this->window(l, readings.drifts).stacked().transpose());
  }

  [[nodiscard]] Vector<T> q(std::size_t l, const Readings& readings) const {
    return evaluate(maps_[l].basis, inputs(l, readings)).transpose() * this->weights(l);
  }

  std::vector<RandomFeatures<T>> maps_;
};

/// Refuses critics on N_i^radius that are too large, before any window is stored.
template <class T>
void check_quadratic_size(const Network<T>& network, int radius) {
  const ModelShape<T>& shape = network.shape();
  checked_feature_count(
      quadratic_feature_count(shape.graph.largest_neighbourhood(radius) * shape.state_dimension));
}

}  // namespace

template <class T>
std::unique_ptr<Critics<T>> random_feature_critics(const Network<T>& network,
                                                   const CriticSettings& settings,
                                                   const Stream& stream) {
  checked_feature_count(settings.features);
  if (!(network.shape().noise_std > 0)) {
    throw std::invalid_argument("random features need a positive noise_std");
  }
  return std::make_unique<RandomFeatureCritics<T>>(network, settings, stream);
}

template <class T>
std::unique_ptr<Critics<T>> quadratic_critics(const Network<T>& network,
                                              const CriticSettings& settings) {
  check_quadratic_size(network, settings.kappa);
  return std::make_unique<QuadraticCritics<T>>(network, settings,
                                               local_layout(network, settings.kappa));
}

template <class T>
std::unique_ptr<Critics<T>> independent_critics(const Network<T>& network,
                                                const CriticSettings& settings) {
  const Graph& graph = network.model.graph();
  check_quadratic_size(network, network.policy.radius());
  Layout layout{graph.neighbourhoods(network.policy.radius()), graph.neighbourhoods(0)};
  return std::make_unique<QuadraticCritics<T>>(network, settings, std::move(layout));
}

template <class T>
std::unique_ptr<Critics<T>> central_critic(const Network<T>& network,
                                           const CriticSettings& settings) {
  check_quadratic_size(network, kWholeNetwork);
  Layout layout{{network.model.graph().neighbourhoods(kWholeNetwork).front()},
                AgentLists(network.agents(), {0})};
  return std::make_unique<QuadraticCritics<T>>(network, settings, std::move(layout));
}

template std::unique_ptr<Critics<double>> random_feature_critics(const Network<double>&,
                                                                 const CriticSettings&,
                                                                 const Stream&);
template std::unique_ptr<Critics<double>> quadratic_critics(const Network<double>&,
                                                            const CriticSettings&);
template std::unique_ptr<Critics<double>> independent_critics(const Network<double>&,
                                                              const CriticSettings&);
template std::unique_ptr<Critics<double>> central_critic(const Network<double>&,
                                                         const CriticSettings&);

template std::unique_ptr<Critics<Real>> random_feature_critics(const Network<Real>&,
                                                               const CriticSettings&,
                                                               const Stream&);
template std::unique_ptr<Critics<Real>> quadratic_critics(const Network<Real>&,
                                                          const CriticSettings&);
template std::unique_ptr<Critics<Real>> independent_critics(const Network<Real>&,
                                                            const CriticSettings&);
template std::unique_ptr<Critics<Real>> central_critic(const Network<Real>&, const CriticSettings&);

}  // namespace lemmata::cdcpg
