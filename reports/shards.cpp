#include "lemmata/reports/shards.hpp"

#include <map>

#include <fmt/format.h>

#include "lemmata/reports/json.hpp"
#include "lemmata/reports/kind.hpp"

namespace lemmata {
namespace {

template <class Visit>
void for_each_id(const Results& results, const Visit& visit) {
  for (const ClaimResult& claim : results.claims) visit(claim.id);
  for (const SkippedClaim& claim : results.skipped) visit(claim.id);
}

void require_matching(const StoredResults& first, const StoredResults& other) {
  const auto refuse = [&](const std::string& cause) {
    return BadResults(fmt::format("{} and {} do not match: {}.", first.file, other.file, cause));
  };
  const auto require_same = [&](std::string_view what, const auto& one, const auto& another) {
    if (one != another) throw refuse(fmt::format("their {} are {} and {}", what, one, another));
  };
  const Results& a = first.results;
  const Results& b = other.results;
  if (kind_of(a) != Kind::kClaims || kind_of(b) != Kind::kClaims)
    throw refuse("only results with claims can be merged");
  require_same("versions", a.version, b.version);
  require_same("seeds", a.seed, b.seed);
  require_same("efforts", word(a.effort), word(b.effort));
  require_same("numbers of bits", a.bits, b.bits);
  if (a.shard.has_value() != b.shard.has_value()) throw refuse("only one of them is a shard");
  if (!a.shard) return;
  require_same("numbers of shards", a.shard->count, b.shard->count);
  if (a.shard->selection != b.shard->selection) throw refuse("they share out different claims");
  const std::vector<std::string>& ours = a.shard->fingerprints;
  const std::vector<std::string>& theirs = b.shard->fingerprints;
  if (ours.size() != theirs.size()) throw refuse("only one of them has fingerprints of its claims");
  for (std::size_t job = 0; job < ours.size(); ++job) {
    if (ours[job] == theirs[job]) continue;
    throw refuse(
        fmt::format("the text of '{}' differs, or a file that it loads", a.shard->selection[job]));
  }
}

void require_every_shard(const std::vector<StoredResults>& parts) {
  const int count = parts.front().results.shard->count;
  std::map<int, const std::string*> files;
  for (const StoredResults& part : parts) {
    const auto [first, is_new] = files.emplace(part.results.shard->index, &part.file);
    if (is_new) continue;
    throw BadResults(fmt::format("{} and {} overlap: both are shard {}/{}.", *first->second,
                                 part.file, first->first, count));
  }
  int index = 1;
  while (files.contains(index)) ++index;
  if (index > count) return;
  throw BadResults(fmt::format("shard {}/{} is missing: {} of the {} are given.", index, count,
                               files.size(), count));
}

void require_own_jobs(const StoredResults& part, const JobFinder& jobs) {
  const Shard& shard = *part.results.shard;
  const auto refuse = [&](std::string_view verb, const std::string& id) {
    return BadResults(
        fmt::format("{}: shard {}/{} {} '{}'.", part.file, shard.index, shard.count, verb, id));
  };
  std::vector<bool> done(shard.selection.size());
  for_each_id(part.results, [&](const std::string& id) {
    const std::optional<std::size_t> job = jobs.find(id);
    if (!job || shard_of(*job, shard.count) != shard.index) throw refuse("should not hold", id);
    done[*job] = true;
  });
  for (std::size_t job = shard.index - 1; job < done.size(); job += shard.count) {
    if (!done[job]) throw refuse("is missing", shard.selection[job]);
  }
}

void require_disjoint(const std::vector<StoredResults>& parts) {
  std::unordered_map<std::string_view, const std::string*> files;
  for (const StoredResults& part : parts) {
    for_each_id(part.results, [&](const std::string& id) {
      const auto [first, is_new] = files.emplace(id, &part.file);
      if (is_new) return;
      throw BadResults(
          fmt::format("{} and {} overlap: both hold '{}'.", *first->second, part.file, id));
    });
  }
}

/// One list from all the parts, in the order of their jobs. What has no job keeps its order, last.
template <class Item>
std::vector<Item> gather(std::vector<StoredResults>& parts, std::vector<Item> Results::*list,
                         std::string Item::*id, const JobFinder& jobs) {
  std::multimap<std::size_t, Item*> by_job;
  for (StoredResults& part : parts) {
    for (Item& item : part.results.*list)
      by_job.emplace(jobs.find(item.*id).value_or(SIZE_MAX), &item);
  }
  std::vector<Item> items;
  items.reserve(by_job.size());
  for (const auto& entry : by_job) items.push_back(std::move(*entry.second));
  return items;
}

}  // namespace

JobFinder::JobFinder(const std::vector<std::string>& selection) {
  for (const std::string& id : selection) places_.emplace(id, &id - selection.data());
}

std::optional<std::size_t> JobFinder::find(std::string_view claim) const {
  while (!places_.contains(claim)) {
    const std::size_t slash = claim.rfind('/');
    if (slash == std::string_view::npos) return std::nullopt;
    claim = claim.substr(0, slash);
  }
  return places_.at(claim);
}

Results merge(std::vector<StoredResults> parts) {
  const Results& first = parts.at(0).results;
  if (parts.size() == 1 && !first.shard) return std::move(parts[0].results);
  for (std::size_t i = 1; i < parts.size(); ++i) require_matching(parts[0], parts[i]);
  const Shard shard = first.shard.value_or(Shard{});
  const JobFinder jobs(shard.selection);
  if (first.shard) {
    require_every_shard(parts);
    for (const StoredResults& part : parts) require_own_jobs(part, jobs);
  }
  require_disjoint(parts);
  using Time = std::pair<std::string, double>;
  return {.version = first.version,
          .seed = first.seed,
          .effort = first.effort,
          .bits = first.bits,
          .claims = gather(parts, &Results::claims, &ClaimResult::id, jobs),
          .skipped = gather(parts, &Results::skipped, &SkippedClaim::id, jobs),
          .regressions = gather(parts, &Results::regressions, &Regression::id, jobs),
          .seconds = gather(parts, &Results::seconds, &Time::first, jobs)};
}

}  // namespace lemmata
