#include <memory>

#include <fmt/format.h>

#include "lemmata/api/jobs.hpp"
#include "lemmata/cli/cluster.hpp"
#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/common_options.hpp"
#include "lemmata/cli/typed_problem.hpp"

namespace lemmata::cli {
namespace {

struct AuditOptions {
  CommonOptions common;
  language::ProblemText text;
  std::optional<Expect> expect;
};

ExitStatus audit(const std::vector<std::string>& files, const AuditOptions& options) {
  const language::ProblemText& text = options.text;
  const bool typed = !text.subject.origin.empty();
  if (!typed && files.empty())
    throw BadInput("'audit' needs either claim files or -e 'STATEMENT'.");
  if (typed && !files.empty()) {
    throw BadInput(fmt::format(
        "'audit' with -e does not expect '{}'. It takes no claim files, and each option takes one "
        "quoted text.",
        files.front()));
  }
  const std::size_t parts =
      text.ranges.size() + text.assumptions.size() + text.definitions.size() + text.draws.size();
  if (!typed && (options.expect || parts > 0)) {
    throw BadInput(
        "--for, --assume, --let, --draw and --expect go with -e. A claim file has keys for them.");
  }
  if (typed) {
    return options.common.perform(
        [&](const api::Options& own) { api::audit(text, options.expect, own); });
  }
  const Cluster cluster(fmt::format("audit {}", fmt::join(files, " ")), options.common);
  return options.common.perform([&](const api::Options& own) { api::audit(files, own); });
}

}  // namespace

Command audit_command() {
  const auto state = std::make_shared<AuditOptions>();
  std::vector<Option> options =
      problem_options(state->text, "One statement to check, in place of files");
  options.push_back({"--draw", "TEXT", "A random variable, as 'X ~ normal(0, 1)' (repeats)",
                     [state](const std::string& text) {
                       state->text.draws.push_back({text, "--draw"});
                     },
                     true});
  options.push_back({"--expect", "VERDICT", "What passes (holds)",
                     [state](const std::string& text) {
                       state->expect = parse_word<Expect>("--expect value", text);
                     },
                     false, words_of<Expect>()});
  for (Option& option : state->common.batch_options()) options.push_back(std::move(option));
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
