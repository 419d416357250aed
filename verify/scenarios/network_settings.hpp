#pragma once

// The keys that `lcq` and `bounded-network` share, and what they mean.

#include "lemmata/cdcpg/lcq_coefficients.hpp"
#include "lemmata/cdcpg/policies.hpp"
#include "lemmata/cdcpg/training.hpp"
#include "lemmata/scenarios/scenario.hpp"

namespace lemmata {

/// With the defaults of the paper's benchmark.
std::vector<Key> network_keys();

template <class T>
cdcpg::Lcq<T> read_coefficients(const Settings& settings) {
  return {.rho = settings.number("rho"),
          .beta = settings.number("beta"),
          .coupling = settings.number("coupling"),
          .noise_std = settings.number("noise_std"),
          .state_cost = settings.number("state_cost"),
          .neighbor_cost = settings.number("neighbor_cost"),
          .action_cost = settings.number("action_cost"),
          .initial_std = settings.number("initial_std"),
          .policy_std = settings.number("policy_std"),
          .gamma = settings.number("gamma"),
          .state_limit = settings.number("state_limit"),
          .action_limit = settings.number("action_limit")};
}

/// How the agents learn.
struct LearningPlan {
  cdcpg::Learner learner;
  cdcpg::CriticSettings critic;
  cdcpg::Schedule schedule;
  cdcpg::GainLimits limits;
  int policy_radius;
  int seeds;
  double delta;  ///< Of the stability certificate.
  bool per_agent;
};

/// Throws BadInput if the settings do not fit together, or the run would not fit in memory.
LearningPlan read_plan(const Settings& settings, const cdcpg::ModelShape<double>& model,
                       const ScenarioContext& context);

}  // namespace lemmata
