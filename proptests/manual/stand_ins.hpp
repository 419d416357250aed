#pragma once

#include <string>

namespace lemmata::test {

/// What the test runs for a command of the manual: the command itself, unless it is too slow for CI
/// or would change the system. With LEMMATA_FULL_MANUAL set, the slow ones run as they are.
std::string stand_in(const std::string& line);

}  // namespace lemmata::test
