#pragma once

// The [paper] table and the key `gates` of a claim file. docs/language.md gives their forms.

#include <string>
#include <vector>

#include "lemmata/inputs/toml_file.hpp"
#include "lemmata/reports/results.hpp"

namespace lemmata::language {

/// A paper with neither a `name` nor a `title` is called `fallback_name`. Throws BadInput.
Paper read_paper(const toml::node& node, const std::string& fallback_name);

/// Throws BadInput.
std::vector<Gate> read_gates(const toml::node& node);

}  // namespace lemmata::language
