#pragma once

#include <functional>

namespace lemmata::test {

/// Runs `body` once with the kernels dispatched to each vector target that this processor has.
void on_every_vector_target(const std::function<void()>& body);

}  // namespace lemmata::test
