#include "lemmata/cli/common_options.hpp"

#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

#include "lemmata/cli/version.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/reports/files.hpp"
#include "lemmata/reports/json.hpp"

namespace lemmata::cli {
namespace {

// The reference must be clearly finer than double, which it judges.
constexpr int kLeastBits = 64;
constexpr int kMostBits = 16384;
constexpr int kMostThreads = 4096;
constexpr double kMostSeconds = 1e9;

std::chrono::duration<double> parse_timeout(const std::string& text) {
  const double seconds = parse_number("--timeout", text);
  if (seconds > 0 && seconds <= kMostSeconds) return std::chrono::duration<double>(seconds);
  throw BadInput(fmt::format("--timeout must be above 0 and at most {} seconds, not '{}'.",
                             kMostSeconds, text));
}

}  // namespace

std::vector<Option> CommonOptions::options() {
  using Text = const std::string&;
  return {
      {"--effort", "LEVEL", "quick, standard (the default) or thorough",
       [this](Text text) { settings.effort = parse_word<Effort>("--effort value", text); }},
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
      {"--out", "DIR", "Write the results and the report there", [this](Text text) { out = text; }},
      {"--json", "", "Print the results document, and nothing else",
       [this](Text /*none*/) { json = true; }},
  };
}

Results CommonOptions::start() const {
  if (out) {
    std::error_code error;
    std::filesystem::create_directories(*out, error);
    if (!error && access(out->c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
    if (error)
      throw BadInput(
          fmt::format("cannot write to --out '{}': {}.", out->string(), error.message()));
  }
  return {.version = version(),
          .seed = settings.seed,
          .effort = settings.effort,
          .bits = settings.bits};
}

void CommonOptions::say(const std::string& text) const {
  if (json) return;
  fmt::print("{}", text);
  std::fflush(stdout);
}

void CommonOptions::publish(const Results& results) const {
  if (json) fmt::print("{}", to_json(results));
  if (!out) return;
  write_results(*out, results);
  say(fmt::format("Report: {}\n", (*out / "index.html").string()));
}

std::string CommonOptions::settings_text() const {
  return fmt::format("--effort {} --seed {} --bits {}", word(settings.effort), settings.seed,
                     settings.bits);
}

}  // namespace lemmata::cli
