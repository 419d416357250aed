#pragma once

#include "lemmata/engine/check.hpp"

namespace lemmata::language {

/// The context with only this share of the time that is left, so that a later step has the rest.
inline Context with_share_of_time(Context context, double share) {
  if (!context.deadline) return context;
  const auto now = std::chrono::steady_clock::now();
  context.deadline =
      now + std::chrono::duration_cast<std::chrono::nanoseconds>(share * (*context.deadline - now));
  return context;
}

}  // namespace lemmata::language
