#include "lemmata/cli/output_options.hpp"

#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

#include "lemmata/cli/launcher.hpp"
#include "lemmata/cli/program_name.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/reports/files.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/reports/safe_text.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::cli {
namespace {

constexpr std::string_view kFailedResultsFile = "results.failed.json";

void make_writable_folder(const std::filesystem::path& folder, std::string_view option) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (!error) return;
  throw BadInput(
      fmt::format("cannot write to {} '{}': {}.", option, folder.string(), error.message()));
}

}  // namespace

std::vector<Option> OutputOptions::output_options() {
  return {{"--out", "DIR", "Write the results and the report there",
           [this](const std::string& text) { out = text; }},
          {"--json", "", "Print the results document, and nothing else",
           [this](const std::string& /*none*/) { json = true; }}};
}

std::vector<Option> OutputOptions::baseline_options() {
  return {{"--baseline", "FILE", "Fail on a regression against these results",
           [this](const std::string& text) {
             baseline_file = text;
             baseline = read_results(text);
           }},
          {"--save-baseline", "FILE", "Write a small baseline there, to keep in git",
           [this](const std::string& text) { new_baseline = text; }}};
}

void OutputOptions::prepare(const Results& results) const {
  require_own_work(results.shard);
  try {
    if (baseline) require_same_effort(*baseline, results);
  } catch (const BadResults& error) {
    throw BadInput(fmt::format("{}: {}", baseline_file, error.what()));
  }
  if (out) make_writable_folder(*out, "--out");
  if (coq) make_writable_folder(*coq, "--coq");
  if (!new_baseline) return;
  // A new file is renamed onto it, which would do away with a device or a pipe.
  if (!new_baseline->has_filename() || (exists(*new_baseline) && !is_regular_file(*new_baseline)))
    throw BadInput(fmt::format("--save-baseline needs a file, not '{}'.", new_baseline->string()));
  if (new_baseline->has_parent_path())
    make_writable_folder(new_baseline->parent_path(), "--save-baseline");
}

void OutputOptions::require_baseline_of(Kind kind) const {
  if (!baseline || kind_of(*baseline) == kind) return;
  throw BadInput(fmt::format("{}: the baseline holds {}, not {}.", baseline_file,
                             word(kind_of(*baseline)), word(kind)));
}

void OutputOptions::say(const std::string& text) const {
  if (json) return;
  fmt::print("{}", printable(text));
  std::fflush(stdout);
}

void OutputOptions::publish(const Results& results, ExitStatus status) const {
  // If a run that did not pass replaced its baseline, the same run would pass at the next try.
  const auto must_keep = [&](const std::filesystem::path& file) {
    std::error_code absent;
    return status != ExitStatus::kPassed && baseline && equivalent(file, baseline_file, absent);
  };
  const bool keep_saved = new_baseline && must_keep(*new_baseline);
  const bool keep_results = out && must_keep(*out / kResultsFile);
  if (json) fmt::print("{}", to_json(results));
  if (new_baseline && !keep_saved)
    replace_file(weakly_canonical(*new_baseline), to_json(as_baseline(results)));
  if (out) {
    write_results(*out, results, keep_results ? kFailedResultsFile : kResultsFile);
    say(fmt::format("Report: {}\n", (*out / "index.html").string()));
  }
  if (!keep_saved && !keep_results) return;
  fmt::print(
      stderr,
      "{}: the run did not pass, so its baseline {} is not replaced{}. To accept the "
      "change, run it again without --baseline.\n",
      program_name(), baseline_file,
      keep_results ? ", and its results are in " + (*out / kFailedResultsFile).string() : "");
}

ExitStatus OutputOptions::conclude(Results& results, const Selector& selects, bool settled) const {
  std::string outcome;
  if (baseline) {
    const Comparison comparison = compare(*baseline, results, selects);
    results.regressions = comparison.regressions;
    outcome = fmt::format("Against {}: {}\n", baseline_file, comparison_summary(comparison));
  }
  if (kind_of(results) == Kind::kClaims) say(totals_summary(results) + '\n');
  say(change_lines("REGRESSED", results.regressions) + outcome);
  ExitStatus status = exit_status(results);
  if (status == ExitStatus::kPassed && !settled) status = ExitStatus::kUnsettled;
  publish(results, status);
  return status;
}

}  // namespace lemmata::cli
