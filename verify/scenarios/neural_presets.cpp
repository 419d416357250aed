#include "lemmata/scenarios/neural_presets.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "lemmata/engine/run/share.hpp"
#include "lemmata/neural/building.hpp"
#include "lemmata/neural/chain.hpp"
#include "lemmata/neural/training.hpp"
#include "lemmata/scenarios/neural_keys.hpp"
#include "lemmata/scenarios/teams.hpp"
#include "lemmata/scenarios/weather_file.hpp"

namespace lemmata {
namespace {

using neural::Training;

// A training step at 256 bits takes tens of milliseconds, so that tier's defaults are short runs.
constexpr int kReferenceEpisodes = 1;
constexpr int kReferenceBuildingSteps = 6;

constexpr int kMostNeuralAgents = 1000;

/// What is kept of one seed's training.
struct Run {
  double final_return;
  double mean_return;
  std::vector<double> evaluation;
  std::vector<double> returns;
  std::vector<double> synchronizations;
};

/// The runs of a preset, one for each seed.
class Runs {
 public:
  Runs(const Settings& settings, const ScenarioContext& context, neural::TeamSettings automatic,
       int seeds, const std::function<neural::Environments()>& make) {
    const bool fast = context.tier == Tier::kFast;
    if (!fast) automatic.episodes = kReferenceEpisodes;
    seeds = static_cast<int>(number_or(settings, "seeds", fast ? seeds : 1));
    const neural::Environments one = make();
    const neural::Spaces spaces = one.front()->spaces();
    const auto agents = static_cast<int>(one.size());
    team_ = read_team(settings, automatic, spaces, agents, context);
    recorded_ = recorded_episodes(team_.episodes, seeds, settings);

    const double steps =
        1.0 * seeds * agents * spaces.horizon * (team_.episodes + team_.evaluations);
    const int between_reports = fast ? 32 : 1;
    runs_ = share(seeds, [&](std::size_t seed) {
      const auto after_step = [&, taken = std::int64_t{0}]() mutable {
        if (++taken % between_reports == 0) context.advance(between_reports / steps);
      };
      const auto train = fast ? neural::train<double> : neural::train<Real>;
      try {
        return summary_of(train(make(), team_, context.stream.fork(seed), after_step));
      } catch (const neural::Diverged& error) {
        throw BadInput(fmt::format(
            "the run diverged: on seed {}, {}. Try a lower learning_rate, or less noise.", seed + 1,
            error.what()));
      }
    });
  }

  [[nodiscard]] const std::vector<Run>& all() const { return runs_; }

  /// The figures and curves of every preset. `solved` says whether a seed's run counts as such.
  [[nodiscard]] ScenarioOutput output(const std::function<bool(std::size_t seed)>& solved) const {
    ScenarioOutput output{.curves = {"episode", recorded_, {{"return"}, {"synchronizations"}}}};
    std::vector<double> finals;
    for (const Run& run : runs_) {
      finals.push_back(run.final_return);
      output.curves.quantities[0].by_seed.push_back(run.returns);
      output.curves.quantities[1].by_seed.push_back(run.synchronizations);
    }
    const auto seeds = static_cast<double>(runs_.size());
    const auto mean = [&](const auto& of_seed) {
      double sum = 0;
      for (std::size_t seed = 0; seed < runs_.size(); ++seed) sum += of_seed(seed);
      return sum / seeds;
    };
    output.figures = {
        {"final_return", mean([&](auto seed) { return finals[seed]; })},
        {"solved_fraction", mean(solved)},
        {"mean_return", mean([&](auto seed) { return runs_[seed].mean_return; })},
        {"synchronizations", mean([&](auto seed) { return runs_[seed].synchronizations.back(); })},
        {"final_returns", finals},
        {"seeds", seeds},
        {"episodes", 1.0 * team_.episodes}};
    return output;
  }

 private:
  [[nodiscard]] Run summary_of(const Training& training) const {
    Run run{training.final_return(),
            training.returns.mean(),
            {training.evaluation.begin(), training.evaluation.end()}};
    for (const double episode : recorded_) {
      const auto k = static_cast<Index>(episode) - 1;
      run.returns.push_back(training.returns.col(k).mean());
      run.synchronizations.push_back(training.synchronizations[k]);
    }
    return run;
  }

