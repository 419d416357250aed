#pragma once

// The lines of `for` and `draw`. Their names are found first, since any line may be read only once
// all the names of the claim are known.

#include <set>

#include "lemmata/language/syntax/parser.hpp"

namespace lemmata::language {

/// The variables that a line declares, given the names that the claim has bound so far.
using NameFinder = std::vector<Token> (*)(const Tokens& line, const std::set<std::string>& bound);

/// Of "x, y in [0, 1]" or "0 < x < 1".
std::vector<Token> ranged_names(const Tokens& line, const std::set<std::string>& bound);
/// Of "X, Y ~ normal(0, 1)".
std::vector<Token> drawn_names(const Tokens& line, const std::set<std::string>& bound);

/// Each reads a whole line, for one of the variables that it declares.
void parse_domain(Tokens& tokens, Parser& parser, Variable& variable);
void parse_law(Tokens& tokens, Parser& parser, Variable& variable);

}  // namespace lemmata::language
