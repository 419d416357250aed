#pragma once

#include <cstddef>
#include <string_view>

namespace lemmata::cli {

// A progress bar on standard error, drawn only if that is a terminal.

void show_progress(std::size_t done, std::size_t total, std::string_view label);
void erase_progress();

}  // namespace lemmata::cli
