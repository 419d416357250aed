#include "lemmata/api/batch/schedule.hpp"

#include <cmath>

#include "lemmata/api/batch/journal.hpp"
#include "lemmata/engine/run/bytes.hpp"
#include "lemmata/engine/run/deal.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/reports/json.hpp"

namespace lemmata::api {
namespace {

/// A Finished between ranks.
struct Message {
  std::vector<std::string> claims;  ///< In JSON.
  double seconds = 0;
  SharingCosts costs;
};

/// With few groups the claims queue, and with small ones a heavy claim holds up the end. For N
/// ranks, √N groups of √N share out both. But few claims are heavy, so past 8 groups there is only
/// one to every 8 claims.
int groups_for(const Batch& batch, std::size_t jobs) {
  constexpr std::size_t kFew = 8;
  if (!batch.compiled) return ranks().count;
  const auto root = static_cast<std::size_t>(std::sqrt(ranks().count));
  return static_cast<int>(
      std::clamp<std::size_t>(jobs, 1, std::min(root, std::max(kFew, jobs / kFew))));
}

void require_same_jobs(const std::vector<Job>& jobs) {
  std::string all;
  for (const Job& job : jobs) all += key_of(job.id + '\n' + job.content);
  const std::string key = key_of(all);
  if (std::ranges::count(ranks().all_gather(key), key) != ranks().count)
    throw BadInput("the ranks were given different work: their claims differ.");
}

}  // namespace

Finished run_job(const Job& job, const Options& options) {
  RunSettings settings = options.settings;
  settings.export_proofs |= options.coq.has_value();
  const auto start = std::chrono::steady_clock::now();
  Finished finished;
  for (const Claim& claim : job.claims(settings))
    finished.claims.emplace_back(run_claim(claim, settings)).command = job.command;
  finished.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  finished.costs = take_sharing_costs();
  return finished;
}

void run_on_ranks(const Batch& batch, const std::vector<std::size_t>& places,
                  const Options& options, const std::function<void(std::size_t, Finished)>& take) {
  require_same_jobs(batch.jobs);
  // Only rank 0 has the journal, and knows what is left to do.
  auto left = from_bytes<std::vector<std::size_t>>(
      ranks().all_gather(ranks().rank == 0 ? to_bytes(places) : "").front());
  // The heavy ones go first, so that none starts late.
  std::ranges::stable_sort(left, std::greater(), [&batch](std::size_t place) {
    return batch.jobs.at(place).least_effort;
  });
  const auto work = [&](std::size_t i) {
    const Finished finished = run_job(batch.jobs.at(left[i]), options);
    Message message{.seconds = finished.seconds, .costs = finished.costs};
    for (const ClaimResult& claim : finished.claims) message.claims.push_back(to_json(claim));
    return to_bytes(message);
  };
  deal(left.size(), groups_for(batch, left.size()), work,
       [&](std::size_t i, const std::string& bytes) {
         const auto message = from_bytes<Message>(bytes);
         Finished finished{.seconds = message.seconds, .costs = message.costs};
         for (const std::string& claim : message.claims)
           finished.claims.push_back(claim_from_json(claim));
         take(left[i], std::move(finished));
       });
}

void add_sharing_costs(const std::string& id, const SharingCosts& costs, Results& results) {
  if (costs.loops == 0) return;
  results.seconds.insert(results.seconds.end(),
                         {{id + " (shared loops)", static_cast<double>(costs.loops)},
                          {id + " (bytes received)", static_cast<double>(costs.bytes)},
                          {id + " (in loops)", costs.in_loops},
                          {id + " (calls)", costs.calls},
                          {id + " (longest calls)", costs.longest_calls},
                          {id + " (on 32 ranks)", costs.on_32_ranks}});
}

}  // namespace lemmata::api
