#include "lemmata/catalogue/coopts/observed_runs.hpp"

#include <fmt/format.h>

#include "lemmata/coopts/environments.hpp"
#include "lemmata/coopts/hard_family.hpp"
#include "lemmata/engine/tail_bounds.hpp"
#include "lemmata/numeric/linear_algebra.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata::coopts {
namespace {

constexpr int kDimension = 4;
constexpr int kHorizon = 3;
constexpr int kAgents = 2;
constexpr int kEpisodes = 24;

template <class T>
LinearMdp<T> draw_instance(double zeta, Stream stream) {
  LinearMdp<T> instance = hard_instance<T>(0.4, draw_best_actions(kHorizon, stream));
  if (zeta > 0) misspecify<T>(instance, zeta, kAgents, stream);
  return instance;
}

/// r + PV for each pair.
Vector<double> backups(const Mdp<double>& mdp, int step, const Vector<double>& next_value) {
  return Vector<double>::NullaryExpr(mdp.pairs(), [&](Index pair) {
    return mdp.moves[static_cast<Index>(step) * mdp.pairs() + pair].backup(next_value);
  });
}

/// Derives the lemmas' quantities, in double, from the records of either tier.
class Viewer {
 public:
  explicit Viewer(LinearMdp<double> instance)
      : instance_(std::move(instance)),
        to_weights_(
            solve<double>(instance_.features * instance_.features.transpose(), instance_.features)),
        grams_(kHorizon, Matrix<double>::Identity(kDimension, kDimension)),
        sums_(kHorizon, Vector<double>::Zero(kDimension)) {}

  StepView view(int agent, int step, StepRecord<double> record) {
    const Matrix<double>& phi = instance_.features;
    const Mdp<double>& mdp = instance_.played_by(agent);
    StepView view{std::move(record)};
    if (step == 0) ++transitions_;
    view.transitions = transitions_;
    view.is_the_first_step = step == 0;
    view.is_the_fixed_one = step == 0 && transitions_ == kAgents * kEpisodes;

    const Matrix<double> inverse_design = inverse(view.design);
    const Vector<double> target = backups(mdp, step, view.next_value);
    view.uncertainty = phi.cwiseProduct(inverse_design * phi).colwise().sum().cwiseSqrt();
    view.regression_error = phi.transpose() * view.minimizer - target;
    view.model_error = target - view.q;
    // With r + PV = φᵀw*, the sum is Σφy − Σφφᵀw* = Λŵ − (Λ − I)w*.
    const Vector<double> true_weights = to_weights_ * target;
    const Vector<double> noise = view.design * (view.minimizer - true_weights) + true_weights;
    view.target_noise = sqrt(noise.dot(inverse_design * noise));

    const Vector<double> fixed_value{{0, kHorizon}};
    const Move<double>& move = mdp.moves[step * mdp.pairs() + view.pair];
    grams_[step] += phi.col(view.pair) * phi.col(view.pair).transpose();
    sums_[step] += (move.reward + fixed_value(view.next_state) - move.backup(fixed_value)) *
                   phi.col(view.pair);
    view.fixed_target_noise = sqrt(sums_[step].dot(inverse(grams_[step]) * sums_[step]));
    return view;
  }

