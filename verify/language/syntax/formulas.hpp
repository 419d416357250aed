#pragma once

#include <span>

#include "lemmata/language/core/tree.hpp"

namespace lemmata::language {

/// The built-in functions that are defined in the language itself.
std::span<const Formula> all_formulas();

/// Its parameters are its first locals.
const Expr& body_of(const Formula& formula);

}  // namespace lemmata::language
