#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lemmata/cli/output_options.hpp"
#include "lemmata/engine/run/runner.hpp"

namespace lemmata::cli {

// The reference must be clearly finer than double, which it judges.
inline constexpr int kLeastBits = 64;
inline constexpr int kMostBits = 16384;

/// The options of every command that produces results.
struct CommonOptions : OutputOptions {
  RunSettings settings;
  int threads = 0;
  std::optional<Shard> shard;  ///< With no selection yet.
  bool resume = false;

  /// They write to this object, which must outlive them.
  std::vector<Option> options();

  /// For a command with many jobs: those, the baseline's, --shard and --resume.
  std::vector<Option> batch_options();

  /// A document with no claims yet, for which the output is prepared.
  [[nodiscard]] Results start() const;

  /// The options that decide a result, as they would be typed.
  [[nodiscard]] std::string settings_text() const;

  /// Those, and the options that decide how much is run.
  [[nodiscard]] std::string run_text() const;
};

}  // namespace lemmata::cli
