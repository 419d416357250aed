#include "lemmata/scenarios/neural_keys.hpp"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "lemmata/neural/q_function.hpp"
#include "lemmata/neural/training.hpp"
#include "lemmata/scenarios/teams.hpp"

namespace lemmata {

using neural::AgentSettings;
using neural::TeamSettings;

template <>
inline constexpr auto kWords<neural::Method> = neural::kMethodNames;
template <>
inline constexpr auto kWords<neural::Loss> = std::to_array<std::string_view>({"squared", "huber"});

namespace {

std::vector<int> hidden_widths(const SettingValue& value) {
  constexpr int kMostUnits = 4096;
  const NumberRange range = NumberRange::integers(1, kMostUnits);
  std::vector<int> widths;
  for (const SettingValue& item : items_of(value)) {
    const std::optional<double> width = read_number(item.text);
    if (!width || !range.contains(*width)) {
      throw item.error(fmt::format("hidden must list widths, as in 32,32,32, each {}; not '{}'.",
                                   range.describe(), item.text));
    }
    widths.push_back(static_cast<int>(*width));
  }
  return widths;
}

AgentSettings read_agent(const Settings& settings, const AgentSettings& automatic, double steps) {
  const auto schedule = [&](const std::string& name, double usual) {
    return static_cast<int>(number_or(settings, name, min(usual, steps / 4)));
  };
  AgentSettings agent{.method = parse_word<neural::Method>("method", settings.text("method")),
                      .hidden = hidden_widths(settings.value("hidden")),
                      .loss = parse_word<neural::Loss>("loss", settings.text("loss")),
                      .learning_rate = settings.number("learning_rate"),
                      .discount = settings.number("discount"),
                      .reward_scale = settings.number("reward_scale"),
                      .batch = settings.integer("batch"),
                      .buffer = settings.integer("buffer"),
                      .prioritized = settings.text("replay") == "prioritized",
                      .target_period = settings.integer("target_period"),
                      .warm_up = schedule("warm_up", automatic.warm_up),
                      .epsilon_steps = schedule("epsilon_steps", automatic.epsilon_steps),
                      .samples = settings.integer("samples"),
                      .reward_noise = settings.number("sigma"),
                      .ridge = settings.number("lambda"),
                      .ridge_noise = settings.number("ridge_noise"),
                      .langevin = {settings.number("beta"), settings.number("bias_factor")},
                      .weight_noise = settings.number("weight_noise"),
                      .bonus = settings.number("bonus")};
  if (settings.text("epsilon") != "auto") agent.epsilon = settings.number("epsilon");
  if (settings.text("updates") != "auto") agent.updates = settings.integer("updates");
  return agent;
}

void warn_of_idle_keys(const TeamSettings& team, const Settings& settings,
                       const ScenarioContext& context) {
  using neural::Method;
  const Method method = team.agent.method;
  warn_of_other_rules(team.rule, settings, context);
  context.warn_unless(method == Method::kPhe, settings, {"sigma", "lambda", "ridge_noise"},
                      "method = phe");
  context.warn_unless(method == Method::kPhe || method == Method::kBootstrapped, settings,
                      {"samples"}, "method = phe or bootstrapped");
  context.warn_unless(method == Method::kLmc, settings, {"beta", "bias_factor"}, "method = lmc");
  context.warn_unless(method == Method::kNoisyNet, settings, {"weight_noise"},
                      "method = noisy-net");
  context.warn_unless(team.agent.is_bandit(), settings, {"bonus"},
                      "method = neural-ts, neural-ucb, lin-ts or lin-ucb");
  context.warn_unless(!team.agent.is_linear(), settings, {"hidden"},
                      "a method other than lin-ts and lin-ucb");
}

void require_room_for(const TeamSettings& team, const neural::Spaces& spaces, int agents,
                      Tier tier) {
  const AgentSettings& agent = team.agent;
  const neural::Layout layout = neural::layout_of(agent, spaces);
  double units = spaces.observations;
  for (int l = 0; l < layout.layers(); ++l) units += static_cast<double>(layout.fan_out(l));
  double scalars = (4.0 * agent.networks() + 10) * static_cast<double>(layout.size()) +
                   4 * units * (agent.batch + (agent.is_bandit() ? spaces.actions : 0));
  if (agent.is_linear()) scalars += spaces.actions * square(spaces.observations + 1.0);
  const double steps = 1.0 * agents * team.episodes * spaces.horizon;
  const double doubles =
      min<double>(agent.buffer, steps) * (4 * spaces.observations + 8) + 2.0 * team.episodes;
  require_room(agents * (scalar_bytes(tier) * scalars + 8 * doubles),
               "agents, buffer, batch, episodes or the size of the network");
}

}  // namespace

std::vector<SettingValue> items_of(const SettingValue& value) {
  if (value.items) return *value.items;
  std::string text = value.text;
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  std::vector<std::string> texts;
  if (!text.empty()) boost::split(texts, text, boost::is_any_of(","));
  std::vector<SettingValue> items(texts.size(), value);
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i].text = boost::trim_copy_if(texts[i], boost::is_any_of(" \t\"'"));
  return items;
}

