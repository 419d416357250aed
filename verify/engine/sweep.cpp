#include "lemmata/engine/sweep.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "lemmata/engine/run/ranks.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata {
namespace {

Search search_at(const Sweep& definition, int size) {
  return {
      .generate = [generate = definition.generate, size](Choices& c) { return generate(c, size); },
      .statement = definition.statement,
      .cases = definition.cases,
      .reference_cases = size <= definition.largest_reference_size ? definition.cases : budget(0)};
}

/// Plots the part against the size, and gives its value at the last size as a figure.
void describe_part(const Sweep& definition, const std::string& name, std::vector<Survey>& surveys,
                   Outcome& outcome) {
  Series measured{"measured", Series::Style::kMeasured};
  Series predicted{"predicted", Series::Style::kPredicted};
  Series unresolved{"under the resolution of double", Series::Style::kUnresolved};
  Figure last;
  for (std::size_t i = 0; i < surveys.size(); ++i) {
    const Survey::Part& part = surveys[i].part(name);
    if (part.sample.empty()) continue;
    const Assertion<double>& shown = part.tightest ? part.tightest->assertion : part.sample.front();
    const double size = definition.sizes[i];
    const double resolution = shown.accuracy.resolution();
    if (shown.relation != Relation::kEqual) predicted.label = "bound";
    predicted.points.push_back({size, shown.predicted});
    last.name = fmt::format("{}_at_{}", name, size);
    if (abs(shown.measured) > resolution) {
      measured.points.push_back({size, shown.measured});
      last.value = shown.measured;
    } else {
      unresolved.points.push_back({size, resolution});
      last.value = fmt::format("under {:.1e}", resolution);
    }
  }
  const auto positive = [](const Series& series) {
    return std::ranges::all_of(series.points, [](const Point& point) { return point.y > 0; });
  };
  outcome.figures.push_back(last);
  outcome.plots.push_back({name,
                           {definition.axis, true},
                           {name, positive(measured) && positive(predicted)},
                           {measured, predicted, unresolved}});
}

Outcome run_sweep(const Sweep& definition, const Context& context) {
  std::vector<Survey> surveys(definition.sizes.size());
  std::vector<Outcome> parts(surveys.size());
  for_each_part(parts.size(), [&](std::size_t i) {
    Context own = context;
    own.stream = context.stream.fork(definition.sizes[i]);
    Outcome& part = parts[i] =
        run_search(search_at(definition, definition.sizes[i]), own, surveys[i]);
    part.reason = fmt::format("At {} = {}: {}", definition.axis, definition.sizes[i], part.reason);
    part.figures.clear();
    const double size = definition.sizes[i];
    if (part.coverage && part.coverage->met > 0)
      part.coverage->sizes = {{definition.axis, size, size}};
  });
  Outcome outcome = conjoin(parts);
  if (outcome.verdict == Verdict::kSupported) {
    outcome.reason =
        fmt::format("No violation in {} fast and {} reference cases, for {} from {} to {}.",
                    outcome.cases.fast, outcome.cases.reference, definition.axis,
                    definition.sizes.front(), definition.sizes.back());
  }
  Survey all;
  for (const Survey& survey : surveys) all.merge(survey);
  for (const Survey::Part& part : all.parts) describe_part(definition, part.name, surveys, outcome);
  return outcome;
}

}  // namespace

Check sweep(Sweep definition) {
  const auto small_case = [definition](Choices& choices) {
    const auto small = std::ranges::count_if(
        definition.sizes, [&](int size) { return size <= definition.largest_reference_size; });
    const int size = definition.sizes.at(choices.integer(0, static_cast<int>(small) - 1));
    return definition.generate(choices, size);
  };
  // Single cases are tried and replayed as in a search over the sizes that the reference takes.
  Check check = search({definition.name, definition.method, small_case, definition.statement});
  check.run = [definition = std::move(definition)](const Context& context) {
    return run_sweep(definition, context);
  };
  return check;
}

std::vector<int> geometric(int first, int last, int ratio) {
  if (first < 1 || ratio < 2) throw std::invalid_argument("sizes must start above 0, and grow.");
  std::vector<int> sizes;
  for (std::int64_t size = first; size <= last; size *= ratio)
    sizes.push_back(static_cast<int>(size));
  return sizes;
}

}  // namespace lemmata
