#include "lemmata/catalogue/coopts/lemmas.hpp"

namespace lemmata::coopts {
namespace {

bool is_phe(const Experiment& experiment) { return experiment.settings.method == Method::kPhe; }

/// D for PHE, C for LMC.
double log_term(const Experiment& experiment) {
  const auto& [theory, settings] = experiment;
  return is_phe(experiment) ? theory.phe_log_term(settings.sigma, experiment.samples())
                            : theory.lmc_log_term(settings.beta, experiment.samples());
}

/// 3Hζ
double misspecification_floor(const Theory<double>& theory) {
  return 3 * theory.horizon * theory.zeta;
}

/// The largest, over the pairs, of error/(width·u + floor).
double against_uncertainty(const Vector<double>& error, const StepView& step, double width,
                           double floor) {
  return (error.array() / (width * step.uncertainty.array() + floor)).maxCoeff();
}

}  // namespace

std::vector<Lemma> noise_lemmas(const Experiment& experiment) {
  const Theory<double> t = experiment.theory;
  const double target_width = 3 * t.horizon * sqrt(t.d) * log_term(experiment);
  const auto target_noise = [target_width](const StepView& step) {
    return step.target_noise / target_width;
  };
  if (!is_phe(experiment)) {
    const double width = t.lmc_noise_width(experiment.settings.beta, 1);
    const auto one_draw = [width](const StepView& step) {
      return step.is_the_fixed_one ? step.sampling_noise(0) / width : 0;
    };
    return {{"D.5", square(t.delta), one_draw, 12}, {"D.7", t.delta, target_noise, 150}};
  }

  const double width = t.phe_noise_width(experiment.settings.sigma, experiment.samples());
  const auto every_draw = [width](const StepView& step) {
    double largest = 0;
    for (Index n = 0; n < step.weights.cols(); ++n) largest = max(largest, step.sampling_noise(n));
    return largest / width;
  };
  // A class of one function, so that its covering number is 1 and ε is 0.
  const auto self_normalized = [t](const StepView& step) {
    const double bound =
        4 * square(t.horizon) * (t.d / 2 * log(1 + step.transitions) - log(t.delta));
    return step.is_the_first_step ? square(step.fixed_target_noise) / bound : 0;
  };
  return {{"G.2", t.delta, every_draw, 2.5},
          {"G.3", t.delta, target_noise, 150},
          {"J.7", t.delta, self_normalized, 80}};
}

std::vector<Lemma> error_lemmas(const Experiment& experiment) {
  const auto& [t, settings] = experiment;
  const double floor = misspecification_floor(t);
  const double regression_width =
      t.regression_width(log_term(experiment)) + 3 * t.misspecification_width();
  const double error_width = is_phe(experiment)
                                 ? t.phe_alpha(settings.sigma, experiment.samples())
                                 : t.lmc_error_width(settings.beta, experiment.samples());
  const auto regression = [=](const StepView& step) {
    return against_uncertainty(step.regression_error.cwiseAbs(), step, regression_width, floor);
  };
  const auto overestimate = [=, everywhere = is_phe(experiment)](const StepView& step) {
    return everywhere || step.is_the_fixed_one
               ? against_uncertainty(-step.model_error, step, error_width, floor)
               : 0;
  };
  const bool exact = t.zeta == 0;
  if (is_phe(experiment)) {
    return {{exact ? "G.4" : "I.1", t.delta, regression, 52},
            {exact ? "G.6" : "I.3", t.delta, overestimate, 50}};
  }
  return {{exact ? "D.8" : "F.2", t.delta, regression, 52},
          {exact ? "D.9" : "F.3", t.delta + square(t.delta), overestimate, 250}};
}

std::vector<Lemma> optimism_lemmas(const Experiment& experiment) {
  const Theory<double>& t = experiment.theory;
  const double slack = Experiment::kSlack + misspecification_floor(t);
  const auto shortfall = [slack](const StepView& step) {
    return step.model_error.maxCoeff() / slack;
  };
  const bool exact = t.zeta == 0;
  // N makes the cover's term at most δ/6.
  if (is_phe(experiment)) return {{exact ? "G.5" : "I.2", t.delta / 6 + t.delta, shortfall}};
  return {{exact ? "D.10" : "F.4", t.delta / 6 + 2 * t.delta, shortfall}};
}

std::vector<Lemma> weight_lemmas(const Experiment& experiment) {
  const double bound = experiment.theory.lmc_weight_bound(experiment.settings.beta);
  const auto one_draw = [bound](const StepView& step) {
    return step.is_the_fixed_one ? step.weights.col(0).norm() / bound : 0;
  };
  return {{"D.6", experiment.theory.delta, one_draw, 250}};
}

}  // namespace lemmata::coopts
