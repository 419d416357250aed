#include "lemmata/cli/progress.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

namespace lemmata::cli {
namespace {

constexpr const char* kEraseLine = "\r\033[K";

}  // namespace

void erase_progress() {
  if (isatty(STDERR_FILENO) != 0) std::fputs(kEraseLine, stderr);
}

void show_progress(std::size_t done, std::size_t total, std::string_view label) {
  if (isatty(STDERR_FILENO) == 0) return;
  constexpr std::size_t kWidth = 20;
  const std::string bar(kWidth * done / std::max<std::size_t>(total, 1), '#');
  fmt::print(stderr, "{}[{:<{}}] {}/{} {:.44}", kEraseLine, bar, kWidth, done, total, label);
}

}  // namespace lemmata::cli
