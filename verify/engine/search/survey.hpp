#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lemmata/engine/search/choices.hpp"
#include "lemmata/engine/trial.hpp"

namespace lemmata {

/// What the fast tier has seen of a statement. Merging surveys in case order gives the same result
/// however the cases were shared out.
struct Survey {
  struct Tightest {
    double tightness;
    Tape tape;
    Assertion<double> assertion;
  };

  /// The assertions of one name.
  struct Part {
    std::string name;
    std::optional<Tightest> tightest;
    std::vector<Assertion<double>> sample;  ///< The first few, for a plot.
  };

  std::int64_t cases = 0;  ///< Those that met the hypotheses.
  std::vector<Part> parts;
  std::vector<Tape> candidates;  ///< The shortest few that look violated, shortest first.

  void record(const Tape& tape, const std::vector<Assertion<double>>& assertions);
  void merge(const Survey& later);

  /// Adds the part if it is new.
  Part& part(const std::string& name);
};

/// The part's sample and tightest case, measured against predicted.
Plot scatter_plot(const Survey::Part& part);

}  // namespace lemmata
