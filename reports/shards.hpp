#pragma once

// A run is a list of jobs, dealt out to its shards in turn. A job gives the claim of its own id, or
// several claims under it, as ID/PART.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// The index of the shard that runs the job at this place in the selection.
constexpr int shard_of(std::size_t job, int count) {
  return static_cast<int>(job % static_cast<std::size_t>(count)) + 1;
}

class JobFinder {
 public:
  /// `selection` must outlive it.
  explicit JobFinder(const std::vector<std::string>& selection);

  /// The place of the job that gives this claim: the longest id that is its own or stands above it.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view claim) const;

 private:
  std::unordered_map<std::string_view, std::size_t> places_;
};

struct StoredResults {
  std::string file;
  Results results;
};

/// One document from several. All the shards of a run give its claims in their order; whole runs
/// follow each other. Throws BadResults if they overlap, differ in their settings or claims, or
/// leave a gap.
Results merge(std::vector<StoredResults> parts);

}  // namespace lemmata
