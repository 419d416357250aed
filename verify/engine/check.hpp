#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lemmata/engine/search/choices.hpp"
#include "lemmata/numeric/budget.hpp"
#include "lemmata/numeric/parallel.hpp"
#include "lemmata/reports/results.hpp"
#include "lemmata/stats/estimate.hpp"

namespace lemmata {

/// One statistical test's share of the error budget. A catalogue of up to kMostStatisticalTests
/// then falsely refutes something at most once in a thousand runs, whatever is selected.
inline constexpr int kMostStatisticalTests = 200;
inline constexpr double kErrorLevel = 1e-3 / kMostStatisticalTests;

enum class Tier { kFast, kReference };

template <>
inline constexpr auto kWords<Tier> = std::to_array<std::string_view>({"fast", "reference"});

template <class Value>
struct PerEffort {
  Value quick;
  Value standard;
  Value thorough;

  [[nodiscard]] const Value& at(Effort effort) const {
    if (effort == Effort::kQuick) return quick;
    return effort == Effort::kStandard ? standard : thorough;
  }
};

/// The usual budget: `standard` units of work, a tenth of that at quick and five times at thorough.
constexpr PerEffort<int> budget(int standard) {
  return {(standard + 9) / 10, standard, 5 * standard};
}

/// What a check runs under. The reference precision and the deadline are those of the thread's
/// Budget.
struct Context {
  Effort effort;
  Stream stream;  ///< The check's own. Fork it by case number.
  /// A control needs only its verdict, so it skips the reference share and the plots.
  bool verdict_only = false;
  bool export_proofs = false;  ///< As in RunSettings.

  /// check_time, at a place where every rank can stop.
  void throw_if_out_of_time() const;

  /// parallel_map that gives up at the deadline.
  template <class Body>
  auto map(std::size_t count, const Body& body) const {
    return parallel_map(count, [&](std::size_t i) {
      throw_if_out_of_time();
      return body(i);
    });
  }
};

struct Slope {
  Estimate estimate;
  double slack;  ///< From the interval to the nearer edge of the predicted band.
};

/// What a check found.
struct Outcome {
  Verdict verdict = Verdict::kInconclusive;
  Evidence evidence = Evidence::kSampled;
  std::string reason;  ///< Whole sentences.
  std::string fault;
  CaseCounts cases;
  std::optional<double> tier_gap;
  std::optional<double> ulps;
  std::optional<double> tightness;
  std::optional<Slope> slope;
  std::vector<Figure> figures;
  Witness witness;
  std::vector<Plot> plots;
  std::vector<ReportTable> tables;
  std::optional<Coverage> coverage;
  std::vector<Gate> gates;  ///< Those that depend on what was found.
  std::string witness_claim;
  std::vector<CoqTheorem> theorems;
  std::string not_exported;
  /// If set, why the verdict does not meet the claim's expectation, though it is the one expected.
  std::string objection;
};

/// The outcome of a statement that needs all of `parts`. The weakest verdict decides, and the first
/// part with it gives the reason and the witness; counts add up, and figures and plots are joined.
Outcome conjoin(const std::vector<Outcome>& parts);

/// One way of testing a statement. docs/claims.md lists the functions that make them.
struct Check {
  /// Tells a claim's checks apart, and prefixes their figures. It also names the check's stream.
  std::string name;
  std::string method;  ///< How it is checked, in a sentence or two.
  std::function<Outcome(const Context&)> run;
  /// Tries one generated case in both tiers, and says what is wrong with it, if anything. Property
  /// tests call it. Empty for a check that has no single cases.
  std::function<std::optional<std::string>(Choices&)> try_case;
  bool statistical = false;  ///< Whether it spends kErrorLevel.
  /// Evaluates the statement at a stored witness, with its sides in the outcome's table. Empty for
  /// a check that gives no witness.
  std::function<Outcome(const Witness&)> replay;
};

}  // namespace lemmata
