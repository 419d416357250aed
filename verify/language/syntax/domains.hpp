#pragma once

#include "lemmata/language/syntax/parser.hpp"

namespace lemmata::language {

/// Reads what follows "x in".
void parse_domain(Tokens& tokens, Parser& parser, Variable& variable);

/// Reads what follows "X ~".
void parse_law(Tokens& tokens, Parser& parser, Variable& variable);

}  // namespace lemmata::language
