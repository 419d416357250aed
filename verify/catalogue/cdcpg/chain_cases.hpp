#pragma once

// Finite Markov chains as inputs of a case.

#include "lemmata/cdcpg/finite_chain.hpp"
#include "lemmata/engine/search/generators.hpp"
#include "lemmata/engine/trial.hpp"

namespace lemmata::cdcpg {

inline Case any_chain(Choices& choices, int states) {
  return {{"gamma", choices.fraction(8)},
          {"P", stochastic_matrix(choices, states, states)},
          {"mu", distribution(choices, states)}};
}

inline Case chain_with_any_features(Choices& choices) {
  const int states = choices.integer(2, 8);
  const int size = choices.integer(1, min(states, 4));
  Case inputs = any_chain(choices, states);
  inputs.add({"phi", any_matrix(choices, size, states)});
  return inputs;
}

template <class T>
struct SampledChain {
  T gamma;
  Matrix<T> transition;
  Vector<T> law;
};

template <class T>
SampledChain<T> from_start_law(const Trial<T>& trial) {
  return {trial.fraction("gamma"), trial.stochastic("P"), trial.distribution("mu")};
}

template <class T>
SampledChain<T> from_occupancy(const Trial<T>& trial) {
  SampledChain<T> chain = from_start_law(trial);
  chain.law = occupancy(chain.transition, chain.law, chain.gamma);
  return chain;
}

}  // namespace lemmata::cdcpg
