#include "support/vector_targets.hpp"

#include <gtest/gtest.h>

#include "lemmata/numeric/kernels/targets.hpp"

namespace lemmata::test {

void on_every_vector_target(const std::function<void()>& body) {
  const std::string usual = kernels::vector_target();
  for (const std::string& target : kernels::vector_targets()) {
    SCOPED_TRACE(target);
    kernels::use_vector_target(target);
    EXPECT_EQ(kernels::vector_target(), target);
    body();
  }
  kernels::use_vector_target(usual);
}

}  // namespace lemmata::test
