#include "lemmata/language/claims/witness_file.hpp"

#include <set>
#include <sstream>

#include <fmt/format.h>

#include "lemmata/inputs/toml_file.hpp"
#include "lemmata/language/core/tree.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::language {
namespace {

std::string quoted_text(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text),
                              toml::format_flags::allow_unicode_strings);
  return out.str();
}

/// The ends of ranges that depend on variables, as hypotheses. One may be all that is undefined.
std::vector<Source> moving_ends(const Problem& problem) {
  std::vector<Source> ends;
  for (const Variable& variable : problem.variables) {
    for (const auto& [bound, order] :
         {std::pair(&variable.low, '>'), std::pair(&variable.high, '<')}) {
      if (!variable.is_scalar() || !bound->at || bound->at->uses == 0) continue;
      ends.push_back({fmt::format("{} {}{} {}", variable.name, order, bound->open ? "" : "=",
                                  bound->at->where.text())});
    }
  }
  return ends;
}

/// A matrix that was not declared square may be square at the witness, where the sqrt, exp or log
/// of each entry then needs a dot.
std::string with_dots(const Problem& problem, std::string text) {
  std::set<std::size_t, std::greater<>> places;
  for (const Excerpt& name : problem.undotted) {
    if (name.source->text == text) places.insert(name.end);
  }
  for (const std::size_t place : places) text.insert(place, ".");
  return text;
}

}  // namespace

std::string definition_of(const WitnessValue& value) {
  return fmt::format("{} = {}", value.name, witness_text(value));
}

std::string witness_file(const UserClaim& claim, const Outcome& refutation) {
  const auto movable = [&claim](const std::string& typed_text) {
    std::string text = with_dots(*claim.problem, typed_text);
    for (const auto& [typed, full] : claim.problem->files) {
      const std::string from = '"' + typed + '"';
      for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos;
           at += full.size() + 2) {
        text.replace(at + 1, typed.size(), full);
      }
    }
    return quoted_text(text);
  };
  const auto list = [&](std::string_view key, const std::vector<Source>& sources) {
    std::string items;
    for (const Source& source : sources) items += fmt::format("  {},\n", movable(source.text));
    return items.empty() ? items : fmt::format("{} = [\n{}]\n", key, items);
  };
  std::vector<Source> values;
  for (const WitnessValue& value : refutation.witness) values.push_back({definition_of(value)});
  values.insert(values.end(), claim.text.definitions.begin(), claim.text.definitions.end());
  std::vector<Source> hypotheses;
  if (is_undefined_at_witness(refutation)) hypotheses = moving_ends(*claim.problem);
  hypotheses.insert(hypotheses.end(), claim.text.assumptions.begin(), claim.text.assumptions.end());
  return fmt::format("[[claim]]\nid = {}\n{}{}{}holds = {}\nexpect = \"refuted\"\n{}",
                     quoted_text(claim.id + "/witness"), list("let", values),
                     list("draw", claim.text.draws), list("assume", hypotheses),
                     movable(claim.text.subject.text),
                     is_undefined_at_witness(refutation) ? "undefined = true\n" : "");
}

}  // namespace lemmata::language
