#include "support/vector_targets.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace lemmata::test {

void on_every_vector_target(const std::function<void()>& body) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    body();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace lemmata::test
