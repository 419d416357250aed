#include <map>
#include <memory>
#include <set>

#include <fmt/format.h>

#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/common_options.hpp"
#include "lemmata/cli/program_name.hpp"
#include "lemmata/cli/progress.hpp"
#include "lemmata/cli/shell_word.hpp"
#include "lemmata/cli/typed_problem.hpp"
#include "lemmata/language/claim_file.hpp"
#include "lemmata/reports/files.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::cli {
namespace {

using language::Entry;

struct AuditOptions {
  CommonOptions common;
  language::UserClaim typed{.id = "claim"};
  bool has_expectation = false;
};

/// An entry, and the arguments that select it.
using Job = std::pair<Entry, std::string>;

std::vector<Job> jobs_of(const std::vector<std::string>& files, const AuditOptions& options) {
  const language::ProblemText& text = options.typed.text;
  const bool typed = !text.subject.origin.empty();
  if (typed == !files.empty())
    throw BadInput("'audit' needs either claim files or -e 'STATEMENT'.");
  if (typed) {
    const std::string expect =
        options.has_expectation ? fmt::format(" --expect {}", word(options.typed.expect)) : "";
    return {{language::entry_of(options.typed, "-e"), typed_text(text) + expect}};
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
    for (Entry& entry : language::read_claim_file(file)) {
      const auto [first, is_new] = places.emplace(entry.id, entry.place);
      if (!is_new)
        throw BadInput(fmt::format("{}: the id '{}' is already used at {}.", entry.place, entry.id,
                                   first->second));
      jobs.emplace_back(std::move(entry), shell_word(file));
    }
  }
  return jobs;
}

/// A file name that is safe whatever the id holds, and is not among `taken`.
std::string file_name(std::string id, std::set<std::string>& taken) {
  constexpr std::size_t kLongest = 100;
  id.resize(std::min(id.size(), kLongest));
  std::ranges::replace_if(
      id, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  std::string name = id;
  for (int copy = 2; !taken.insert(name).second; ++copy) name = fmt::format("{}-{}", id, copy);
  return name + ".toml";
}

void write_witness(const std::filesystem::path& out, const Entry& entry, const ClaimResult& result,
                   std::set<std::string>& taken) {
  if (!entry.claim || result.witness.empty()) return;
  std::filesystem::create_directories(out / "witnesses");
  replace_file(out / "witnesses" / file_name(result.id, taken),
               language::witness_file(*entry.claim, result));
}

ExitStatus audit(const std::vector<std::string>& files, const AuditOptions& options) {
  const CommonOptions& common = options.common;
  const std::vector<Job> jobs = jobs_of(files, options);
  Results results = common.start();
  std::set<std::string> taken;
  with_threads(common.threads, [&] {
    for (const Job& job : jobs) {
      const auto start = std::chrono::steady_clock::now();
      std::vector<ClaimResult> found;
      {
        const Progress progress;
        progress.show(&job - jobs.data(), jobs.size(), job.first.id);
        found = job.first.run(common.settings);
      }
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
      for (ClaimResult& result : found) {
        result.command =
            fmt::format("{} audit {} {}", program_name(), job.second, common.settings_text());
        common.say(claim_summary(result));
        if (common.out) write_witness(*common.out, job.first, result, taken);
        results.seconds.emplace_back(result.id,
                                     elapsed.count() / static_cast<double>(found.size()));
        results.claims.push_back(std::move(result));
      }
    }
  });
  common.say(totals_summary(results) + '\n');
  common.publish(results);
  return exit_status(results);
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
  options.push_back(
      {"--expect", "VERDICT", "What passes (holds)", [state](const std::string& text) {
         state->typed.expect = parse_word<Expect>("--expect value", text);
         state->has_expectation = true;
       }});
  for (Option& option : state->common.options()) options.push_back(std::move(option));
  return {
      .name = "audit",
      .summary = "Prove, refute or test your own claims.",
      .examples = {"lemmata audit -e 'log(1+x) <= x' --for 'x in (-1, inf)'",
                   "lemmata audit examples/inequalities.toml --out out"},
      .operands = {"[FILE.toml...]", "Files of [[claim]] tables; docs/language.md describes them.",
                   0, kAnyNumber},
      .options = options,
      .run = [state](const std::vector<std::string>& files) { return audit(files, *state); }};
}

}  // namespace lemmata::cli
