#include "lemmata/cli/jobs.hpp"

#include <chrono>
#include <unordered_set>

#include <fmt/format.h>

#include "lemmata/cli/cluster.hpp"
#include "lemmata/cli/coq_files.hpp"
#include "lemmata/cli/journal.hpp"
#include "lemmata/cli/progress.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/reports/shards.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::cli {
namespace {

struct Finished {
  std::vector<ClaimResult> claims;
  double seconds = 0;
};

/// The jobs that fall to this run. A shard records what it was a share of.
std::vector<const Job*> take_share(const std::vector<Job>& jobs, std::optional<Shard>& shard) {
  std::vector<const Job*> share;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (shard) {
      shard->selection.push_back(jobs[i].id);
      shard->fingerprints.push_back(key_of(jobs[i].content));
    }
    if (!shard || shard_of(i, shard->count) == shard->index) share.push_back(&jobs[i]);
  }
  return share;
}

Finished run_timed(const Job& job, std::size_t done, std::size_t total) {
  const Progress progress;
  progress.show(done, total, job.id);
  const auto start = std::chrono::steady_clock::now();
  std::vector<ClaimResult> claims = job.run();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  return {std::move(claims), elapsed.count()};
}

Journal journal_of(const std::vector<const Job*>& share, const CommonOptions& common) {
  std::string ids;
  for (const Job* job : share) ids += job->id + '\n';
  Journal journal;
  if (common.out && share.size() > 1) {
    journal = Journal(*common.out, common.run_text(), ids, common.resume);
  }
  journal.share_out();
  return journal;
}

Finished resume_or_run(const Job& job, Journal& journal, std::size_t done, std::size_t total) {
  if (job.inputs.empty()) return run_timed(job, done, total);
  if (const auto kept = journal.find(job.inputs)) return {{kept->claim}, kept->seconds};
  Finished finished = run_timed(job, done, total);
  journal.add(job.inputs, {finished.claims.at(0), finished.seconds});
  return finished;
}

void record(Finished finished, const Batch& batch, const CommonOptions& common, Results& results) {
  for (ClaimResult& claim : finished.claims) {
    common.say(claim_summary(claim));
    if (batch.all_reasons && claim.ok && meets(claim.verdict, Expect::kHolds))
      common.say(fmt::format("      {}\n", claim.reason));
    if (common.coq) common.say(coq_summary(claim, *common.coq));
    results.seconds.emplace_back(claim.id,
                                 finished.seconds / static_cast<double>(finished.claims.size()));
    results.claims.push_back(std::move(claim));
  }
}

/// The ids of a job's parts come from its data, so a clash shows only once it has run.
void require_distinct_ids(const Results& results) {
  std::unordered_set<std::string> ids;
  for (const ClaimResult& claim : results.claims) {
    if (!ids.insert(valid_utf8(claim.id)).second)
      throw BadInput(fmt::format("two claims have the id '{}'.", claim.id));
  }
}

}  // namespace

ExitStatus run_jobs(const Batch& batch, const CommonOptions& common) {
  common.require_baseline_of(Kind::kClaims);
  Results results = common.start();
  const std::vector<const Job*> share = take_share(batch.jobs, results.shard);
  Journal journal = journal_of(share, common);
  const CoqFiles coq(batch.jobs, common);
  bool skipped_by_name = false;
  with_threads(common.threads, [&] {
    for (std::size_t done = 0; done < share.size(); ++done) {
      const Job& job = *share[done];
      if (job.skip_reason.empty()) {
        Finished finished = resume_or_run(job, journal, done, share.size());
        for (ClaimResult& claim : finished.claims) coq.write(job, claim);
        record(std::move(finished), batch, common, results);
        continue;
      }
      results.skipped.push_back({job.id, job.skip_reason});
      common.say(fmt::format("{:4}  {:14}  {}  ({})\n", "", "skipped", job.id, job.skip_reason));
      skipped_by_name |= job.named;
    }
  });
  require_distinct_ids(results);
  add_sharing_costs(results);
  const ExitStatus status = common.conclude(results, batch.selects, !skipped_by_name);
  journal.remove();
  return status;
}

}  // namespace lemmata::cli
