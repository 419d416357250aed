#include "lemmata/api/output.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "lemmata/api/version.hpp"
#include "lemmata/engine/run/ranks.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/reports/files.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/reports/own_files.hpp"

namespace lemmata::api {
namespace {

constexpr std::string_view kFailedResultsFile = "results.failed.json";
constexpr std::string_view kPartialResultsFile = "results.partial.json";

void make_writable_folder(const std::filesystem::path& folder, std::string_view option) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (!error) return;
  throw BadInput(
      fmt::format("cannot write to {} '{}': {}.", option, folder.string(), error.message()));
}

void refuse_foreign_files(const std::filesystem::path& out, const Results& results,
                          std::string_view document) {
  if (const auto file = foreign_file_in(out, results, document)) {
    throw BadInput(fmt::format(
        "--out would replace '{}', which Lemmata did not write. Move it, or name another folder.",
        file->string()));
  }
}

void require_comparable(const Results& baseline, Kind kind, Effort effort) {
  if (kind_of(baseline) != kind) {
    throw BadResults(
        fmt::format("the baseline holds {}, not {}.", word(kind_of(baseline)), word(kind)));
  }
  require_same_effort(baseline, {.effort = effort});
}

}  // namespace

Results stored_results(const std::filesystem::path& file) {
  try {
    return read_results(file);
  } catch (const BadResults& error) {
    throw BadInput(error.what());
  }
}

Results empty_results(const Options& options) {
  options.validate();
  return {.version = version(),
          .seed = options.settings.seed,
          .effort = options.settings.effort,
          .bits = options.settings.bits};
}

Output::Output(const Options& options, Kind kind, Effort effort) : options_(options) {
  if (ranks().rank != 0) return;
  if (options.baseline) {
    baseline_ = stored_results(*options.baseline);
    try {
      require_comparable(*baseline_, kind, effort);
    } catch (const BadResults& error) {
      throw BadInput(fmt::format("{}: {}", options.baseline->string(), error.what()));
    }
  }
  if (options.out) {
    make_writable_folder(*options.out, "--out");
    Results blank;
    if (kind == Kind::kScenario) blank.scenario.emplace();
    refuse_foreign_files(*options.out, blank, kResultsFile);
  }
  if (options.coq) make_writable_folder(*options.coq, "--coq");
  if (!options.save_baseline) return;
  const std::filesystem::path& saved = *options.save_baseline;
  // A new file is renamed onto it, which would do away with a device or a pipe.
  if (!saved.has_filename() || (exists(saved) && !is_regular_file(saved)))
    throw BadInput(fmt::format("--save-baseline needs a file, not '{}'.", saved.string()));
  if (is_foreign(saved, FileKind::kResults)) {
    throw BadInput(
        fmt::format("--save-baseline would replace '{}', which is no baseline. Name another file.",
                    saved.string()));
  }
  if (saved.has_parent_path()) make_writable_folder(saved.parent_path(), "--save-baseline");
}

void Output::publish(Results& results, std::vector<std::string> unsettled,
                     const Selector& selects) const {
  if (ranks().rank != 0) return;
  Conclusion conclusion{.unsettled = std::move(unsettled)};
  if (baseline_) {
    conclusion.comparison = compare(*baseline_, results, selects);
    results.regressions = conclusion.comparison->regressions;
  }
  conclusion.status = exit_status(results);
  if (conclusion.status == ExitStatus::kPassed && !conclusion.unsettled.empty())
    conclusion.status = ExitStatus::kUnsettled;
  if (options_.listener.concluded) options_.listener.concluded(results, conclusion);
  write(results, conclusion.status == ExitStatus::kPassed,
        !conclusion.comparison || conclusion.comparison->absent == 0);
}

void Output::write(const Results& results, bool passed, bool whole) const {
  // If a run that did not pass replaced its baseline, the same run would pass at the next try.
  // If a partial run did, the claims that it left out would be held to nothing.
  const auto must_keep = [&](const std::filesystem::path& file) {
    std::error_code absent;
    return !(passed && whole) && options_.baseline && equivalent(file, *options_.baseline, absent);
  };
  const auto& saved = options_.save_baseline;
  const auto& out = options_.out;
  const bool keep_saved = saved && must_keep(*saved);
  const bool keep_results = out && must_keep(*out / kResultsFile);
  const std::string_view aside = passed ? kPartialResultsFile : kFailedResultsFile;
  const std::string_view document = keep_results ? aside : kResultsFile;
  // Only now are the names of the witnesses known.
  if (out) refuse_foreign_files(*out, results, document);
  if (saved && !keep_saved) replace_file(weakly_canonical(*saved), to_json(as_baseline(results)));
  if (out) write_results(*out, results, document);
  if ((!keep_saved && !keep_results) || !options_.listener.warn) return;
  options_.listener.warn(fmt::format(
      "the run did not {}, so its baseline {} is not replaced{}. To accept the change, run it "
      "again without --baseline.",
      passed ? "cover every claim" : "pass", options_.baseline->string(),
      keep_results ? ", and its results are in " + (*out / aside).string() : ""));
}

}  // namespace lemmata::api
