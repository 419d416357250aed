#pragma once

#include <functional>
#include <string>

#include "lemmata/engine/check.hpp"
#include "lemmata/engine/search/survey.hpp"

namespace lemmata {

/// A search for a counterexample to a statement about every case.
///
/// The fast tier tries generated cases, then climbs from the tightest. The reference tier judges
/// cases of its own share and the tightest that were found, and holds the fast tier to its values.
/// A case that looks violated in either refutes the statement only once intervals confirm it; it is
/// then shrunk. The best verdict is `supported`.
struct Search {
  std::string name;
  std::string method;
  std::function<Case(Choices&)> generate;
  Statement statement;
  PerEffort<int> cases = budget(100'000);
  /// 0 says that the cases are too large for the slow arithmetics: none is evaluated in them.
  PerEffort<int> reference_cases = budget(200);
};

Check search(Search definition);

/// The search itself, for checks that are built from searches. It leaves in `survey` what the fast
/// tier saw, and draws no plots.
Outcome run_search(const Search& definition, const Context& context, Survey& survey);

}  // namespace lemmata
