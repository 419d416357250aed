#include "lemmata/cdcpg/critics.hpp"
#include "lemmata/cdcpg/minibatch.hpp"
#include "lemmata/cdcpg/quadratic_features.hpp"
#include "lemmata/numeric/product.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata::cdcpg {
namespace {

/// Samples for each TD step and round of consensus.
constexpr Index kConsensusMinibatch = 50;

/// Symmetric and doubly stochastic, so consensus keeps the agents' mean.
template <class T>
Matrix<T> metropolis_weights(const Graph& graph) {
  Matrix<T> weights = Matrix<T>::Identity(graph.agents(), graph.agents());
  for (int i = 0; i < graph.agents(); ++i) {
    for (const int j : graph.around(i).subspan(1)) {
      weights(i, j) = T(1) / (1 + max(graph.degree(i), graph.degree(j)));
      weights(i, i) -= weights(i, j);
    }
  }
  return weights;
}

template <class T>
Matrix<T> side_by_side(const Batch<T>& batch) {
  Matrix<T> both(batch.states.rows(), batch.states.cols() + batch.actions.cols());
  both.leftCols(batch.states.cols()) = batch.states;
  both.rightCols(batch.actions.cols()) = batch.actions;
  return both;
}

/// Every agent's copy of one linear model on quadratic features.
template <class T>
class SharedModel {
 public:
  SharedModel(Index agents, Index coordinates)
      : weights_(Matrix<T>::Zero(agents, quadratic_feature_count(coordinates))) {}

  [[nodiscard]] Index features() const { return weights_.cols(); }

  /// A row for each agent, and a column for each sample.
  [[nodiscard]] Matrix<T> predict(const Matrix<T>& phi) const { return product(weights_, phi); }

  /// A feature's step is 1/(its mean square · the number of features). The scaled second-moment
  /// matrix then has trace 1, so the mean step is stable at any scale of the states.
  void choose_steps(const Matrix<T>& inputs) {
    const Matrix<T> squares = inputs.cwiseAbs2();
    const Matrix<T> moments = product<T>(squares.transpose(), squares) / T(inputs.rows());
    steps_ = Vector<T>::Zero(features());
    steps_(0) = 1;
    for (Index j = 0, row = 1; j < inputs.cols(); ++j) {
      for (Index k = 0; k <= j; ++k, ++row) {
        if (moments(j, k) > 0) steps_(row) = 1 / moments(j, k);
      }
    }
    steps_ /= T(features());
  }

  /// Each agent steps along its own errors, and then averages with its neighbours.
  void learn(const Matrix<T>& phi, const Matrix<T>& errors, const Matrix<T>& mixing) {
    weights_ += product<T>(errors, phi.transpose()) * steps_.asDiagonal() / T(phi.cols());
    weights_ = product(mixing, weights_);
  }

 private:
  Matrix<T> weights_;
  Vector<T> steps_;
};

template <class T>
class ConsensusCritics : public Critics<T> {
 public:
  ConsensusCritics(const ModelShape<T>& model, bool baseline)
      : gamma_(model.gamma),
        baseline_(baseline),
        degree_(model.graph.largest_degree()),
        mixing_(metropolis_weights<T>(model.graph)),
        value_(mixing_.rows(), mixing_.rows() * model.state_dimension),
        reward_(mixing_.rows(), mixing_.rows() * (model.state_dimension + model.action_dimension)) {
  }

  [[nodiscard]] CriticsShape shape() const override {
    const Index features = value_.features() + reward_.features();
    return {.features = features, .received = rounds_ * (degree_ + 1) * features};
  }

  std::vector<SolveRecord> fit(const Samples<T>& samples) override {
    const Matrix<T> pairs = side_by_side(samples.now);
    value_.choose_steps(samples.now.states);
    reward_.choose_steps(pairs);
    rounds_ = Minibatch::parts_of(samples.count(), kConsensusMinibatch);
    for (Minibatch part{0, rounds_}; part.number < rounds_; ++part.number) {
      const Matrix<T> rewards = part.of(samples.rewards).transpose();
      const Matrix<T> phi = quadratic_features(part.of(samples.now.states));
      const Matrix<T> next_phi = quadratic_features(part.of(samples.next.states));
      value_.learn(phi, rewards + value_.predict(gamma_ * next_phi - phi), mixing_);
      const Matrix<T> psi = quadratic_features(part.of(pairs));
      reward_.learn(psi, rewards - reward_.predict(psi), mixing_);
    }
    return {};
  }

  /// Each agent's estimate of the team's TD error. Consensus finds the mean over the agents, and
  /// the objective is their sum.
  [[nodiscard]] Matrix<T> signals(const Samples<T>& samples,
                                  const Parameters<T>& /*theta*/) const override {
    Matrix<T> errors = reward_.predict(quadratic_features(side_by_side(samples.now))) +
                       gamma_ * value_.predict(quadratic_features(samples.next.states));
    if (baseline_) errors -= value_.predict(quadratic_features(samples.now.states));
    return T(errors.rows()) * errors.transpose();
  }

 private:
  T gamma_;
  bool baseline_;
  Index degree_;
  Index rounds_ = 0;  // Of the last fit.
  Matrix<T> mixing_;
  SharedModel<T> value_;
  SharedModel<T> reward_;
};

}  // namespace

template <class T>
std::unique_ptr<Critics<T>> consensus_critics(const Network<T>& network, bool baseline) {
  const ModelShape<T>& shape = network.shape();
  checked_feature_count(
      quadratic_feature_count(network.agents() * (shape.state_dimension + shape.action_dimension)));
  return std::make_unique<ConsensusCritics<T>>(shape, baseline);
}

template std::unique_ptr<Critics<double>> consensus_critics(const Network<double>&, bool);
template std::unique_ptr<Critics<Real>> consensus_critics(const Network<Real>&, bool);

}  // namespace lemmata::cdcpg
