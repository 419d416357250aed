#include "lemmata/cli/progress.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

namespace lemmata::cli {
namespace {

constexpr const char* kEraseLine = "\r\033[K";

}  // namespace

Progress::Progress() : to_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() { erase(); }

void Progress::erase() const {
  if (to_terminal_) std::fputs(kEraseLine, stderr);
}

void Progress::show(std::size_t done, std::size_t total, std::string_view label) const {
  if (!to_terminal_) return;
  constexpr std::size_t kWidth = 20;
  const std::string bar(kWidth * done / std::max<std::size_t>(total, 1), '#');
  fmt::print(stderr, "{}[{:<{}}] {}/{} {:.44}", kEraseLine, bar, kWidth, done, total, label);
}

}  // namespace lemmata::cli
