#pragma once

#include "lemmata/language/claims/search/generate.hpp"

namespace lemmata::language {

enum class Resizing { kStretch, kRepeat, kAddSmallEntries };

/// Fills the arrays of `fresh` from those of `old`, which may have other sizes.
void resize_into(const Problem& problem, const Assignment<double>& old, Assignment<double>& fresh,
                 Resizing way);

}  // namespace lemmata::language
