#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "lemmata/cli/command.hpp"
#include "lemmata/engine/runner.hpp"

namespace lemmata::cli {

/// The options of every command that produces results.
struct CommonOptions {
  RunSettings settings;
  int threads = 0;
  std::optional<std::filesystem::path> out;
  bool json = false;

  /// They write to this object, which must outlive them.
  std::vector<Option> options();

  /// A document with no claims yet. It also makes the output folder, so that a bad one is refused
  /// before the work and not after it.
  [[nodiscard]] Results start() const;

  /// Prints text that is meant for people, unless standard output is kept for the JSON.
  void say(const std::string& text) const;

  /// Writes the files and the JSON that were asked for.
  void publish(const Results& results) const;

  /// The options that decide a result, as they would be typed.
  [[nodiscard]] std::string settings_text() const;
};

}  // namespace lemmata::cli
