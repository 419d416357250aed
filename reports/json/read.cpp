// The results document as a whole: its format, its kinds and its consistency.

#include <array>
#include <cerrno>
#include <fstream>
#include <unordered_set>

#include <fmt/format.h>

#include "lemmata/reports/json.hpp"
#include "lemmata/reports/json/reader.hpp"

namespace lemmata::json {
namespace {

constexpr std::size_t kMostBytes = std::size_t{1} << 30;

void take_curves(const Value& value, const std::vector<std::string>& logarithmic, Curves& curves) {
  for (const auto& member : members_of(value)) {
    within(member.first, [&] {
      if (!holds_arrays(member.second) && curves.steps.empty() && curves.quantities.empty()) {
        curves.step_name = member.first;
        Reader::decode(member.second, curves.steps);
        return;
      }
      curves.quantities.push_back(
          {member.first, {}, std::ranges::count(logarithmic, member.first) > 0});
      auto& by_seed = curves.quantities.back().by_seed;
      Reader::decode(member.second, by_seed);
      require(!by_seed.empty() && by_seed.size() == curves.quantities.front().by_seed.size(),
              "must have an array for each seed");
      for (const std::vector<double>& values : by_seed)
        require(values.size() == curves.steps.size(), "must have a value for each step");
    });
  }
}

ScenarioRecord take_scenario(const Members& document) {
  ScenarioRecord scenario;
  Reader::take_fields(document, kScenario, scenario);
  std::vector<std::string> logarithmic;
  if (const Value* names = find(document, "log_curves"))
    within("log_curves", [&] { Reader::decode(*names, logarithmic); });
  if (const Value* curves = find(document, "curves"))
    within("curves", [&] { take_curves(*curves, logarithmic, scenario.curves); });
  return scenario;
}

void require_known_format(const Members& document) {
  const Value* value = find(document, "format");
  require(value != nullptr, "has no 'format', so it is not a results document");
  within("format", [value] {
    std::uint64_t format = 0;
    Reader::decode(*value, format);
    require(format > 0, "must be at least 1");
    if (format > kResultsFormat) {
      throw Damage(fmt::format("is {}, which is newer than the format {} that this version reads",
                               format, kResultsFormat));
    }
  });
}

void require_consistent(const Results& results) {
  std::unordered_set<std::string_view> ids;
  const auto require_new = [&ids](const std::string& id) {
    if (!ids.insert(id).second) throw Damage(fmt::format("has the claim '{}' twice", id));
  };
  for (const SkippedClaim& claim : results.skipped) require_new(claim.id);
  for (const ClaimResult& claim : results.claims) {
    require_new(claim.id);
    for (const Gate& gate : claim.gates) {
      if (gate.absolute >= 0 && gate.relative >= 0) continue;
      throw Damage(fmt::format("has a gate of '{}' with a negative or null width", claim.id));
    }
  }
  if (const std::optional<Shard>& shard = results.shard) {
    require(shard->index >= 1 && shard->index <= shard->count,
            "has a shard whose index is not between 1 and its count");
    require(shard->fingerprints.empty() || shard->fingerprints.size() == shard->selection.size(),
            "has a shard without one fingerprint for each entry of its selection");
  }
}

void take_document(const Value& value, Results& results) {
  const Members& document = members_of(value);
  require_known_format(document);
  Reader::take_fields(document, kSettings, results);
  if (find(document, "scenario") != nullptr) {
    results.scenario = take_scenario(document);
  } else if (find(document, "claims") != nullptr || find(document, "figures") == nullptr) {
    Reader::take_fields(document, kClaims, results);
  }
  Reader::take_fields(document, kRest, results);
  require_consistent(results);
}

template <class Record>
Record parse(std::string_view text, void (*take)(const Value&, Record&)) {
  try {
    Record record;
    take(Value::parse(text), record);
    return record;
  } catch (const Value::exception& error) {
    const std::string_view message = error.what();  // It starts with the library's "[code] ".
    throw BadResults(
        fmt::format("not valid JSON: {:.300}.", message.substr(message.find(' ') + 1)));
  } catch (const Damage& damage) {
    throw BadResults(fmt::format("{} {:.300}.",
                                 damage.place.empty() ? "the document" : damage.place.substr(1),
                                 damage.cause));
  }
}

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::array<char, 1 << 16> block{};
  while (file) {
    file.read(block.data(), block.size());
    text.append(block.data(), file.gcount());
    if (text.size() > kMostBytes) throw BadResults("it is over the limit of 1 GiB.");
  }
  if (!file.eof())
    throw BadResults(fmt::format("cannot read it: {}.", std::generic_category().message(errno)));
  if (text.empty()) throw BadResults("it is empty.");
  return text;
}

}  // namespace
}  // namespace lemmata::json

namespace lemmata {

Results from_json(std::string_view text) { return json::parse<Results>(text, json::take_document); }

ClaimResult claim_from_json(std::string_view text) {
  return json::parse<ClaimResult>(text, json::Reader::decode);
}

Results read_results(const std::filesystem::path& path) {
  try {
    return from_json(json::read_file(path));
  } catch (const BadResults& error) {
    throw BadResults(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace lemmata
