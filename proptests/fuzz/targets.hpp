#pragma once

// What must hold of each parser on any bytes at all. libFuzzer and the seeded tests both call
// these.

#include <map>
#include <string>
#include <string_view>

namespace lemmata::test {

/// Returns whether the bytes were accepted. Any exception is a fault: of the parser, or a
/// std::logic_error for a result that breaks its contract.
using Target = bool (*)(std::string_view bytes);

/// By the name of the folder in seeds/ that holds some of their inputs.
const std::map<std::string, Target>& fuzz_targets();

/// The statement, then a line for each part that starts with its key, as "for x in [0, 1]".
/// Double intervals must not contradict exact arithmetic at a point of the domain.
bool read_claim(std::string_view bytes);

}  // namespace lemmata::test
