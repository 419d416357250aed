#include "lemmata/reports/wording.hpp"

#include <cctype>

#include <fmt/format.h>

#include "lemmata/reports/gates.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata {
namespace {

std::size_t space_length(std::string_view text) {
  for (const std::string_view space : {" ", "\t", "\n", "\r", "\u00A0", "\u2009", "\u202F"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

bool is_alphanumeric(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

/// Keeps one space between two words or numbers, and all within double quotes, as in a file's name.
std::string without_spacing(std::string_view text) {
  const std::string valid = valid_utf8(text);
  std::string kept;
  bool quoted = false;
  bool after_space = false;
  for (std::string_view rest = valid; !rest.empty();) {
    const std::size_t space = quoted ? 0 : space_length(rest);
    if (space == 0) {
      if (after_space && !kept.empty() && is_alphanumeric(kept.back()) && is_alphanumeric(rest[0]))
        kept += ' ';
      kept += rest[0];
      quoted ^= rest[0] == '"';
    }
    after_space = space > 0;
    rest.remove_prefix(after_space ? space : 1);
  }
  return kept;
}

bool differ(std::string_view old, std::string_view now) {
  return !old.empty() && without_spacing(old) != without_spacing(now);
}

Regression change(const std::string& id, std::string_view what, std::string_view old,
                  std::string_view now) {
  return {id, fmt::format("The {} changed from “{:.400}” to “{:.400}”. If that is meant, save the "
                          "baseline again.",
                          what, old, now)};
}

std::string problem_of(const Results& results) {
  const Figure* problem = find_figure(results.figures, "problem");
  return problem != nullptr ? figure_text(*problem) : "";
}

/// Spaces decide whether the shell needs quotes. A transpose is '\'', and keeps its backslash.
std::string unquoted(std::string arguments) {
  std::erase(arguments, '\'');
  return arguments;
}

}  // namespace

std::vector<Regression> reworded(const ClaimResult& old, const ClaimResult& now) {
  // A rate that runs out of time before its data are read has no statement.
  const bool unstated = now.statement.empty() && now.verdict == Verdict::kInconclusive;
  std::vector<Regression> found;
  if (!unstated && differ(old.statement, now.statement))
    found.push_back(change(now.id, "statement", old.statement, now.statement));
  if (!now.hypotheses.empty() && differ(old.hypotheses, now.hypotheses))
    found.push_back(change(now.id, "hypotheses", old.hypotheses, now.hypotheses));
  if (old.control && now.control && differ(old.control->statement, now.control->statement))
    found.push_back(change(now.id, "control", old.control->statement, now.control->statement));
  return found;
}

std::vector<Regression> reworded_range(const Results& old, const Results& now) {
  const std::string before = problem_of(old);
  const std::string after = problem_of(now);
  if (!differ(unquoted(before), unquoted(after))) return {};
  return {change("range", "problem", before, after)};
}

}  // namespace lemmata
