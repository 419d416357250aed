#pragma once

#include <string>
#include <vector>

namespace lemmata {

/// What divides the cells of a table that starts with these lines: a tab, ';', '|', ',' or ' '.
char find_separator(const std::vector<std::string>& lines);

}  // namespace lemmata
