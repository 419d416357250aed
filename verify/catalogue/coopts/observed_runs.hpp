#pragma once

// Real runs of CoopTS, with every quantity that the lemmas of its appendices speak of.

#include <functional>
#include <string>
#include <vector>

#include "lemmata/coopts/learning.hpp"
#include "lemmata/coopts/theory.hpp"
#include "lemmata/engine/check.hpp"

namespace lemmata::coopts {

/// One agent at one step of one episode. Vectors other than weights have an entry for each pair.
struct StepView : StepRecord<double> {
  /// True at one fixed agent, step and episode, for the lemmas that do not hold for all at once.
  bool is_the_fixed_one = false;
  bool is_the_first_step = false;
  Vector<double> uncertainty;       ///< u = ‖φ‖ in the norm of Λ⁻¹
  Vector<double> regression_error;  ///< φᵀŵ − r − PV
  Vector<double> model_error;       ///< e = r + PV − Q
  /// ‖Σφ(V(s′) − PV)‖ in the norm of Λ⁻¹, over the agent's data. Meaningful only for ζ = 0.
  double target_noise = 0;
  /// The same for V(s) = H·s, over all `transitions` that any agent has made at this step.
  double fixed_target_noise = 0;
  int transitions = 0;

  /// ‖wⁿ − ŵ‖_Λ
  [[nodiscard]] double sampling_noise(Index n) const {
    const Vector<double> offset = weights.col(n) - minimizer;
    return sqrt(offset.dot(design * offset));
  }
};

/// Two agents play 24 episodes of the hard instance with gap 0.4, and the lemmas take δ = 0.2.
struct Experiment {
  enum class Parameters { kPractical, kOfTheTheory };

  Experiment(Method method, Parameters parameters, double zeta = 0);

  Theory<double> theory;
  LearningSettings settings;

  /// The αε that the theory's N is chosen for. The theorems' own exceeds H at this size.
  static constexpr double kSlack = 0.01;

  [[nodiscard]] double samples() const { return settings.team.samples; }
  void run(Tier tier, Stream& stream, const std::function<void(const StepView&)>& visit) const;
};

/// A lemma that holds with probability 1 − `failure`.
struct Lemma {
  std::string name;
  double failure;
  /// Its left side over its right. A run's ratio is the largest over its steps.
  std::function<double(const StepView&)> ratio;
  /// A bound this many times smaller fails in nearly every run: the lemma's false twin.
  double slack = 1;
};

using LemmasOf = std::vector<Lemma> (*)(const Experiment&);

Check lemmas_hold(const std::string& name, const Experiment& experiment, LemmasOf lemmas);

/// Appends one check for each lemma, with its bound divided by its slack.
void add_false_twins(std::vector<Check>& checks, const Experiment& experiment, LemmasOf lemmas);

}  // namespace lemmata::coopts
