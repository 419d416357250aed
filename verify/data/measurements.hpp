#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lemmata/data/rate_options.hpp"
#include "lemmata/engine/check.hpp"

namespace lemmata::data {

struct Measurement {
  double x;
  double y;
  std::int64_t line;
};

/// One column of one file, at one value of the run column, in the order of the file.
struct MeasuredRun {
  std::string file;
  std::string label;
  std::vector<Measurement> points;
};

/// The runs of one value of the group column, from all the files.
struct MeasuredGroup {
  std::string name;
  std::vector<MeasuredRun> runs;
  std::int64_t empty_cells = 0;
};

/// The groups in the order in which they first appear; without a group column, one with no name.
/// Throws BadInput, or OutOfTime.
std::vector<MeasuredGroup> read_measurements(const RateOptions& options, const Context& context);

}  // namespace lemmata::data
