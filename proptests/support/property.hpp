#pragma once

#include <functional>
#include <optional>
#include <string>

#include <gtest/gtest.h>

#include "lemmata/engine/search/choices.hpp"

namespace lemmata::test {

/// Says what is wrong with the case that it makes from its choices, if anything.
using Property = std::function<std::optional<std::string>(Choices&)>;

/// Has RapidCheck feed `property` with `cases` cases and shrink a failure. The seed is 1, or the
/// environment's LEMMATA_TEST_SEED.
[[nodiscard]] testing::AssertionResult holds_for(int cases, const Property& property,
                                                 bool shrink = true);

/// The same for a body that checks with GoogleTest's EXPECT macros.
void for_all(int cases, const std::function<void(Choices&)>& body);

}  // namespace lemmata::test
