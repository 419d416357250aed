#include "lemmata/api/batch/journal.hpp"

#include <cerrno>
#include <sstream>

#include <fmt/format.h>

#include "lemmata/api/version.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/file.hpp"
#include "lemmata/reports/files.hpp"
#include "lemmata/reports/json.hpp"

namespace lemmata::api {
namespace {

constexpr std::string_view kPrefix = "unfinished-";

/// The lines after the first, without a last one that a kill has cut short.
std::string whole_entries(const std::filesystem::path& path) {
  std::ifstream file = open_file(path);
  std::string entries;
  std::string line;
  std::getline(file, line);
  while (std::getline(file, line).good()) entries += line + '\n';
  return entries;
}

void refuse_other_runs(const std::filesystem::path& folder) {
  for (const auto& item : std::filesystem::directory_iterator(folder)) {
    if (!item.path().filename().string().starts_with(kPrefix)) continue;
    std::string settings;
    std::getline(std::ifstream(item.path()), settings);
    throw BadInput(
        fmt::format("{} is of a run with other settings or claims, or by another build ({:.200}). "
                    "Leave out --resume to start afresh.",
                    item.path().string(), settings));
  }
}

}  // namespace

std::string key_of(std::string_view text) {
  return fmt::format("{:016x}", std::hash<std::string_view>()(text));
}

Journal::Journal(const std::filesystem::path& folder, const std::string& settings,
                 const std::string& work, bool resume) {
  // What another build found says nothing of this one.
  path_ = folder / fmt::format("{}{}.txt", kPrefix, key_of(build_key() + settings + work));
  std::string text = settings + '\n';
  if (exists(path_)) {
    text += whole_entries(path_);
  } else if (resume) {
    refuse_other_runs(folder);
  }
  replace_file(path_, text);
  file_.open(path_, std::ios::binary | std::ios::app);
  if (resume) index(text);
}

void Journal::index(const std::string& text) {
  std::istringstream lines(text);
  std::string line;
  std::getline(lines, line);
  for (int number = 2; std::getline(lines, line); ++number) {
    std::istringstream fields(line);
    std::string key;
    Entry entry;
    std::string claim;
    std::getline(fields >> key >> entry.seconds, claim);
    try {
      entry.claim = claim_from_json(claim);
    } catch (const BadResults& error) {
      throw BadInput(fmt::format("{}:{}: {} Delete the line to have that claim checked again.",
                                 path_.string(), number, error.what()));
    }
    entries_[key] = std::move(entry);
  }
}

std::optional<Journal::Entry> Journal::find(const std::string& inputs) const {
  const auto found = entries_.find(key_of(inputs));
  if (found == entries_.end()) return std::nullopt;
  return found->second;
}

void Journal::add(const std::string& inputs, const Entry& entry) {
  if (path_.empty()) return;
  file_ << fmt::format("{} {} {}\n", key_of(inputs), entry.seconds, to_json(entry.claim))
        << std::flush;
  if (!file_)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
}

void Journal::remove() {
  if (!path_.empty()) std::filesystem::remove(path_);
}

}  // namespace lemmata::api
