#include "lemmata/catalogue/cdcpg/annotations.hpp"

#include <fmt/format.h>

namespace lemmata::cdcpg {

Check with_exhibits(Check check, Annotation add) {
  check.run = [run = std::move(check.run), add = std::move(add)](const Context& context) {
    Outcome outcome = run(context);
    add(context, outcome);
    return outcome;
  };
  return check;
}

Check annotated(Check check, Annotation add) {
  auto if_it_holds = [add = std::move(add)](const Context& context, Outcome& outcome) {
    if (meets(outcome.verdict, Expect::kHolds)) add(context, outcome);
  };
  return with_exhibits(std::move(check), std::move(if_it_holds));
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
