#include "lemmata/language/claims/claim_file.hpp"

#include <map>
#include <sstream>

#include <fmt/format.h>

#include "lemmata/data/claim_tables.hpp"
#include "lemmata/data/critic.hpp"
#include "lemmata/data/rate.hpp"
#include "lemmata/language/claims/annotations.hpp"
#include "lemmata/language/claims/toml_values.hpp"
#include "lemmata/language/claims/witness_file.hpp"

namespace lemmata::language {
namespace {

/// What the tables of one file share.
struct FileHead {
  std::filesystem::path folder;
  std::optional<Paper> paper;
};

Annotations annotations_of(const toml::table& table, const FileHead& head) {
  const toml::node* gates = table.get("gates");
  return {head.paper, word_of<Basis>(table, "basis", "basis"), text_of(table, "finding"),
          gates != nullptr ? read_gates(*gates) : std::vector<Gate>()};
}

Entry read_claim(const toml::table& table, const FileHead& head) {
  require_known_keys(table, {"id", "title", "source", "basis", "for", "assume", "let", "draw",
                             "holds", "control", "expect", "undefined", "finding", "gates"});
  for (const std::string_view key : {"id", "holds"}) {
    if (text_of(table, key).empty())
      throw mistake(table.source(), fmt::format("this claim has no '{}'.", key));
  }
  UserClaim claim{text_of(table, "id"), text_of(table, "title"), text_of(table, "source"),
                  word_of<Expect>(table, "expect", "expectation").value_or(Expect::kHolds)};
  if (const toml::node* flag = table.get("undefined")) {
    if (!flag->is_boolean()) throw mistake(flag->source(), "'undefined' must be true or false.");
    claim.undefined_counts = flag->as_boolean()->get();
  }
  claim.text = {sources_of(table, "for"),
                sources_of(table, "assume"),
                sources_of(table, "let"),
                sources_of(table, "draw"),
                source_of(*table.get("holds"), "holds"),
                head.folder};
  if (const toml::node* control = table.get("control"))
    claim.control = source_of(*control, "control");
  claim.annotations = annotations_of(table, head);
  return entry_of(std::move(claim), place_of(table.source()));
}

template <class Options>
Entry data_entry(const toml::table& table, const FileHead& head, const Options& options,
                 std::vector<Claim> (*read)(const Options&, const RunSettings&)) {
  const Annotations annotations = annotations_of(table, head);
  const auto claims = [options, read, annotations](const RunSettings& settings) {
    std::vector<Claim> all = read(options, settings);
    for (Claim& claim : all) annotations.apply_to(claim);
    return all;
  };
  return {.id = options.id,
          .place = place_of(table.source()),
          .claims = claims,
          .fingerprint = (std::ostringstream() << table << fingerprint(annotations)).str()};
}

Entry read_rate(const toml::table& table, const FileHead& head) {
  return data_entry(table, head, data::rate_options(table, head.folder), data::rate_claims);
}

Entry read_critic(const toml::table& table, const FileHead& head) {
  return data_entry(table, head, data::critic_options(table, head.folder), data::critic_claims);
}

using TableReader = Entry (*)(const toml::table&, const FileHead&);

/// The kinds of table that a claim file may hold, besides [paper].
const std::map<std::string, TableReader, std::less<>>& table_readers() {
  static const std::map<std::string, TableReader, std::less<>> readers{
      {"claim", read_claim}, {"critic", read_critic}, {"rate", read_rate}};
  return readers;
}

}  // namespace

std::vector<ClaimResult> Entry::run(const RunSettings& settings) const {
  std::vector<ClaimResult> results;
  for (const Claim& one : claims(settings)) results.push_back(run_claim(one, settings));
  return results;
}

Entry entry_of(UserClaim claim, std::string place) {
  claim.problem = parse_problem(claim.text, true);
  if (claim.control) {
    ProblemText twin = claim.text;
    twin.subject = *claim.control;
    claim.control_problem = parse_problem(twin, true);
  }
  const auto shared = std::make_shared<const UserClaim>(std::move(claim));
  const auto claims = [shared](const RunSettings& settings) {
    return std::vector{claim_of(*shared, settings)};
  };
  return {shared->id, std::move(place), claims, shared, fingerprint(*shared)};
}

std::vector<Entry> read_claim_file(const std::filesystem::path& path) {
  const toml::table file = read_toml(path);
  FileHead head{path.parent_path()};
  if (const toml::node* paper = file.get("paper")) head.paper = read_paper(*paper, path.stem());
  std::multimap<toml::source_index, Entry> by_line;
  for (const auto& [key, value] : file) {
    if (key.str() == "paper") continue;
    const auto reader = table_readers().find(key.str());
    if (reader == table_readers().end()) {
      std::vector<std::string> kinds;
      for (const auto& known : table_readers()) kinds.push_back(known.first);
      kinds.emplace_back("paper");
      throw mistake(key.source(), fmt::format("{} Each claim starts with a line [[claim]].",
                                              unknown("table", key.str(), kinds).what()));
    }
    if (!value.is_array_of_tables())
      throw mistake(key.source(), fmt::format("write [[{}]], with two brackets.", key.str()));
    for (const toml::node& table : *value.as_array())
      by_line.emplace(table.source().begin.line, reader->second(*table.as_table(), head));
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

}  // namespace lemmata::language
