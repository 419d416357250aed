#include "lemmata/cli/common_options.hpp"

#include <fmt/format.h>

#include "lemmata/cli/launcher.hpp"
#include "lemmata/cli/program_name.hpp"
#include "lemmata/cli/progress.hpp"
#include "lemmata/inputs/bad_input.hpp"

namespace lemmata::cli {
namespace {

constexpr int kMostThreads = 4096;
constexpr int kMostShards = 100000;

std::chrono::duration<double> parse_timeout(const std::string& text) {
  const double seconds = parse_number("--timeout", text);
  if (seconds > 0 && seconds <= api::kMostSeconds) return std::chrono::duration<double>(seconds);
  throw BadInput(fmt::format("--timeout must be above 0 and at most {} seconds, not '{}'.",
                             api::kMostSeconds, text));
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
         settings.bits =
             static_cast<int>(parse_unsigned("--bits", text, api::kLeastBits, api::kMostBits));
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
  const Option proofs{"--coq", "DIR",
                      "Write Coq proofs there, and have coqc check them if it is installed",
                      [this](const std::string& text) { coq = text; }};
  return joined({options(), baseline_options(), {share, go_on, proofs}});
}

std::vector<Option> CommonOptions::output_options() {
  return {{"--out", "DIR", "Write the results and the report there",
           [this](const std::string& text) { out = text; }},
          {"--json", "", "Print the results document, and nothing else",
           [this](const std::string& /*none*/) { json = true; }}};
}

std::vector<Option> CommonOptions::baseline_options() {
  return {{"--baseline", "FILE", "Fail on a regression against these results",
           [this](const std::string& text) { baseline = text; }},
          {"--save-baseline", "FILE", "Write a small baseline there, to keep in git",
           [this](const std::string& text) { save_baseline = text; }}};
}

ExitStatus CommonOptions::perform(const std::function<void(const api::Options&)>& job) const {
  require_own_work(shard);
  // Ranks other than 0 hear of no conclusion, and leave the status to it.
  std::optional<ExitStatus> status;
  api::Options own = static_cast<const api::Options&>(*this);
  own.program = program_name();
  own.listener = printer(*this, json, detail);
  own.listener.concluded = [&status, print = own.listener.concluded](
                               const Results& results, const api::Conclusion& conclusion) {
    status = conclusion.status;
    print(results, conclusion);
  };
  try {
    job(own);
  } catch (...) {
    erase_progress();
    throw;
  }
  if (status && out && !json) say(fmt::format("Report: {}\n", (*out / "index.html").string()));
  return status.value_or(ExitStatus::kPassed);
}

}  // namespace lemmata::cli
