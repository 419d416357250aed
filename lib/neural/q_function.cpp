#include "lemmata/neural/q_function.hpp"

namespace lemmata::neural {
namespace {

ObjectiveTerms terms_of(const AgentSettings& settings) {
  return {.loss = settings.loss,
          .noisy = settings.method == Method::kNoisyNet,
          .ridge = settings.method == Method::kPhe ? settings.ridge : 0,
          .ridge_noise = settings.ridge_noise};
}

}  // namespace

Layout layout_of(const AgentSettings& settings, const Spaces& spaces) {
  return {spaces.observations, settings.is_linear() ? std::vector<int>() : settings.hidden,
          settings.heads() * spaces.actions};
}

template <class T>
QFunction<T>::QFunction(const AgentSettings& settings, const Spaces& spaces, Stream initial,
                        const Stream& stream)
    : settings_(settings),
      actions_(spaces.actions),
      layout_(layout_of(settings, spaces)),
      objective_(layout_, terms_of(settings), settings.heads(), settings.batch),
      large_draws_(stream.fork("large")),
      small_draws_(stream.fork("small")),
      one_(layout_, 1),
      many_(layout_, settings.batch),
      regressions_{.states = Matrix<T>(spaces.observations, settings.batch),
                   .picks = Picks(settings.heads(), settings.batch),
                   .targets = Matrix<T>(settings.heads(), settings.batch)},
      next_(spaces.observations, settings.batch),
      next_actions_(settings.batch),
      next_values_(settings.heads(), settings.batch),
      values_(actions_),
      errors_(settings.batch) {
  if (settings.method == Method::kNoisyNet) noisy_.emplace(layout_);
  std::optional<Langevin> langevin;
  if (settings.method == Method::kLmc) langevin = settings.langevin;
  for (int n = 0; n < settings.networks(); ++n) {
    Vector<double> start = layout_.initial_weights(initial);
    if (noisy_) start = NoisyWeights<T>::with_scales(layout_, start, settings.weight_noise);
    networks_.push_back({start.cast<T>(), start.cast<T>(),
                         Optimizer<T>(start.size(), settings.learning_rate, langevin)});
  }
}

template <class T>
const Matrix<T>& QFunction<T>::drawn_outputs(Pass<T>& pass, const Vector<T>& parameters,
                                             const Matrix<T>& states) {
  return pass.outputs(noisy_ ? noisy_->draw(parameters, small_draws_) : parameters, states);
}

template <class T>
void QFunction<T>::value_next_states() {
  if (settings_.method == Method::kDoubleDqn) {
    const Network& network = networks_.front();
    const Matrix<T>& online = many_.outputs(network.online, next_);
    for (Index j = 0; j < next_.cols(); ++j) online.col(j).maxCoeff(&next_actions_(j));
    many_.forward(network.target, next_);
    for (Index j = 0; j < next_.cols(); ++j)
      next_values_(0, j) = many_.output(network.target, next_actions_(j), j);
    return;
  }
  next_values_.setConstant(T(-std::numeric_limits<double>::infinity()));
  for (const Network& network : networks_) {
    const Matrix<T>& q = drawn_outputs(many_, network.target, next_);
    for (Index j = 0; j < q.cols(); ++j) {
      for (Index head = 0; head < next_values_.rows(); ++head) {
        next_values_(head, j) =
            max<T>(next_values_(head, j), q.col(j).segment(head * actions_, actions_).maxCoeff());
      }
    }
  }
}

template <class T>
const Vector<double>& QFunction<T>::train(const Minibatch& batch) {
  std::copy_n(batch.states.data(), batch.states.size(), regressions_.states.data());
  regressions_.importance = batch.importance.cast<T>();
  std::copy_n(batch.next.data(), batch.next.size(), next_.data());
  value_next_states();

  const Index heads = next_values_.rows();
  const double share = 1.0 / (settings_.heads() * settings_.networks());
  errors_.setZero();
  for (Network& network : networks_) {
    for (Index head = 0; head < heads; ++head) {
      regressions_.picks.row(head) = batch.actions.array() + static_cast<int>(head * actions_);
      regressions_.targets.row(head) =
          T(settings_.reward_scale) * batch.rewards.transpose().cast<T>() +
          T(settings_.discount) *
              next_values_.row(head).cwiseProduct(batch.continues.transpose().cast<T>());
    }
    if (settings_.method == Method::kPhe) {
      regressions_.targets += T(settings_.reward_noise) *
                              small_draws_.normals(heads, errors_.size()).template cast<T>();
    }
    objective_.evaluate(network.online, regressions_, large_draws_);
    network.optimizer.step(network.online, objective_.gradient(), large_draws_);
    for (Index j = 0; j < errors_.size(); ++j)
      errors_(j) += share * to_double<T>(objective_.errors().col(j).cwiseAbs().sum());
  }
  return errors_;
}

template <class T>
void QFunction<T>::refresh_targets() {
  for (Network& network : networks_) network.target = network.online;
}

template <class T>
Vector<T>& QFunction<T>::values(const Matrix<T>& state, std::optional<int> head) {
  for (const Network& network : networks_) {
    const Matrix<T>& outputs =
        head ? drawn_outputs(one_, network.online, state) : one_.outputs(network.online, state);
    const auto by_head = Matrix<T>::Map(outputs.data(), actions_, settings_.heads());
    if (!head && by_head.cols() > 1) {
      values_ = by_head.rowwise().sum() / T(by_head.cols());
    } else if (&network == &networks_.front()) {
      values_ = by_head.col(head.value_or(0));
    } else {
      values_ = values_.cwiseMax(by_head.col(0));
    }
  }
  return values_;
}

template <class T>
void QFunction<T>::average(std::span<QFunction* const> team) {
  for (std::size_t n = 0; n < team.front()->networks_.size(); ++n) {
    for (const auto part : {&Network::online, &Network::target}) {
      Vector<T>& mean = team.front()->networks_[n].*part;
      for (const QFunction* other : team.subspan(1)) mean += other->networks_[n].*part;
      mean /= T(team.size());
      for (QFunction* other : team.subspan(1)) other->networks_[n].*part = mean;
    }
  }
}

template class Objective<double>;
template class Objective<Real>;
template class QFunction<double>;
template class QFunction<Real>;

}  // namespace lemmata::neural
