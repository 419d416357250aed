#include "lemmata/language/claims/claim_file.hpp"

#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "lemmata/data/claim_tables.hpp"
#include "lemmata/data/critic.hpp"
#include "lemmata/data/rate.hpp"
#include "lemmata/inputs/toml_file.hpp"
#include "lemmata/language/core/tree.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::language {
namespace {

BadInput mistake(const toml::source_region& where, std::string_view message) {
  return BadInput{fmt::format("{}: {}", place_of(where), message)};
}

Source source_of(const toml::node& node, std::string_view key) {
  if (!node.is_string())
    throw mistake(node.source(), fmt::format("'{}' needs text in quotes.", key));
  const toml::source_region& where = node.source();
  Source source{node.as_string()->get(), *where.path, static_cast<int>(where.begin.line),
                static_cast<int>(where.begin.column) + 1};
  const auto lines = static_cast<int>(std::ranges::count(source.text, '\n'));
  // A line break right after the opening quotes is not part of the text.
  if (static_cast<int>(where.end.line) - lines > source.line) {
    ++source.line;
    source.column = 1;
  }
  return source;
}

std::vector<Source> sources_of(const toml::table& table, std::string_view key) {
  const toml::node* node = table.get(key);
  if (node == nullptr) return {};
  if (!node->is_array()) return {source_of(*node, key)};
  std::vector<Source> sources;
  for (const toml::node& item : *node->as_array()) sources.push_back(source_of(item, key));
  return sources;
}

std::string text_of(const toml::table& table, std::string_view key) {
  return table.contains(key) ? source_of(*table.get(key), key).text : "";
}

Entry read_claim(const toml::table& table, const std::filesystem::path& folder) {
  const std::vector<std::string> keys{"id",  "title", "source", "for",    "assume",
                                      "let", "draw",  "holds",  "expect", "undefined"};
  for (const auto& [key, value] : table) {
    if (std::ranges::find(keys, key.str()) == keys.end())
      throw mistake(key.source(), unknown("key", key.str(), keys).what());
  }
  for (const std::string_view key : {"id", "holds"}) {
    if (text_of(table, key).empty())
      throw mistake(table.source(), fmt::format("this claim has no '{}'.", key));
  }
  UserClaim claim{text_of(table, "id"), text_of(table, "title"), text_of(table, "source")};
  if (table.contains("expect")) {
    const std::string expect = text_of(table, "expect");
    try {
      claim.expect = parse_word<Expect>("expectation", expect);
    } catch (const BadInput& error) {
      throw mistake(table.get("expect")->source(), error.what());
    }
  }
  if (const toml::node* flag = table.get("undefined")) {
    if (!flag->is_boolean()) throw mistake(flag->source(), "'undefined' must be true or false.");
    claim.undefined_counts = flag->as_boolean()->get();
  }
  claim.text = {sources_of(table, "for"),
                sources_of(table, "assume"),
                sources_of(table, "let"),
                sources_of(table, "draw"),
                source_of(*table.get("holds"), "holds"),
                folder};
  return entry_of(std::move(claim), place_of(table.source()));
}

Entry read_rate(const toml::table& table, const std::filesystem::path& folder) {
  const data::RateOptions options = data::rate_options(table, folder);
  return {options.id, place_of(table.source()),
          [options](const RunSettings& settings) { return data::check_rate(options, settings); }};
}

Entry read_critic(const toml::table& table, const std::filesystem::path& folder) {
  const data::CriticOptions options = data::critic_options(table, folder);
  return {options.id, place_of(table.source()),
          [options](const RunSettings& settings) { return data::check_critic(options, settings); }};
}

using TableReader = Entry (*)(const toml::table&, const std::filesystem::path& folder);

/// The kinds of table that a claim file may hold.
const std::map<std::string, TableReader, std::less<>>& table_readers() {
  static const std::map<std::string, TableReader, std::less<>> readers{
      {"claim", read_claim}, {"critic", read_critic}, {"rate", read_rate}};
  return readers;
}

std::string quoted_text(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text),
                              toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string definition_of(const WitnessValue& value) {
  return fmt::format("{} = {}", value.name, witness_text(value));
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
  const auto is_rectangular = [](const Variable& variable) { return variable.args.size() == 2; };
  if (std::ranges::none_of(problem.variables, is_rectangular)) return text;
  std::set<std::size_t, std::greater<>> places;
  for (const Excerpt& name : problem.undotted) {
    if (name.source->text == text) places.insert(name.end);
  }
  for (const std::size_t place : places) text.insert(place, ".");
  return text;
}

}  // namespace

