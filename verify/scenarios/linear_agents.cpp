#include "lemmata/scenarios/linear_agents.hpp"

#include <fmt/format.h>

#include "lemmata/coopts/learning.hpp"
#include "lemmata/coopts/theory.hpp"
#include "lemmata/engine/run/share.hpp"
#include "lemmata/scenarios/teams.hpp"

namespace lemmata {

using coopts::LearningSettings;
using coopts::Method;
using coopts::SyncRule;

template <>
inline constexpr auto kWords<Method> = std::to_array<std::string_view>({"phe", "lmc", "ucb",
                                                                        "greedy"});

namespace {

// The literal algorithms revisit every stored sample, at every Langevin step.
constexpr int kEpisodesAsWritten = 24;
constexpr int kLangevinStepsAsWritten = 4;

LearningSettings learning_settings(const LinearProblem& problem, const Settings& settings,
                                   Tier tier) {
  const bool as_written = settings.text("sampling") == "auto"
                              ? tier == Tier::kReference
                              : settings.text("sampling") == "as-written";
  LearningSettings learning{
      .method = parse_word<Method>("method", settings.text("method")),
      .episodes = static_cast<int>(
          number_or(settings, "episodes", as_written ? kEpisodesAsWritten : problem.episodes)),
      .team = {
          .agents = settings.integer("agents"),
          .lambda = settings.number("lambda"),
          .sampling = as_written ? coopts::Sampling::kAsWritten : coopts::Sampling::kClosedForm}};

  const double delta = settings.number("delta");
  const coopts::Theory<double> theory{1.0 * problem.shape.dimension,
                                      1.0 * problem.shape.horizon,
                                      1.0 * learning.team.agents,
                                      1.0 * learning.episodes,
                                      delta,
                                      settings.number("misspecification")};
  const coopts::TheoryParameters phe =
      coopts::phe_parameters(theory.within_phe_proof(), delta, theory.optimism_slack());
  const coopts::TheoryParameters lmc =
      coopts::lmc_parameters(theory.within_lmc_proof(), delta, theory.optimism_slack());
  learning.sigma = number_or(settings, "sigma", problem.sigma, phe.noise);
  learning.beta = number_or(settings, "beta", 1 / (2 * square(learning.sigma)), lmc.noise);
  learning.bonus = number_or(settings, "bonus", problem.bonus);
  learning.team.samples = static_cast<int>(
      number_or(settings, "samples", 0, (learning.method == Method::kLmc ? lmc : phe).samples));
  learning.rule = rule_of(settings.text("sync"), settings, theory.gamma());
  if (settings.text("step_size") != "theory")
    learning.langevin.step_size = settings.number("step_size");
  const double steps =
      number_or(settings, "langevin_steps", as_written ? kLangevinStepsAsWritten : 0);
  if (steps > 0) learning.langevin.steps = static_cast<int>(steps);
  return learning;
}

void warn_of_idle_keys(const LearningSettings& learning, const Settings& settings,
                       const ScenarioContext& context) {
  const bool lmc = learning.method == Method::kLmc;
  const bool phe = learning.method == Method::kPhe;
  const auto is_theory = [&](const char* key) { return settings.text(key) == "theory"; };
  warn_of_other_rules(learning.rule, settings, context);
  context.warn_unless(phe || (lmc && settings.text("beta") == "auto"), settings, {"sigma"},
                      "method = phe, or lmc with beta = auto");
  context.warn_unless(phe || lmc, settings, {"samples"}, "method = phe or lmc");
  context.warn_unless(lmc, settings, {"beta", "langevin_steps", "step_size"}, "method = lmc");
  context.warn_unless(learning.method == Method::kUcb, settings, {"bonus"}, "method = ucb");
  context.warn_unless(is_theory("sigma") || is_theory("beta") || is_theory("samples"), settings,
                      {"delta"}, "sigma, beta or samples = theory");
}

void require_room_for(const LinearProblem& problem, const LearningSettings& learning,
                      const Settings& settings, Tier tier) {
  const double d = problem.shape.dimension;
  const double states = problem.shape.states;
  const double moves = states * problem.shape.actions * (problem.one_hot ? 8 : 4 + 2 * states);
  const double learner =
      64 + d * learning.team.samples + (problem.one_hot ? 8 * d : d * (4 * d + states));
  const double mdps = settings.number("misspecification") > 0 ? learning.team.agents + 1 : 1;
  const double bytes =
      scalar_bytes(tier) * problem.shape.horizon * (learning.team.agents * learner + mdps * moves);
  require_room(bytes, "agents, samples or the size of the MDP");
}

struct SeedResult {
  double final_return = 0;
  double optimal_return = 0;
  std::vector<double> regret;
  std::vector<double> returns;
  std::vector<double> synchronizations;
};

struct Job {
  LearningSettings learning;
  double zeta;
  std::vector<double> recorded;
  std::function<void(double)> advance;  ///< By a share of one seed.

