#include "lemmata/catalogue/cdcpg/looseness.hpp"

#include <fmt/format.h>

namespace lemmata::cdcpg {

Check annotated(Check check, std::function<void(const Context&, Outcome&)> add) {
  check.run = [run = check.run, add = std::move(add)](const Context& context) {
    Outcome outcome = run(context);
    if (meets(outcome.verdict, Expect::kHolds)) add(context, outcome);
    return outcome;
  };
  return check;
}

Check with_looseness(Check search) {
  return annotated(std::move(search), [](const Context& /*context*/, Outcome& outcome) {
    constexpr std::string_view kPrefix = "tightness_";
    for (const Figure& figure : std::vector<Figure>(outcome.figures)) {
      if (!figure.name.starts_with(kPrefix)) continue;
      const double ratio = 1 / std::get<double>(figure.value);
      if (!(ratio > 10 && std::isfinite(ratio))) continue;
      const std::string part = figure.name.substr(kPrefix.size());
      outcome.figures.push_back({"looseness_" + part, ratio});
      outcome.reason += fmt::format(
          " In the tightest case found, the bound on {} is {:.3g} times its value.", part, ratio);
    }
  });
}

}  // namespace lemmata::cdcpg
