#pragma once

// The results document. docs/results.md describes it as users see it.

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "lemmata/reports/curves.hpp"
#include "lemmata/reports/plot.hpp"
#include "lemmata/reports/table.hpp"
#include "lemmata/reports/vocabulary.hpp"

namespace lemmata {

inline constexpr int kResultsFormat = 1;

struct Figure {
  std::string name;
  /// Text stands where no number would be true, as in "under 3e-15".
  std::variant<double, std::string, std::vector<double>> value;
};

/// One named value of a counterexample, in exact text.
struct WitnessValue {
  enum class Shape { kScalar, kVector, kMatrix };

  std::string name;
  Shape shape;
  std::vector<std::vector<std::string>> rows;  ///< A scalar or a vector is one row.
};

using Witness = std::vector<WitnessValue>;

struct CaseCounts {
  std::int64_t fast = 0;
  std::int64_t reference = 0;
};

/// What one of a claim's checks found.
struct CheckResult {
  std::string name;
  std::string method;
  Verdict verdict = Verdict::kInconclusive;
  std::string reason;
};

struct ControlResult {
  std::string statement;
  Verdict verdict = Verdict::kInconclusive;
  std::string reason;
  Witness witness;
};

/// Holds a figure to its value in a baseline: it may move by absolute + relative·|that value|.
struct Gate {
  std::string figure;
  double absolute = 0;
  double relative = 0;
};

/// A Coq theorem that proves a claim, or the part of it that the theorem's file states.
struct CoqTheorem {
  std::string file;
  std::string name;
  std::string source;    ///< The file's text.
  bool checked = false;  ///< Whether Coq has accepted that very text.
};

/// How far a search or a sample went.
struct Coverage {
  /// The least and the greatest that a variable took among the cases that met the hypotheses.
  struct Reach {
    std::string variable;
    double least = 0;
    double greatest = 0;
  };

  std::int64_t tried = 0;
  std::int64_t met = 0;       ///< Those that met the hypotheses.
  std::vector<Reach> sizes;   ///< Of integers.
  std::vector<Reach> scales;  ///< Of the sizes of numbers and entries that are not 0.
  std::vector<std::string> untested;
};

/// The work that a claim is taken from.
struct Paper {
  std::string name;
  std::string citation;

  bool operator==(const Paper&) const = default;
};

struct ClaimResult {
  std::string id;
  std::string title;
  std::string source;
  std::optional<Paper> paper;
  std::optional<Basis> basis;
  std::string statement;
  std::string hypotheses;
  Verdict verdict = Verdict::kInconclusive;
  Evidence evidence = Evidence::kSampled;
  Expect expect = Expect::kHolds;
  bool ok = false;
  std::string reason;
  std::string finding;  ///< What a refuted or vacuous statement comes to, in one plain sentence.
  /// Set when the implementation is at fault, as when the tiers disagree. It fails the run,
  /// whatever the verdict.
  std::string fault;
  CaseCounts cases;
  std::optional<Coverage> coverage;
  std::optional<double> tier_gap;
  std::optional<double> ulps;  ///< The fast tier's largest error, in last places of the scale.
  std::vector<Figure> figures;
  std::vector<Gate> gates;
  Witness witness;
  std::string witness_claim;  ///< For a user's claim, a claim file that states it at the witness.
  std::optional<ControlResult> control;
  std::vector<CheckResult> checks;
  std::vector<Plot> plots;
  std::vector<ReportTable> tables;
  std::vector<CoqTheorem> theorems;
  std::string not_exported;  ///< Why `--coq` wrote no proof of a proved claim.
  std::string command;       ///< The shell command that gives this result again.
};

struct SkippedClaim {
  std::string id;
  std::string reason;
};

/// What `lemmata run` ran, and what it recorded besides its figures.
struct ScenarioRecord {
  std::string name;
  std::string tier;
  std::vector<std::pair<std::string, std::string>> settings;  ///< Defaults included.
  Curves curves;
  std::vector<Plot> plots;  ///< Beside those of the curves.
};

/// Which part of a divided run a document holds.
struct Shard {
  int index = 1;  ///< From 1.
  int count = 1;
  std::vector<std::string> selection;     ///< What all the shards share out, in order.
  std::vector<std::string> fingerprints;  ///< For each of those, a hash of what it claims.
};

/// A way in which a claim is worse than in the baseline.
struct Regression {
  std::string id;
  std::string reason;
};

struct Results {
  std::string version;
  std::uint64_t seed = 0;
  Effort effort = Effort::kStandard;
  int bits = 0;
  std::vector<ClaimResult> claims;
  std::vector<SkippedClaim> skipped;
  std::optional<Shard> shard;
  std::vector<Regression> regressions;
  std::vector<Figure> figures;  ///< Of a command that measures, and has no claims.
  std::optional<ScenarioRecord> scenario;
  std::vector<std::pair<std::string, double>> seconds;  ///< Wall time by claim id.
};

enum class ExitStatus { kPassed = 0, kFailed = 1, kBadInput = 2, kUnsettled = 3 };

/// kFailed if a claim has a fault or the wrong verdict; otherwise kUnsettled if one missed its
/// expectation by being inconclusive.
ExitStatus exit_status(const Results& results);

}  // namespace lemmata