  template <class T>
  SeedResult run(const std::function<coopts::LinearMdp<T>(Stream&)>& make,
                 const Stream& stream) const {
    Stream of_instance = stream.fork("instance");
    coopts::LinearMdp<T> instance = make(of_instance);
    const int agents = learning.team.agents;
    if (zeta > 0) coopts::misspecify<T>(instance, zeta, agents, stream.fork("misspecification"));

    SeedResult result;
    const int mdps = zeta > 0 ? agents : 1;
    for (int m = 0; m < mdps; ++m) {
      result.optimal_return +=
          to_double(coopts::ExactValues<T>(instance.played_by(m)).optimal()) / mdps;
    }
    const int between_reports = Fast<T> ? 1 + 1000 / agents : 1;
    const auto record = [&](int episode, const coopts::LearningRun<T>& so_far) {
      if (episode % between_reports == 0) advance(1.0 * between_reports / learning.episodes);
      if (episode != recorded[result.regret.size()]) return;
      result.regret.push_back(to_double(so_far.group_regret));
      result.returns.push_back(to_double(so_far.final_return));
      result.synchronizations.push_back(so_far.synchronizations);
    };
    result.final_return =
        to_double(coopts::learn<T>(instance, learning, stream, {record}).final_return);
    return result;
  }
};

std::vector<Figure> parameter_figures(const LearningSettings& learning) {
  std::vector<Figure> figures{{"episodes", 1.0 * learning.episodes}};
  if (learning.method == Method::kPhe) figures.push_back({"sigma", learning.sigma});
  if (learning.method == Method::kLmc) figures.push_back({"beta", learning.beta});
  if (learning.method == Method::kUcb) figures.push_back({"bonus", learning.bonus});
  if (learning.method <= Method::kLmc) figures.push_back({"samples", 1.0 * learning.team.samples});
  if (learning.rule.kind == SyncRule::Kind::kDeterminant)
    figures.push_back({"sync_gamma", learning.rule.parameter});
  return figures;
}

ScenarioOutput summarize(const Job& job, const std::vector<SeedResult>& seeds) {
  const auto mean = [&seeds](const auto& of_seed) {
    double sum = 0;
    for (const SeedResult& seed : seeds) sum += std::invoke(of_seed, seed);
    return sum / static_cast<double>(seeds.size());
  };
  ScenarioOutput output{
      .figures = {{"group_regret", mean([](const SeedResult& seed) { return seed.regret.back(); })},
                  {"synchronizations",
                   mean([](const SeedResult& seed) { return seed.synchronizations.back(); })},
                  {"final_return", mean(&SeedResult::final_return)},
                  {"optimal_return", mean(&SeedResult::optimal_return)}},
      .curves = {"episode", job.recorded, {{"group_regret"}, {"return"}, {"synchronizations"}}}};
  output.figures.push_back({"seeds", static_cast<double>(seeds.size())});
  std::ranges::move(parameter_figures(job.learning), std::back_inserter(output.figures));
  for (const SeedResult& seed : seeds) {
    output.curves.quantities[0].by_seed.push_back(seed.regret);
    output.curves.quantities[1].by_seed.push_back(seed.returns);
    output.curves.quantities[2].by_seed.push_back(seed.synchronizations);
  }
  return output;
}

}  // namespace

std::vector<Key> with_agent_keys(std::vector<Key> own) {
  const NumberRange scale = NumberRange::closed(1e-9, 1e9);
  const std::vector<Key> shared{
      Key::choice("method", {kWords<Method>.begin(), kWords<Method>.end()},
                  "How the agents explore"),
      {"agents", "2", "M", up_to(1'000'000)},
      {"episodes", "auto", "K, for each agent", up_to(1'000'000'000), {"auto"}},
      {"seeds", "auto", "Independent runs", up_to(10'000), {"auto"}},
      Key::choice("sync", {"determinant", "constant", "exponential", "never"},
                  "When the agents pool their data"),
      {"sync_gamma",
       "theory",
       "γ of the determinant rule; the theory's is K/(dM)",
       NumberRange::closed(0, 1e18),
       {"theory"}},
      {"sync_period", "32", "Episodes between synchronisations of the constant rule",
       up_to(1'000'000'000)},
      {"sync_base", "1.6", "Base of the exponential rule", NumberRange::closed(1.001, 1e9)},
      {"misspecification", "0", "ζ: each agent's MDP is this far from the model",
       NumberRange::closed(0, 1)},
      {"lambda", "1", "The ridge λ", NumberRange::closed(1e-4, 1e9)},
      {"samples", "4", "N, the draws behind each Q function", up_to(1'000'000), {"theory"}},
      {"sigma", "auto", "PHE's noise σ", scale, {"auto", "theory"}},
      {"beta",
       "auto",
       "LMC's inverse temperature β; auto is 1/(2σ²)",
       NumberRange::closed(1e-18, 1e18),
       {"auto", "theory"}},
      {"langevin_steps",
       "auto",
       "LMC's J; auto is the theory's in closed form, and 4 as written",
       up_to(1'000'000'000),
       {"auto", "theory"}},
      {"step_size",
       "theory",
       "LMC's η; the theory's is 1/(4λ_max)",
       NumberRange::closed(1e-12, 1e9),
       {"theory"}},
      {"bonus", "auto", "UCB's multiple of the uncertainty", NumberRange::closed(0, 1e9), {"auto"}},
      {"delta", "0.05", "The failure probability behind the theory's σ, β and N",
       NumberRange{1e-100, 1, false, true}},
      Key::choice("sampling", {"auto", "closed-form", "as-written"},
                  "How weights are drawn; auto is as written in the reference tier only"),
      {"curve_points", "1000", "The most episodes that the curves record", up_to(10'000'000)},
  };
  own.insert(own.end(), shared.begin(), shared.end());
  return own;
}

ScenarioOutput run_linear_agents(const LinearProblem& problem, const Settings& settings,
                                 const ScenarioContext& context) {
  const auto seeds = static_cast<int>(
      number_or(settings, "seeds", context.tier == Tier::kFast ? problem.seeds : 2));
  const LearningSettings learning = learning_settings(problem, settings, context.tier);
  require_room_for(problem, learning, settings, context.tier);
  warn_of_idle_keys(learning, settings, context);
  const Job job{learning, settings.number("misspecification"),
                recorded_episodes(learning.episodes, seeds, settings),
                [&](double share) { context.advance(share / seeds); }};
  const auto run = [&](std::size_t seed) {
    const Stream stream = context.stream.fork(seed);
    try {
      return context.tier == Tier::kFast ? job.run(problem.fast, stream)
                                         : job.run(problem.reference, stream);
    } catch (const coopts::DivergentStepSize& error) {
      throw settings.value("step_size")
          .error(fmt::format(
              "step_size = {} makes the Langevin chain diverge. It must stay under 1/λ_max(Λ), and "
              "λ_max reached {:.6g} and grows with the data. step_size = theory is always safe.",
              settings.text("step_size"), error.largest_eigenvalue));
    }
  };
  return summarize(job, share(seeds, run));
}

}  // namespace lemmata
