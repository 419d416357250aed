#pragma once

#include <string>
#include <utility>
#include <vector>

namespace lemmata::test {

/// An EPW file of these (month, day), whose records start on line 9. In hour h the air is at
/// −h − 0.5 °C, the irradiance is ten times the day, and the shallowest ground is at month + 0.5
/// °C.
std::string epw_text(const std::vector<std::pair<int, int>>& days, int records_an_hour = 1);

}  // namespace lemmata::test
