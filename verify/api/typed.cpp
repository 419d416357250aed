// The jobs on text in the claim language.

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "lemmata/api/batch/batch.hpp"
#include "lemmata/api/jobs.hpp"
#include "lemmata/api/output.hpp"
#include "lemmata/api/shell_word.hpp"
#include "lemmata/language/claims/claim_file.hpp"
#include "lemmata/language/claims/range.hpp"
#include "lemmata/language/core/tree.hpp"

namespace lemmata::api {
namespace {

/// The options that give this text, as they would be typed.
std::string typed_text(const language::ProblemText& text) {
  std::string typed = "-e " + shell_word(text.subject.text);
  for (const auto& [option, list] :
       {std::pair("--for", &text.ranges), std::pair("--draw", &text.draws),
        std::pair("--assume", &text.assumptions), std::pair("--let", &text.definitions)}) {
    for (const language::Source& source : *list)
      typed += fmt::format(" {} {}", option, shell_word(source.text));
  }
  return typed;
}

/// `arguments` select the entry on the command line.
Job job_of(const language::Entry& entry, const std::string& arguments, const Options& options) {
  Job job{
      .id = entry.id,
      .claims = entry.claims,
      .command = fmt::format("{} audit {} {}", options.program, arguments, options.settings_text()),
      .content = entry.fingerprint};
  if (!entry.claim) return job;
  job.inputs = arguments + job.content;
  // A witness names the files that the claim loads by their full paths.
  for (const auto& [typed, path] : entry.claim->problem->files) job.inputs += '\n' + path;
  return job;
}

/// Moved one double outward unless its shortest decimal is exact, so that the digits are a bound.
double printable(double end, double outward) {
  const bool is_short = std::abs(end) < 0x1p20 && end * 0x1p10 == std::floor(end * 0x1p10);
  return is_short || std::isinf(end) ? end + 0.0 : std::nextafter(end, outward * HUGE_VAL);
}

void add_figures(const std::string& name, const language::Extreme& extreme,
                 std::vector<Figure>& figures) {
  for (const auto& [suffix, end] : {std::pair("_low", printable(extreme.low, -1)),
                                    std::pair("_high", printable(extreme.high, 1))}) {
    figures.push_back(std::isinf(end) ? Figure{name + suffix, fmt::to_string(end)}
                                      : Figure{name + suffix, end});
  }
  for (const auto& [variable, value] : extreme.place)
    figures.push_back({fmt::format("{}_at.{}", name, variable), value});
}

}  // namespace

Results audit(const std::vector<std::string>& files, const Options& options) {
  Batch batch;
  std::map<std::string, std::string> places;
  for (const std::string& file : files) {
    for (const language::Entry& entry : language::read_claim_file(file)) {
      const auto [first, is_new] = places.emplace(entry.id, entry.place);
      if (!is_new)
        throw BadInput(fmt::format("{}: the id '{}' is already used at {}.", entry.place, entry.id,
                                   first->second));
      batch.jobs.push_back(job_of(entry, shell_word(file), options));
    }
  }
  return run_batch(batch, options);
}

Results audit(const language::ProblemText& statement, std::optional<Expect> expect,
              const Options& options) {
  const language::Entry entry = language::entry_of(
      {.id = "claim", .expect = expect.value_or(Expect::kHolds), .text = statement}, "-e");
  const std::string arguments =
      typed_text(statement) + (expect ? fmt::format(" --expect {}", word(*expect)) : "");
  return run_batch({.jobs = {job_of(entry, arguments, options)}}, options);
}

Results range(const language::ProblemText& expression, const Options& options) {
  Results results = empty_results(options);
  const Output output(options, Kind::kRange, results.effort);
  language::Extremes extremes{};
  with_threads(options.threads,
               [&] { extremes = language::find_range(expression, options.settings); });
  results.figures.push_back({"problem", typed_text(expression)});
  add_figures("min", extremes.least, results.figures);
  add_figures("max", extremes.greatest, results.figures);
  results.figures.push_back({"defined", extremes.defined ? "proved" : "unknown"});
  std::vector<std::string> unsettled;
  if (!extremes.least.settled) unsettled.emplace_back("min");
  if (!extremes.greatest.settled) unsettled.emplace_back("max");
  if (!extremes.defined) unsettled.emplace_back("defined");
  output.publish(results, unsettled);
  return results;
}

}  // namespace lemmata::api
