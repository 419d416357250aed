#pragma once

#include <functional>
#include <vector>

#include "lemmata/api/options.hpp"
#include "lemmata/cli/command.hpp"
#include "lemmata/cli/printing.hpp"

namespace lemmata::cli {

/// The options of every command that produces results. Each list writes to this object, which must
/// outlive it.
struct CommonOptions : api::Options {
  bool json = false;
  Detail detail = Detail::kClaims;

  /// --out and --json.
  std::vector<Option> output_options();

  /// Those, and the settings.
  std::vector<Option> options();

  /// --baseline and --save-baseline.
  std::vector<Option> baseline_options();

  /// For a command with many jobs: all of these, --shard, --resume and --coq.
  std::vector<Option> batch_options();

  /// Calls a job of the API with a listener that prints, and gives its status. It refuses work that
  /// other processes would repeat.
  ExitStatus perform(const std::function<void(const api::Options&)>& job) const;
};

}  // namespace lemmata::cli
