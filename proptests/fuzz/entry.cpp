// libFuzzer's way in. The environment's LEMMATA_FUZZ names the target.

#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("LEMMATA_FUZZ");
  static const lemmata::test::Target target =
      lemmata::test::fuzz_targets().at(name == nullptr ? "claim" : name);
  target({reinterpret_cast<const char*>(data), size});
  return 0;
}
