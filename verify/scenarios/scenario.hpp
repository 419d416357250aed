#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "lemmata/engine/check.hpp"
#include "lemmata/scenarios/settings.hpp"

namespace lemmata {

/// What a scenario runs under. The reference precision is the thread's working precision.
struct ScenarioContext {
  Tier tier;
  Stream stream;  ///< Fork it by the number of the seed.
  /// Reports that a further `share` of the whole run is done. Any thread may call it, up to some
  /// thousands of times a second.
  std::function<void(double share)> advance;
  std::function<void(const std::string& message)> warn;

  /// Unless they are `used`, warns of each of `keys` that the user set. `need` says when they are.
  void warn_unless(bool used, const Settings& settings, const std::vector<std::string>& keys,
                   const std::string& need) const {
    for (const std::string& key : keys) {
      if (!used && settings.given(key))
        warn(fmt::format("{} has no effect without {}.", key, need));
    }
  }
};

struct ScenarioOutput {
  std::vector<Figure> figures;
  Curves curves;
  std::vector<Plot> plots;  ///< The curves are plotted without being listed here.
};

/// A preset of `lemmata run`. `run` throws, with a message for the user, if the settings do not fit
/// together or the run diverges. A result that is not finite is refused for it.
struct Scenario {
  std::string name;
  std::string summary;
  std::vector<Key> keys;
  std::function<ScenarioOutput(const Settings&, const ScenarioContext&)> run;
};

/// The key `seeds`, which every scenario takes.
inline Key seeds_key(int fallback) {
  return {"seeds", std::to_string(fallback), "Independent runs", NumberRange::integers(1, 10'000)};
}

}  // namespace lemmata