Entry entry_of(UserClaim claim, std::string place) {
  claim.problem = parse_problem(claim.text, true);
  const auto shared = std::make_shared<const UserClaim>(std::move(claim));
  const auto run = [shared](const RunSettings& settings) {
    std::vector results{audit(*shared, settings)};
    if (results[0].verdict == Verdict::kRefuted)
      results[0].witness_claim = witness_file(*shared, results[0]);
    return results;
  };
  return {shared->id, std::move(place), run, shared};
}

std::vector<Entry> read_claim_file(const std::filesystem::path& path) {
  const toml::table file = read_toml(path);
  std::multimap<toml::source_index, Entry> by_line;
  for (const auto& [key, value] : file) {
    const auto reader = table_readers().find(key.str());
    if (reader == table_readers().end()) {
      std::vector<std::string> kinds;
      for (const auto& known : table_readers()) kinds.push_back(known.first);
      throw mistake(key.source(), fmt::format("{} Each claim starts with a line [[claim]].",
                                              unknown("table", key.str(), kinds).what()));
    }
    if (!value.is_array_of_tables())
      throw mistake(key.source(), fmt::format("write [[{}]], with two brackets.", key.str()));
    for (const toml::node& table : *value.as_array()) {
      const toml::source_index line = table.source().begin.line;
      Entry entry = reader->second(*table.as_table(), path.parent_path());
      entry.table = (std::ostringstream() << *table.as_table()).str();
      by_line.emplace(line, std::move(entry));
    }
  }
  if (by_line.empty())
    throw BadInput(fmt::format("{}: there is no [[claim]] in it.", path.string()));
  std::vector<Entry> entries;
  entries.reserve(by_line.size());
  for (auto& found : by_line) entries.push_back(std::move(found.second));
  return entries;
}

ClaimResult replay(const ClaimResult& stored, const RunSettings& settings) {
  const toml::table file = parse_toml(stored.witness_claim, "witness_claim");
  const toml::table* table = file["claim"][0].as_table();
  if (table == nullptr) throw BadInput("its witness_claim holds no [[claim]].");
  const Entry entry = read_claim(*table, {});
  const std::vector<Source>& definitions = entry.claim->text.definitions;
  for (const WitnessValue& value : stored.witness) {
    if (std::ranges::count(definitions, definition_of(value), &Source::text) == 0) {
      throw BadInput(fmt::format("its witness and its witness_claim differ in {}.", value.name));
    }
  }
  return audit(*entry.claim, settings);
}

std::string witness_file(const UserClaim& claim, const ClaimResult& result) {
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
  for (const WitnessValue& value : result.witness) values.push_back({definition_of(value)});
  values.insert(values.end(), claim.text.definitions.begin(), claim.text.definitions.end());
  std::vector<Source> hypotheses;
  if (is_undefined_at_witness(result)) hypotheses = moving_ends(*claim.problem);
  hypotheses.insert(hypotheses.end(), claim.text.assumptions.begin(), claim.text.assumptions.end());
  return fmt::format("[[claim]]\nid = {}\n{}{}{}holds = {}\nexpect = \"refuted\"\n{}",
                     quoted_text(claim.id + "/witness"), list("let", values),
                     list("draw", claim.text.draws), list("assume", hypotheses),
                     movable(claim.text.subject.text),
                     is_undefined_at_witness(result) ? "undefined = true\n" : "");
}

}  // namespace lemmata::language
