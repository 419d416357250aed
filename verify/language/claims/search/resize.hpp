#pragma once

#include "lemmata/language/claims/search/generate.hpp"

namespace lemmata::language {

enum class Resizing { kStretch, kRepeat, kAddSmallEntries };

/// Fills the arrays of `fresh` from those of `old`, which may have other sizes.
void resize_into(const Problem& problem, const Assignment<double>& old, Assignment<double>& fresh,
                 Resizing way);

inline constexpr int kWaves = 9;

/// Scales the rows and the columns of a variable's array by exp(height·w), for one of kWaves slow
/// waves w in the index, or in its logarithm from either end. False if that may leave the domain.
bool bend_array(const Problem& problem, int index, Value<double>& array, int wave, double height);

}  // namespace lemmata::language
