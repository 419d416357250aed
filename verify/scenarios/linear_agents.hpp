#pragma once

// What the presets of CoopTS's linear agents share: their keys, and the run over seeds.

#include <functional>
#include <vector>

#include "lemmata/coopts/environments.hpp"
#include "lemmata/numeric/real.hpp"
#include "lemmata/scenarios/scenario.hpp"

namespace lemmata {

/// Where a preset's problem differs from the others'.
struct LinearProblem {
  coopts::MdpShape shape;
  bool one_hot;
  /// The values that `auto` stands for, which solve the preset.
  double sigma;
  double bonus;
  int episodes;
  int seeds = 8;
  /// The instance of one seed, in each tier.
  std::function<coopts::LinearMdp<double>(Stream&)> fast;
  std::function<coopts::LinearMdp<Real>(Stream&)> reference;

  /// Takes both from one function, which is handed a zero of the scalar.
  template <class Generic>
  LinearProblem& made_by(const Generic& make) {
    fast = [make](Stream& stream) { return make(double{}, stream); };
    reference = [make](Stream& stream) { return make(Real{}, stream); };
    return *this;
  }
};

/// The preset's own keys, followed by those of the agents.
std::vector<Key> with_agent_keys(std::vector<Key> own);

ScenarioOutput run_linear_agents(const LinearProblem& problem, const Settings& settings,
                                 const ScenarioContext& context);

}  // namespace lemmata