std::vector<Key> with_neural_keys(std::vector<Key> own, const AgentSettings& defaults) {
  constexpr int kMany = 1'000'000'000;
  const auto text = [](const auto& value) { return fmt::to_string(value); };
  const NumberRange positive = NumberRange::closed(1e-12, 1e6);
  const NumberRange scale = NumberRange::closed(0, 1000);
  const NumberRange share = NumberRange::closed(0, 1);
  const std::vector<Key> shared{
      Key::choice("method", {kWords<neural::Method>.begin(), kWords<neural::Method>.end()},
                  "How the agents explore"),
      {"seeds", "auto", "Independent runs", up_to(10'000), {"auto"}},
      Key::flag("federated", "Average the agents' weights, and share no transitions"),
      Key::choice("sync", {"auto", "determinant", "constant", "exponential", "never"},
                  "When the agents synchronise; auto is determinant on the chain, unless "
                  "federated, and otherwise constant"),
      {"sync_gamma",
       "auto",
       "γ of the determinant rule; auto is E·log(ME)/(Md), for E episodes in all",
       NumberRange::closed(0, 1e18),
       {"auto"}},
      {"sync_period", "1", "Episodes between synchronisations of the constant rule", up_to(kMany)},
      {"sync_base", "1.6", "Base of the exponential rule", NumberRange::closed(1.001, 1e9)},
      {"hidden", text(fmt::join(defaults.hidden, ",")), "The widths of the hidden layers"},
      {"loss",
       std::string(word(defaults.loss)),
       "Of the temporal differences",
       std::nullopt,
       {kWords<neural::Loss>.begin(), kWords<neural::Loss>.end()}},
      {"learning_rate", text(defaults.learning_rate), "η", positive},
      {"discount", text(defaults.discount), "Of the targets; returns are not discounted", share},
      {"reward_scale", text(defaults.reward_scale), "Rewards are learned times this", positive},
      {"batch", text(defaults.batch), "Transitions in a minibatch", up_to(100'000)},
      {"buffer", text(defaults.buffer), "Transitions that an agent keeps", up_to(100'000'000)},
      Key::choice("replay", {"uniform", "prioritized"}, "How a minibatch is drawn"),
      {"updates",
       "auto",
       "Training steps after each step; auto is 4 for LMC and otherwise 1",
       up_to(10'000),
       {"auto"}},
      {"target_period", text(defaults.target_period),
       "An agent's steps between refreshes of its target network", up_to(kMany)},
      {"warm_up",
       "auto",
       fmt::format("The team's steps before it learns; auto is {}, or a quarter of a short run",
                   defaults.warm_up),
       NumberRange::integers(0, kMany),
       {"auto"}},
      {"epsilon_steps",
       "auto",
       fmt::format("The team's steps over which ε falls from 1; auto is {}, or a quarter of a "
                   "short run",
                   defaults.epsilon_steps),
       NumberRange::integers(0, kMany),
       {"auto"}},
      {"epsilon",
       "auto",
       "The final ε; auto is 0.01 for phe, lmc, dqn and double-dqn, and otherwise 0",
       share,
       {"auto"}},
      {"samples", text(defaults.samples), "PHE's networks, or Bootstrapped DQN's heads",
       up_to(1000)},
      {"sigma", text(defaults.reward_noise), "PHE's noise in the scaled rewards", scale},
      {"lambda", text(defaults.ridge), "The weight of PHE's ridge term", scale},
      {"ridge_noise", text(defaults.ridge_noise), "PHE's noise in the ridge term", scale},
      {"beta", text(defaults.langevin.beta), "LMC's inverse temperature β",
       NumberRange::closed(1e-18, 1e18)},
      {"bias_factor", text(defaults.langevin.bias_factor), "The weight of LMC's adaptive term",
       scale},
      {"weight_noise", text(defaults.weight_noise), "NoisyNet's first scales, times √fan-in",
       scale},
      {"bonus", text(defaults.bonus), "The multiple of the uncertainty in TS and UCB", scale},
      {"curve_points", "1000", "The most episodes that the curves record", up_to(10'000'000)},
  };
  own.insert(own.end(), shared.begin(), shared.end());
  return own;
}

TeamSettings read_team(const Settings& settings, const TeamSettings& automatic,
                       const neural::Spaces& spaces, int agents, const ScenarioContext& context) {
  TeamSettings team = automatic;
  team.episodes = static_cast<int>(number_or(settings, "episodes", automatic.episodes));
  team.agent = read_agent(settings, automatic.agent, 1.0 * agents * team.episodes * spaces.horizon);
  team.federated = settings.flag("federated");
  std::string kind = settings.text("sync");
  if (kind == "auto") {
    const bool by_determinant = automatic.rule.kind == coopts::SyncRule::Kind::kDeterminant;
    kind = by_determinant && !team.federated ? "determinant" : "constant";
  }
  team.rule =
      rule_of(kind, settings, neural::determinant_rule(spaces, agents, team.episodes).parameter);
  require_room_for(team, spaces, agents, context.tier);
  warn_of_idle_keys(team, settings, context);
  return team;
}

}  // namespace lemmata
