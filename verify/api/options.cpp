#include "lemmata/api/options.hpp"

#include <fmt/format.h>

#include "lemmata/inputs/bad_input.hpp"

namespace lemmata::api {

void Options::validate() const {
  const auto require = [](bool holds, const std::string& message) {
    if (!holds) throw BadInput(message);
  };
  require(
      settings.bits >= kLeastBits && settings.bits <= kMostBits,
      fmt::format("--bits must be from {} to {}, not {}.", kLeastBits, kMostBits, settings.bits));
  require(threads >= 0, fmt::format("--threads cannot be {}.", threads));
  require(!settings.timeout ||
              (settings.timeout->count() > 0 && settings.timeout->count() <= kMostSeconds),
          fmt::format("--timeout must be above 0 and at most {} seconds.", kMostSeconds));
  require(!shard || (shard->index >= 1 && shard->index <= shard->count),
          "I of --shard I/N must be from 1 to N.");
  require(!resume || out.has_value(), "--resume needs the --out folder of the stopped run.");
}

std::string Options::settings_text() const {
  return fmt::format("--effort {} --seed {} --bits {}", word(settings.effort), settings.seed,
                     settings.bits);
}

std::string Options::run_text() const {
  std::string text = settings_text();
  if (settings.timeout) text += fmt::format(" --timeout {}", settings.timeout->count());
  if (coq) text += " --coq";
  if (shard) text += fmt::format(" --shard {}/{}", shard->index, shard->count);
  return text;
}

}  // namespace lemmata::api
