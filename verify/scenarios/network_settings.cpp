#include "lemmata/scenarios/network_settings.hpp"

#include <fmt/format.h>

#include "lemmata/cdcpg/constants.hpp"
#include "lemmata/scenarios/graph_setting.hpp"

namespace lemmata {
namespace {

using cdcpg::Learner;

constexpr double kLargest = 1e6;
constexpr double kLongestMeanRollout = 1e4;
constexpr int kMostLoggedAgents = 100;
/// Doubles in one table. A run holds about six such tables, and a Real takes ten times the room.
constexpr double kMostEntries = 5e7;

Learner read_learner(const Settings& settings) {
  const std::string& method = settings.text("method");
  const bool random_features = settings.text("critic") == "rff";
  if (method == "cdcpg") return random_features ? Learner::kRandomFeatures : Learner::kQuadratic;
  if (random_features && settings.given("critic")) {
    throw settings.value("critic").error(
        fmt::format("critic = rff needs method = cdcpg: {} has a critic of its own.", method));
  }
  if (method == "centralized") return Learner::kCentralized;
  if (method == "networked-ac") return Learner::kConsensus;
  return method == "maac" ? Learner::kAttention : Learner::kIndependent;
}

int read_kappa(const Settings& settings, const cdcpg::ModelShape<double>& model) {
  if (settings.text("kappa") != "adaptive") return settings.integer("kappa");
  const cdcpg::Constants<double> constants{.gamma = model.gamma,
                                           .reward_bound = model.reward_bound,
                                           .score_bound = settings.number("score_bound"),
                                           .c = settings.number("decay_scale"),
                                           .rho = settings.number("decay_rate"),
                                           .max_degree = max(2, model.graph.largest_degree()),
                                           .policy_radius = settings.integer("policy_radius"),
                                           .mu = settings.number("conditioning")};
  if (constants.max_degree * constants.rho >= 1) {
    throw settings.value("decay_rate")
        .error(fmt::format("the adaptive radius needs decay_rate under 1/{} on this graph.",
                           constants.max_degree));
  }
  constexpr double kGrowth = 1.5;  // D_κ ≤ 1.5·Δ^κ on every graph, for Δ ≥ 2.
  return cdcpg::adaptive_radius(constants, kGrowth, settings.number("accuracy"));
}

void require_room_for(const LearningPlan& plan, const cdcpg::ModelShape<double>& model, Tier tier) {
  const double most = tier == Tier::kFast ? kMostEntries : kMostEntries / 10;
  const auto require = [most](std::string_view what, double entries) {
    if (entries <= most) return;
    throw BadInput(fmt::format("the run is too large: {} is {:.3g}, and the limit is {:.3g}.", what,
                               entries, most));
  };
  const double agents = model.graph.agents();
  const auto width = static_cast<double>(model.state_dimension);
  const auto samples =
      static_cast<double>(max(plan.schedule.critic_samples, plan.schedule.gradient_samples));
  require("agents × dimension × samples", agents * width * samples);
  require("agents × iterations × seeds", agents * plan.schedule.iterations * plan.seeds);

  const bool local =
      plan.learner == Learner::kQuadratic || plan.learner == Learner::kRandomFeatures;
  const int reach =
      local ? min(plan.critic.kappa, kMostAgents) + plan.policy_radius : plan.policy_radius;
  const double window = width * model.graph.largest_neighbourhood(reach);
  require("agents × the size of a neighbourhood", agents * window * width);
  if (plan.learner == Learner::kRandomFeatures) {
    require("features × agents × the size of a neighbourhood",
            plan.critic.features * agents * window);
  }
}

void require_learnable(const Settings& settings, const LearningPlan& plan, int agents) {
  const auto require = [&](bool holds, const std::string& key, const std::string& rule) {
    if (!holds) throw settings.value(key).error(fmt::format("{} must be {}.", key, rule));
  };
  require(settings.number("policy_std") > 0, "policy_std", "positive for the agents to learn");
  require(settings.number("gamma") <= 1 - 1 / kLongestMeanRollout, "gamma",
          fmt::format("at most {} for rollouts to end", 1 - 1 / kLongestMeanRollout));
  require(plan.limits.least <= plan.limits.most, "gain_min", "at most gain_max");
  require(!settings.given("initial_gain") ||
              (plan.limits.least <= plan.limits.initial && plan.limits.initial <= plan.limits.most),
          "initial_gain", "between gain_min and gain_max");
  require(!plan.per_agent || agents <= kMostLoggedAgents, "per_agent",
          fmt::format("false above {} agents", kMostLoggedAgents));
}

void warn_of_idle_keys(Learner learner, const Settings& settings, const ScenarioContext& context) {
  context.warn_unless(settings.text("method") == "cdcpg", settings, {"critic", "kappa"},
                      "method = cdcpg");
  context.warn_unless(learner == Learner::kRandomFeatures, settings, {"features", "alpha"},
                      "method = cdcpg and critic = rff");
  context.warn_unless(learner != Learner::kConsensus && learner != Learner::kAttention, settings,
                      {"lambda", "sigma_threshold", "weight_radius", "delta"},
                      "method = cdcpg, centralized or ipg");
  context.warn_unless(learner != Learner::kCentralized, settings, {"policy_radius"},
                      "a method other than centralized");
  context.warn_unless(settings.text("kappa") == "adaptive", settings,
                      {"accuracy", "decay_scale", "decay_rate", "score_bound", "conditioning"},
                      "kappa = adaptive");
}

}  // namespace

std::vector<Key> network_keys() {
  const auto any = NumberRange::closed(-kLargest, kLargest);
  const auto size = NumberRange::closed(0, kLargest);
  const NumberRange positive{.low = 0, .high = 1e12, .open_low = true};
  const auto fraction = NumberRange::open(0, 1);
  const auto radius = NumberRange::integers(0, 1000);
  const auto samples = NumberRange::integers(1, 1'000'000);
  return {
      {"agents", "9", "n", NumberRange::integers(1, kMostAgents)},
      {"graph", "path",
       "path, ring, grid, tree, an edge-list file, or in a scenario file a list of pairs"},
      {"rho", "0.7", "The drift's coefficient of the agent's state", any},
      {"beta", "0.5", "The drift's coefficient of its action", any},
      {"coupling", "0.2", "The drift's coefficient of each neighbour's state minus its own", any},
      {"noise_std", "0.1", "σ, of the transition", size},
      {"state_cost", "1", "Of the agent's squared state", size},
      {"neighbor_cost", "0.5", "Of each neighbour's squared state", size},
      {"action_cost", "0.5", "Of its squared action", size},
      {"initial_std", "0.5", "Of the first state", size},
      {"policy_std", "0.3", "Of the policy's noise", size},
      {"gamma", "0.95", "The discount", fraction},
      {"state_limit", "3", "The simulator clips states to this", positive},
      {"action_limit", "5", "No action is larger", positive},
      Key::choice("method", {"cdcpg", "centralized", "networked-ac", "maac", "ipg"},
                  "Algorithm 1, or a baseline"),
      Key::choice("critic", {"quadratic", "rff"}, "Of cdcpg: quadratic, or random features"),
      Key::flag("literal", "As printed: no baseline, and no constant among the random features"),
      {"kappa", "1", "κ, the radius of cdcpg's critics", radius, {"adaptive"}},
      {"policy_radius", "0", "κ_π; a centralized policy sees every agent", radius},
      {"features", "50", "m, for random features", NumberRange::integers(1, cdcpg::kMostFeatures)},
      {"alpha", "0.01", "α, for random features", fraction},
      {"lambda", "1e-4", "λ, added to the TD matrix", size},
      {"sigma_threshold", "1e-12", "A critic is 0 unless σ_min is above this", size},
      {"weight_radius", "1000", "W*, the longest weights of a critic", positive},
      {"iterations", "200", "K; 0 gives only the figures that need no learning",
       NumberRange::integers(0, 1'000'000)},
      {"critic_samples", "2000", "M_s", samples},
      {"gradient_samples", "1024", "M_g", samples},
      {"step", "0.05", "η", positive},
      Key::choice("schedule", {"cosine", "constant"}, "How the step changes"),
      Key::choice("output", {"last", "uniform"}, "Which iterate is the result"),
      {"initial_gain", "0", "Each agent's first gain on its own state", any},
      {"gain_min", "-1.5", "Gains are projected onto [gain_min, gain_max]", any},
      {"gain_max", "0.5", "See gain_min", any},
      {"delta", "0.05", "δ of the stability certificate", fraction},
      {"accuracy", "0.01", "For kappa = adaptive: ε/C_floor", positive},
      {"decay_scale", "1", "For kappa = adaptive: the assumed c", positive},
      {"decay_rate", "0.1", "For kappa = adaptive: the assumed ρ", fraction},
      {"score_bound", "1", "For kappa = adaptive: the assumed G", positive},
      {"conditioning", "1", "For kappa = adaptive: the assumed μ", positive},
      Key::flag("per_agent", "Record σ_min and the gain of each agent as curves"),
      seeds_key(5),
  };
}

LearningPlan read_plan(const Settings& settings, const cdcpg::ModelShape<double>& model,
                       const ScenarioContext& context) {
  const Learner learner = read_learner(settings);
  const LearningPlan plan{.learner = learner,
                          .critic = {.kappa = read_kappa(settings, model),
                                     .lambda = settings.number("lambda"),
                                     .sigma_threshold = settings.number("sigma_threshold"),
                                     .weight_radius = settings.number("weight_radius"),
                                     .features = settings.integer("features"),
                                     .alpha = settings.number("alpha"),
                                     .literal = settings.flag("literal")},
                          .schedule = {.iterations = settings.integer("iterations"),
                                       .critic_samples = settings.integer("critic_samples"),
                                       .gradient_samples = settings.integer("gradient_samples"),
                                       .step = settings.number("step"),
                                       .cosine_decay = settings.text("schedule") == "cosine",
                                       .random_output = settings.text("output") == "uniform"},
                          .limits = {settings.number("gain_min"), settings.number("gain_max"),
                                     settings.number("initial_gain")},
                          .policy_radius = learner == Learner::kCentralized
                                               ? cdcpg::kWholeNetwork
                                               : settings.integer("policy_radius"),
                          .seeds = settings.integer("seeds"),
                          .delta = settings.number("delta"),
                          .per_agent = settings.flag("per_agent")};
  require_learnable(settings, plan, model.graph.agents());
  require_room_for(plan, model, context.tier);
  warn_of_idle_keys(learner, settings, context);
  return plan;
}

}  // namespace lemmata
