#pragma once

#include <stdexcept>
#include <vector>

#include "lemmata/numeric/matrix.hpp"

namespace lemmata::coopts {

/// How weight vectors are drawn. The two ways have the same law.
enum class Sampling {
  kClosedForm,  ///< From the Gaussian law, out of sufficient statistics.
  kAsWritten,   ///< Perturbing each stored reward, taking each Langevin step.
};

/// Where the features span too little, only the ridge keeps a design positive definite, and the
/// rounding of Σφφᵀ grows with the data until it is the larger.
struct LostRidge : std::runtime_error {
  LostRidge()
      : std::runtime_error(
            "the ridge was lost in the rounding of Σφφᵀ, so a regression is singular: raise "
            "lambda, or play fewer episodes") {}
};

/// The transitions of one step h that the server, or one agent, holds.
///
/// Targets r + V(s′) change with V every episode, so their moment is kept as Σrφ and Σφ·e(s′)ᵀ.
template <class Features>
struct Dataset {
  using T = typename Features::Scalar;

  struct Transition {
    int pair;
    T reward;
    int next_state;
  };

  typename Features::Gram gram;
  typename Features::Weights reward_moment;
  typename Features::Successors successors;
  std::vector<Transition> transitions;  ///< Kept only for Sampling::kAsWritten.
  long size = 0;
  int latest_pair = 0;  ///< Of the last transition that add() was given.

  Dataset(const Features& features, int states)
      : gram(features.identity()),
        reward_moment(features.dimension()),
        successors(features, states) {
    clear();
  }

  void add(const Features& features, const Transition& transition, Sampling sampling) {
    features.add_to(gram, transition.pair);
    features.add_to(reward_moment, transition.reward, transition.pair);
    successors.add(features, transition.pair, transition.next_state);
    if (sampling == Sampling::kAsWritten) transitions.push_back(transition);
    ++size;
    latest_pair = transition.pair;
  }

  void merge(const Dataset& other) {
    gram += other.gram;
    reward_moment += other.reward_moment;
    successors.merge(other.successors);
    transitions.insert(transitions.end(), other.transitions.begin(), other.transitions.end());
    size += other.size;
  }

  void clear() {
    gram.setZero();
    reward_moment.setZero();
    successors.clear();
    transitions.clear();
    size = 0;
  }
};

/// Σyφ over the server's data and an agent's own.
template <class Features>
typename Features::Weights target_moment(const Dataset<Features>& server,
                                         const Dataset<Features>& local,
                                         const Vector<typename Features::Scalar>& next_value) {
  typename Features::Weights moment = server.reward_moment + local.reward_moment;
  server.successors.add_to(moment, next_value);
  local.successors.add_to(moment, next_value);
  return moment;
}

/// Λ = λI + Σφφᵀ over the server's data and an agent's own, factorised.
template <class Features>
struct Design {
  typename Features::Gram matrix;
  typename Features::Factor factor;

  explicit Design(const Features& features) : matrix(features.identity()), factor(matrix) {}

  void update(const Features& features, const typename Features::Scalar& lambda,
              const Dataset<Features>& server, const Dataset<Features>& local) {
    matrix = lambda * features.identity() + server.gram + local.gram;
    factor.compute(matrix);
  }

  /// Takes in one more transition, at a cost of d² instead of d³.
  void add(const Features& features, int pair) {
    features.add_to(matrix, pair);
    factor.add(features, pair);
  }
};

/// One agent's ridge regression at one step: Loss(w) = Σ(y − wᵀφ)² + λ‖w‖², y = r + V(s′).
template <class Features>
struct Regression {
  using T = typename Features::Scalar;
  using Weights = typename Features::Weights;

  const Features& features;
  const T& lambda;
  const Dataset<Features>& server;
  const Dataset<Features>& local;
  const Design<Features>& design;
  const Vector<T>& next_value;
  /// The design with the ridge λ², which PHE needs in closed form unless λ = 1.
  const Design<Features>* squared_ridge = nullptr;

  /// ŵ = Λ⁻¹·Σyφ
  [[nodiscard]] Weights minimizer() const {
    return design.factor.solve(target_moment(server, local, next_value));
  }

  /// Calls visit(pair, y) for each stored transition.
  template <class Visit>
  void for_each_sample(const Visit& visit) const {
    for (const Dataset<Features>* data : {&server, &local}) {
      for (const auto& stored : data->transitions) {
        visit(stored.pair, stored.reward + next_value(stored.next_state));
      }
    }
  }
};

}  // namespace lemmata::coopts