  neural::TeamSettings team_;
  std::vector<double> recorded_;
  std::vector<Run> runs_;
};

ScenarioOutput run_deep_chain(const Settings& settings, const ScenarioContext& context) {
  const int length = settings.integer("length");
  const int agents = settings.integer("agents");
  const int steps = 1000 * std::clamp(length, 10, 30);
  const neural::TeamSettings automatic{
      .episodes = max(1, steps / (agents * neural::Chain(length).spaces().horizon)),
      .rule = {coopts::SyncRule::Kind::kDeterminant}};
  const Runs runs(settings, context, automatic, 10,
                  [&] { return neural::Chain::team(length, agents); });
  return runs.output(
      [&](std::size_t seed) { return runs.all()[seed].final_return >= neural::Chain::kSolved; });
}

/// A folder stands for the EPW files in it, in the order of their names.
std::vector<std::filesystem::path> weather_files(const SettingValue& value) {
  std::error_code ignored;
  const bool one_name = !value.items && !value.text.empty() &&
                        std::filesystem::exists(value.folder / value.text, ignored);
  std::vector<std::filesystem::path> files;
  for (const SettingValue& item : one_name ? std::vector{value} : items_of(value)) {
    if (item.text.empty()) throw item.error("weather lists an empty name.");
    const std::filesystem::path path = item.folder / item.text;
    if (!std::filesystem::is_directory(path, ignored)) {
      files.push_back(path);
      continue;
    }
    const auto before = std::ssize(files);
    for (const auto& entry : std::filesystem::directory_iterator(path, ignored)) {
      if (boost::iequals(entry.path().extension().string(), ".epw")) files.push_back(entry.path());
    }
    if (std::ssize(files) == before)
      throw item.error(fmt::format("the folder {} has no .epw file to read.", path.string()));
    std::sort(files.begin() + before, files.end());
  }
  return files;
}

/// One for each agent, or fewer.
std::vector<neural::Weather> read_climates(const Settings& settings) {
  const std::vector<std::filesystem::path> files = weather_files(settings.value("weather"));
  if (files.empty() && settings.given("weather"))
    throw settings.value("weather").error(
        "weather names no file. Leave it out for synthetic climates.");
  const auto most = static_cast<std::size_t>(number_or(settings, "agents", kMostNeuralAgents));
  if (files.size() > most) {
    throw settings.value("weather").error(
        fmt::format("each of the {} weather files needs an agent, and there are at most {}.",
                    files.size(), most));
  }
  std::vector<neural::Weather> climates(files.size());
  std::ranges::transform(files, climates.begin(), read_weather);
  if (files.empty()) climates = neural::synthetic_climates();
  climates.resize(min(climates.size(), most));
  return climates;
}

ScenarioOutput run_building(const Settings& settings, const ScenarioContext& context) {
  const bool fast = context.tier == Tier::kFast;
  const neural::BuildingSettings building{
      .steps = static_cast<int>(
          number_or(settings, "length", fast ? neural::kStepsADay : kReferenceBuildingSteps)),
      .levels = settings.integer("levels"),
      .attic = settings.flag("attic"),
      .power = settings.number("power"),
      .target = settings.number("target"),
      .comfort = settings.number("rho"),
      .occupants = settings.number("occupants")};
  const std::vector<neural::Weather> climates = read_climates(settings);
  const auto agents =
      static_cast<int>(number_or(settings, "agents", static_cast<double>(climates.size())));
  const auto make = [&] { return neural::offices(building, climates, agents); };
  neural::TeamSettings automatic = neural::office_team();
  automatic.evaluations = settings.integer("evaluations");
  const Runs runs(settings, context, automatic, 4, make);

  Matrix<double> learned(agents, runs.all().size());
  Matrix<double> random(agents, runs.all().size());
  for (Index seed = 0; seed < learned.cols(); ++seed) {
    learned.col(seed) = Vector<double>::Map(runs.all()[seed].evaluation.data(), agents);
    random.col(seed) =
        neural::evaluate_random_actions(make(), automatic.evaluations, context.stream.fork(seed));
  }
  ScenarioOutput output = runs.output([&](std::size_t seed) {
    return (learned - random).col(static_cast<Index>(seed)).minCoeff() > 0;
  });
  const Vector<double> by_agent = learned.rowwise().mean();
  std::vector<std::string> names(climates.size());
  std::ranges::transform(climates, names.begin(), &neural::Weather::name);
  output.figures.insert(output.figures.end(),
                        {{"evaluation_return", learned.mean()},
                         {"evaluation_returns", std::vector(by_agent.begin(), by_agent.end())},
                         {"random_return", random.mean()},
                         {"weather", fmt::to_string(fmt::join(names, ", "))}});
  return output;
}

}  // namespace

Scenario deep_chain_preset() {
  return {
      "deep-chain", "CoopTS with neural networks on the N-chain, whose optimal return is 10.",
      with_neural_keys({{"length", "10", "N, the states", NumberRange::integers(2, 1000)},
                        {"agents", "3", "M", up_to(kMostNeuralAgents)},
                        {"episodes",
                         "auto",
                         "For each agent; auto comes to 1000·N steps in all, from 10,000 to 30,000",
                         up_to(100'000'000),
                         {"auto"}}},
                       {}),
      run_deep_chain};
}

Scenario building_preset() {
  const neural::BuildingSettings building;
  const neural::TeamSettings team = neural::office_team();
  const auto text = [](auto value) { return fmt::to_string(value); };
  return {"building",
          "CoopTS with neural networks, heating and cooling a small office in each climate.",
          with_neural_keys(
              {{"weather", "",
                "EPW files with commas between them, or a folder; without it the climates are "
                "synthetic"},
               {"agents",
                "auto",
                "M; auto is one for each climate",
                up_to(kMostNeuralAgents),
                {"auto"}},
               {"episodes",
                "auto",
                fmt::format("Days for each agent; auto is {}", team.episodes),
                up_to(100'000'000),
                {"auto"}},
               {"length",
                "auto",
                "Steps of five minutes in an episode; auto is a day",
                up_to(neural::kStepsADay),
                {"auto"}},
               {"evaluations", text(team.evaluations),
                "Days that each agent plays greedily at the end", up_to(1'000'000)},
               {"levels", text(building.levels),
                "Of each zone's heating, from full cooling to full heating",
                NumberRange::integers(2, 7)},
               Key::flag("attic", "Heat, cool and score the attic too"),
               {"power", text(building.power), "The most heating or cooling of a zone, in W",
                NumberRange::closed(0, 1e6)},
               {"target", text(building.target), "In °C", NumberRange::closed(-50, 100)},
               {"rho", text(building.comfort), "The weight of comfort against energy",
                NumberRange::closed(0, 1)},
               {"occupants", text(building.occupants), "People in each zone below the attic",
                NumberRange::closed(0, 1000)}},
              team.agent),
          run_building};
}

}  // namespace lemmata
