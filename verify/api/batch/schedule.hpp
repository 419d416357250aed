#pragma once

#include <functional>
#include <vector>

#include "lemmata/api/batch/batch.hpp"
#include "lemmata/engine/run/ranks.hpp"

namespace lemmata::api {

struct Finished {
  std::vector<ClaimResult> claims;
  double seconds = 0;
  SharingCosts costs;
};

Finished run_job(const Job& job, const Options& options);

/// Runs the jobs at rank 0's `places` in the batch on groups of ranks. Rank 0 calls `take` with
/// each place as its job ends. All the ranks must call this, and it throws BadInput unless their
/// jobs are the same.
void run_on_ranks(const Batch& batch, const std::vector<std::size_t>& places,
                  const Options& options, const std::function<void(std::size_t, Finished)>& take);

/// Adds to the document's `timing` what the loops of the work called `id` cost, if any was shared.
void add_sharing_costs(const std::string& id, const SharingCosts& costs, Results& results);

}  // namespace lemmata::api
