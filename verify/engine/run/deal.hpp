#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace lemmata {

/// Divides the ranks into `groups` groups of neighbours. Each takes the next index below `count`
/// whenever it is free, and its ranks call `work` together, with their group as ranks(). All the
/// ranks must call this, and there must be several.
///
/// Rank 0 alone calls `take` with each result as it comes, from a second thread. If a call of
/// either throws, no more is handed out, and rank 0 throws once the groups have finished: for
/// `work`, that of the lowest index, as BadInput or else std::runtime_error.
void deal(std::size_t count, int groups, const std::function<std::string(std::size_t)>& work,
          const std::function<void(std::size_t, const std::string&)>& take);

}  // namespace lemmata
