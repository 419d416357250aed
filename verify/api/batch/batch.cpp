#include "lemmata/api/batch/batch.hpp"

#include <map>
#include <unordered_set>

#include <fmt/format.h>

#include "lemmata/api/batch/coq_files.hpp"
#include "lemmata/api/batch/journal.hpp"
#include "lemmata/api/batch/schedule.hpp"
#include "lemmata/api/output.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/reports/gates.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/reports/shards.hpp"

namespace lemmata::api {
namespace {

/// The places of the jobs that fall to this run. A shard records what it was a share of.
std::vector<std::size_t> take_share(const std::vector<Job>& jobs, std::optional<Shard>& shard) {
  std::vector<std::size_t> share;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (shard) {
      shard->selection.push_back(jobs[i].id);
      shard->fingerprints.push_back(key_of(jobs[i].content));
    }
    if (!shard || shard_of(i, shard->count) == shard->index) share.push_back(i);
  }
  return share;
}

Journal journal_of(const Batch& batch, const std::vector<std::size_t>& share,
                   const Options& options) {
  if (!options.out || share.size() <= 1 || ranks().rank != 0) return {};
  std::string ids;
  for (const std::size_t place : share) ids += batch.jobs[place].id + '\n';
  return {*options.out, options.run_text(), ids, options.resume};
}

/// The ids of a job's parts come from its data, so a clash shows only once it has run.
void require_distinct_ids(const Results& results) {
  std::unordered_set<std::string> ids;
  for (const ClaimResult& claim : results.claims) {
    if (!ids.insert(valid_utf8(claim.id)).second)
      throw BadInput(fmt::format("two claims have the id '{}'.", claim.id));
  }
}

/// Which figures a typed claim has depends on how it is settled, so a wrong name shows only then.
void warn_of_idle_gates(const ClaimResult& claim, const Listener& listener) {
  for (const Gate& gate : claim.gates) {
    if (!listener.warn || find_figure(claim.figures, gate.figure) != nullptr) continue;
    std::vector<std::string> names(claim.figures.size());
    std::ranges::transform(claim.figures, names.begin(), &Figure::name);
    listener.warn(fmt::format("'{}' has no figure '{}' to gate. It has {}.", claim.id, gate.figure,
                              names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))));
  }
}

/// Takes finished jobs in any order, and puts them in the results in their own.
class Recorder {
 public:
  Recorder(const Batch& batch, const std::vector<std::size_t>& share, const Options& options,
           Results& results)
      : batch_(batch), share_(share), options_(options), results_(results), coq_(batch, options) {}

  void take(std::size_t place, Finished finished) {
    waiting_.emplace(place, std::move(finished));
    for (; done_ < share_.size() && waiting_.contains(share_[done_]); ++done_)
      record(batch_.jobs[share_[done_]], std::move(waiting_.extract(share_[done_]).mapped()));
    show_progress();
  }

  void show_progress() const {
    if (done_ < share_.size() && options_.listener.progress)
      options_.listener.progress(done_, share_.size(), batch_.jobs[share_[done_]].id);
  }

 private:
  void record(const Job& job, Finished finished) {
    const Listener& listener = options_.listener;
    if (job.least_effort > options_.settings.effort) {
      results_.skipped.push_back(
          {job.id, fmt::format("It needs --effort {}.", word(job.least_effort))});
      if (listener.skipped) listener.skipped(results_.skipped.back());
    }
    for (ClaimResult& claim : finished.claims) {
      coq_.write(job, claim);
      if (listener.finished) listener.finished(claim);
      if (!batch_.compiled) warn_of_idle_gates(claim, listener);
      results_.seconds.emplace_back(claim.id,
                                    finished.seconds / static_cast<double>(finished.claims.size()));
      results_.claims.push_back(std::move(claim));
    }
    add_sharing_costs(job.id, finished.costs, results_);
  }

  const Batch& batch_;
  const std::vector<std::size_t>& share_;
  const Options& options_;
  Results& results_;
  CoqFiles coq_;
  std::map<std::size_t, Finished> waiting_;
  std::size_t done_ = 0;
};

}  // namespace

Results run_batch(const Batch& batch, const Options& options) {
  Results results = empty_results(options);
  const Output output(options, Kind::kClaims, results.effort);
  if (options.shard) results.shard = {options.shard->index, options.shard->count};
  const std::vector<std::size_t> share = take_share(batch.jobs, results.shard);
  Journal journal = journal_of(batch, share, options);
  Recorder recorder(batch, share, options, results);

  std::vector<std::size_t> to_run;
  std::vector<std::string> unsettled;
  if (ranks().rank == 0) {
    recorder.show_progress();
    for (const std::size_t place : share) {
      const Job& job = batch.jobs[place];
      if (job.least_effort > options.settings.effort) {
        if (job.named) unsettled.push_back(job.id);
        recorder.take(place, {});
      } else if (const auto kept = journal.find(job.inputs)) {
        recorder.take(place, {{kept->claim}, kept->seconds});
      } else {
        to_run.push_back(place);
      }
    }
  }

  const auto keep = [&](std::size_t place, Finished finished) {
    const std::string& inputs = batch.jobs[place].inputs;
    if (!inputs.empty()) journal.add(inputs, {finished.claims.at(0), finished.seconds});
    recorder.take(place, std::move(finished));
  };
  with_threads(options.threads, [&] {
    if (ranks().count > 1) return run_on_ranks(batch, to_run, options, keep);
    for (const std::size_t place : to_run) keep(place, run_job(batch.jobs[place], options));
  });
  require_distinct_ids(results);
  if (ranks().count > 1) results.seconds.emplace_back("(ranks)", ranks().count);
  output.publish(results, unsettled, batch.selects);
  journal.remove();
  return results;
}

}  // namespace lemmata::api
