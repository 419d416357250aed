#include "support/property.hpp"

#include <cstdlib>
#include <sstream>

#include <gtest/gtest-spi.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

namespace lemmata::test {

testing::AssertionResult holds_for(int cases, const Property& property, bool shrink) {
  const char* seed = std::getenv("LEMMATA_TEST_SEED");
  const rc::detail::TestParams parameters{.seed = seed == nullptr ? 1 : std::stoull(seed),
                                          .maxSuccess = cases,
                                          .disableShrinking = !shrink};
  // At the nominal size all 64 bits are random, which Choices relies on.
  const auto words = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>());
  const auto testable = [&] {
    Choices choices([&words] { return *words; });
    if (const std::optional<std::string> failure = property(choices)) RC_FAIL(*failure);
  };
  rc::detail::TestListenerAdapter silent;
  const auto result =
      rc::detail::checkTestable(testable, rc::detail::TestMetadata(), parameters, silent);
  if (result.is<rc::detail::SuccessResult>()) return testing::AssertionSuccess();
  rc::detail::FailureResult failure;
  std::ostringstream message;
  if (result.match(failure)) {
    message << failure.description;
  } else {
    rc::detail::printResultMessage(result, message);
  }
  return testing::AssertionFailure() << "with LEMMATA_TEST_SEED=" << parameters.seed << '\n'
                                     << message.str();
}

void for_all(int cases, const std::function<void(Choices&)>& body) {
  const auto first_failure = [&body](Choices& choices) -> std::optional<std::string> {
    testing::TestPartResultArray failures;
    {
      const testing::ScopedFakeTestPartResultReporter capture(&failures);
      body(choices);
    }
    if (failures.size() == 0) return std::nullopt;
    return testing::PrintToString(failures.GetTestPartResult(0));
  };
  EXPECT_TRUE(holds_for(cases, first_failure));
}

}  // namespace lemmata::test