 private:
  LinearMdp<double> instance_;
  Matrix<double> to_weights_;
  std::vector<Matrix<double>> grams_;
  std::vector<Vector<double>> sums_;
  int transitions_ = 0;
};

template <class T>
void run_in(const Experiment& experiment, Stream& stream,
            const std::function<void(const StepView&)>& visit) {
  const Stream of_instance = stream.fork("instance");
  Viewer viewer(draw_instance<double>(experiment.theory.zeta, of_instance));
  const auto rounded = [](const auto& values) { return values.template cast<double>(); };
  const auto each_agent = [&](int agent, const std::vector<StepRecord<T>>& steps) {
    for (int h = 0; h < kHorizon; ++h) {
      const StepRecord<T>& s = steps[h];
      visit(viewer.view(agent, h,
                        {rounded(s.design), rounded(s.minimizer), rounded(s.weights),
                         rounded(s.next_value), rounded(s.q), s.pair, s.next_state}));
    }
  };
  learn<T>(draw_instance<T>(experiment.theory.zeta, of_instance), experiment.settings, stream,
           {.each_agent = each_agent});
}

TailBounds tail_bounds_of(const Experiment& experiment, const std::vector<Lemma>& lemmas) {
  const auto ratios = [experiment, lemmas](Tier tier, Stream& stream) {
    std::vector<double> largest(lemmas.size(), std::numeric_limits<double>::lowest());
    experiment.run(tier, stream, [&](const StepView& view) {
      for (std::size_t i = 0; i < lemmas.size(); ++i) {
        // Written so that a NaN is kept.
        if (const double ratio = lemmas[i].ratio(view); std::isnan(ratio) || ratio > largest[i])
          largest[i] = ratio;
      }
    });
    return largest;
  };
  // Λ's condition number is at most 1 + MK, errors pass back through H steps, and a ratio may
  // divide by the slack of optimism.
  constexpr double kCondition = 1 + kAgents * kEpisodes;
  TailBounds definition{.ratios = ratios,
                        .roundings = 16 * kDimension * kHorizon * kCondition / Experiment::kSlack};
  for (const Lemma& lemma : lemmas) definition.bounds.push_back({lemma.name, lemma.failure});
  return definition;
}

}  // namespace

Experiment::Experiment(Method method, Parameters parameters, double zeta)
    : theory{kDimension, kHorizon, kAgents, kEpisodes, 0.2, zeta},
      settings{.method = method,
               .episodes = kEpisodes,
               .team = {.agents = kAgents},
               .rule = SyncRule::determinant(theory.gamma())} {
  if (parameters == Parameters::kPractical) return;
  const auto solved =
      (method == Method::kPhe ? phe_parameters : lmc_parameters)(theory, theory.delta, kSlack);
  (method == Method::kPhe ? settings.sigma : settings.beta) = solved.noise;
  settings.team.samples = solved.samples;
}

void Experiment::run(Tier tier, Stream& stream,
                     const std::function<void(const StepView&)>& visit) const {
  (tier == Tier::kFast ? run_in<double> : run_in<Real>)(*this, stream, visit);
}

Check lemmas_hold(const std::string& name, const Experiment& experiment, LemmasOf lemmas) {
  const LearningSettings& settings = experiment.settings;
  const bool phe = settings.method == Method::kPhe;
  const bool many_draws = settings.team.samples > 16;
  TailBounds definition = tail_bounds_of(experiment, lemmas(experiment));
  definition.name = name;
  definition.method = fmt::format(
      "Runs of CoopTS-{} with {} = {:.3g}, N = {} and ζ = {}: {} agents, {} episodes, d = {}, H = "
      "{}, δ = {}.",
      phe ? "PHE" : "LMC", phe ? "σ" : "β", phe ? settings.sigma : settings.beta,
      settings.team.samples, experiment.theory.zeta, kAgents, kEpisodes, kDimension, kHorizon,
      experiment.theory.delta);
  // No failure in 400 runs shows a probability under 0.04, which is δ².
  definition.runs = many_draws ? PerEffort<int>{400, 400, 2000} : PerEffort<int>{400, 2000, 10'000};
  definition.reference_runs = many_draws ? PerEffort<int>{0, 1, 4} : PerEffort<int>{1, 4, 20};
  return tail_bounds(definition);
}

void add_false_twins(std::vector<Check>& checks, const Experiment& experiment, LemmasOf lemmas) {
  for (Lemma lemma : lemmas(experiment)) {
    lemma.name = fmt::format("{} divided by {}", lemma.name, lemma.slack);
    lemma.ratio = [ratio = lemma.ratio, slack = lemma.slack](const StepView& view) {
      return slack * ratio(view);
    };
    TailBounds definition = tail_bounds_of(experiment, {lemma});
    definition.name = lemma.name;
    definition.runs = {100, 100, 400};
    checks.push_back(tail_bounds(definition));
  }
}

}  // namespace lemmata::coopts
