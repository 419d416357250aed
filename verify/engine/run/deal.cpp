#include "lemmata/engine/run/deal.hpp"

#include <future>
#include <map>

#include "lemmata/engine/run/bytes.hpp"
#include "lemmata/engine/run/ranks.hpp"
#include "lemmata/inputs/bad_input.hpp"

namespace lemmata {
namespace {

constexpr std::int64_t kNoIndex = -1;

/// What a group's first rank sends when it asks for work: what came of the last.
struct Report {
  enum class Kind { kResult, kBadInput, kError };

  std::int64_t index = kNoIndex;
  Kind kind = Kind::kResult;
  std::string text;
};

Report attempt(std::int64_t index, const std::function<std::string(std::size_t)>& work) {
  try {
    return {index, Report::Kind::kResult, work(index)};
  } catch (const BadInput& error) {
    return {index, Report::Kind::kBadInput, error.what()};
  } catch (const std::exception& error) {
    return {index, Report::Kind::kError, error.what()};
  }
}

/// Answers until each group has been told that nothing is left.
void hand_out(const Ranks& all, std::int64_t count, int groups,
              const std::function<void(std::size_t, const std::string&)>& take) {
  std::map<std::int64_t, std::exception_ptr> failures;
  std::int64_t next = 0;
  while (groups > 0) {
    Report report;
    // The reply goes first, so that the group does not wait for `take`.
    all.answer([&](const std::string& message) {
      report = from_bytes<Report>(message);
      if (next < count && failures.empty() && report.kind == Report::Kind::kResult) return next++;
      --groups;
      return kNoIndex;
    });
    try {
      if (report.kind == Report::Kind::kBadInput) throw BadInput(report.text);
      if (report.kind == Report::Kind::kError) throw std::runtime_error(report.text);
      if (report.index != kNoIndex) take(report.index, report.text);
    } catch (...) {
      failures[report.index] = std::current_exception();
    }
  }
  if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

}  // namespace

void deal(std::size_t count, int groups, const std::function<std::string(std::size_t)>& work,
          const std::function<void(std::size_t, const std::string&)>& take) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): join() changes ranks().
  const Ranks all = ranks();
  const Ranks group = all.split(static_cast<int>(std::int64_t{all.rank} * groups / all.count));
  std::future<void> dealer;
  if (all.rank == 0) {
    dealer = std::async(std::launch::async,
                        [&] { hand_out(all, static_cast<std::int64_t>(count), groups, take); });
  }
  join(group);
  for (Report report;;) {
    const std::string told = group.rank == 0 ? to_bytes(all.ask(to_bytes(report))) : "";
    const auto index = from_bytes<std::int64_t>(group.all_gather(told).front());
    if (index == kNoIndex) break;
    report = attempt(index, work);
  }
  join(all);
  if (dealer.valid()) dealer.get();
}

}  // namespace lemmata
