#include <map>
#include <memory>

#include <fmt/format.h>

#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/coq_files.hpp"
#include "lemmata/cli/jobs.hpp"
#include "lemmata/cli/program_name.hpp"
#include "lemmata/cli/shell_word.hpp"
#include "lemmata/cli/typed_problem.hpp"
#include "lemmata/language/claims/claim_file.hpp"
#include "lemmata/language/core/tree.hpp"

namespace lemmata::cli {
namespace {

using language::Entry;

struct AuditOptions {
  CommonOptions common;
  language::UserClaim typed{.id = "claim"};
  bool has_expectation = false;
};

/// `arguments` select the entry on the command line.
Job job_of(const Entry& entry, const std::string& arguments, const CommonOptions& common) {
  Job job{entry.id, [entry, arguments, &common] {
            std::vector<ClaimResult> results = entry.run(common.settings);
            for (ClaimResult& result : results) {
              result.command =
                  fmt::format("{} audit {} {}", program_name(), arguments, common.settings_text());
            }
            return results;
          }};
  job.claim = entry.claim;
  job.content = entry.claim ? language::fingerprint(*entry.claim) : entry.table;
  if (!entry.claim) return job;
  job.inputs = arguments + job.content;
  // A witness names the files that the claim loads by their full paths.
  for (const auto& [typed, path] : entry.claim->problem->files) job.inputs += '\n' + path;
  return job;
}

std::vector<Job> jobs_of(const std::vector<std::string>& files, const AuditOptions& options) {
  const language::ProblemText& text = options.typed.text;
  const bool typed = !text.subject.origin.empty();
  if (!typed && files.empty())
    throw BadInput("'audit' needs either claim files or -e 'STATEMENT'.");
  if (typed && !files.empty()) {
    throw BadInput(fmt::format(
        "'audit' with -e does not expect '{}'. It takes no claim files, and each option takes one "
        "quoted text.",
        files.front()));
  }
  if (typed) {
    const std::string expect =
        options.has_expectation ? fmt::format(" --expect {}", word(options.typed.expect)) : "";
    return {
        job_of(language::entry_of(options.typed, "-e"), typed_text(text) + expect, options.common)};
  }
  if (options.has_expectation ||
      text.ranges.size() + text.assumptions.size() + text.definitions.size() + text.draws.size() >
          0) {
    throw BadInput(
        "--for, --assume, --let, --draw and --expect go with -e. A claim file has keys for them.");
  }
  std::vector<Job> jobs;
  std::map<std::string, std::string> places;
  for (const std::string& file : files) {
    for (const Entry& entry : language::read_claim_file(file)) {
      const auto [first, is_new] = places.emplace(entry.id, entry.place);
      if (!is_new)
        throw BadInput(fmt::format("{}: the id '{}' is already used at {}.", entry.place, entry.id,
                                   first->second));
      jobs.push_back(job_of(entry, shell_word(file), options.common));
    }
  }
  return jobs;
}

}  // namespace

Command audit_command() {
  const auto state = std::make_shared<AuditOptions>();
  language::UserClaim& typed = state->typed;
  std::vector<Option> options =
      problem_options(typed.text, "One statement to check, in place of files");
  options.push_back({"--draw", "TEXT", "A random variable, as 'X ~ normal(0, 1)' (repeats)",
                     [&typed](const std::string& text) {
                       typed.text.draws.push_back({text, "--draw"});
                     },
                     true});
  options.push_back({"--expect", "VERDICT", "What passes (holds)",
                     [state](const std::string& text) {
                       state->typed.expect = parse_word<Expect>("--expect value", text);
                       state->has_expectation = true;
                     },
                     false, words_of<Expect>()});
  for (Option& option : state->common.batch_options()) options.push_back(std::move(option));
  options.push_back(coq_option(state->common));
  return {
      .name = "audit",
      .summary = "Prove, refute or test your own claims.",
      .examples = {"lemmata audit -e 'log(1+x) <= x' --for 'x in (-1, inf)'",
                   "lemmata audit examples/inequalities.toml --out out"},
      .operands = {"[FILE.toml...]", "Files of [[claim]] tables; docs/language.md describes them.",
                   0, kAnyNumber},
      .options = options,
      .run = [state](const std::vector<std::string>& files) {
        return run_jobs({jobs_of(files, *state)}, state->common);
      }};
}

}  // namespace lemmata::cli
