#include "lemmata/cli/common_options.hpp"

#include <fmt/format.h>

#include "lemmata/cli/version.hpp"
#include "lemmata/inputs/bad_input.hpp"

namespace lemmata::cli {
namespace {

constexpr int kMostThreads = 4096;
constexpr int kMostShards = 100000;
constexpr double kMostSeconds = 1e9;

std::chrono::duration<double> parse_timeout(const std::string& text) {
  const double seconds = parse_number("--timeout", text);
  if (seconds > 0 && seconds <= kMostSeconds) return std::chrono::duration<double>(seconds);
  throw BadInput(fmt::format("--timeout must be above 0 and at most {} seconds, not '{}'.",
                             kMostSeconds, text));
}

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos)
    throw BadInput(fmt::format("--shard needs I/N, as 2/4, not '{}'.", text));
  const auto count = parse_unsigned("N of --shard I/N", text.substr(slash + 1), 1, kMostShards);
  const auto index = parse_unsigned("I of --shard I/N", text.substr(0, slash), 1, count);
  return {static_cast<int>(index), static_cast<int>(count)};
}

}  // namespace

std::vector<Option> CommonOptions::options() {
  using Text = const std::string&;
  const std::vector<Option> own{
      {"--effort", "LEVEL", "quick, standard (the default) or thorough",
       [this](Text text) { settings.effort = parse_word<Effort>("--effort value", text); }, false,
       words_of<Effort>()},
      {"--seed", "N", "Seed of every random draw (1)",
       [this](Text text) { settings.seed = parse_unsigned("--seed", text, 0, UINT64_MAX); }},
      {"--bits", "N", fmt::format("Precision of the reference tier ({})", kDefaultBits),
       [this](Text text) {
         settings.bits = static_cast<int>(parse_unsigned("--bits", text, kLeastBits, kMostBits));
       }},
      {"--threads", "N", "Most threads to use (one for each core)",
       [this](Text text) {
         threads = static_cast<int>(parse_unsigned("--threads", text, 1, kMostThreads));
       }},
      {"--timeout", "SECONDS", "Time for each claim; running out is inconclusive (no limit)",
       [this](Text text) { settings.timeout = parse_timeout(text); }},
  };
  return joined({own, output_options()});
}

std::vector<Option> CommonOptions::batch_options() {
  const Option share{"--shard", "I/N", "Run only part I of N; 'report' merges the parts",
                     [this](const std::string& text) { shard = parse_shard(text); }};
  const Option go_on{"--resume", "", "Go on from the claims that a stopped run left in --out",
                     [this](const std::string& /*none*/) { resume = true; }};
  return joined({options(), baseline_options(), {share, go_on}});
}

Results CommonOptions::start() const {
  if (resume && !out) throw BadInput("--resume needs the --out folder of the stopped run.");
  Results results{.version = version(),
                  .seed = settings.seed,
                  .effort = settings.effort,
                  .bits = settings.bits,
                  .shard = shard};
  prepare(results);
  return results;
}

std::string CommonOptions::settings_text() const {
  return fmt::format("--effort {} --seed {} --bits {}", word(settings.effort), settings.seed,
                     settings.bits);
}

std::string CommonOptions::run_text() const {
  std::string text = settings_text();
  if (settings.timeout) text += fmt::format(" --timeout {}", settings.timeout->count());
  if (coq) text += " --coq";
  if (shard) text += fmt::format(" --shard {}/{}", shard->index, shard->count);
  return text;
}

}  // namespace lemmata::cli
