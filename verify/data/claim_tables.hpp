#pragma once

// The [[rate]] and [[critic]] tables of a claim file. Their keys are the commands' options, with
// `id`, and `data` for a rate's files. Paths are relative to `folder`, that of the claim file. A
// rate's `basis` and `finding` are left to the reader of that file.

#include <filesystem>

#include "lemmata/data/critic_options.hpp"
#include "lemmata/data/rate_options.hpp"
#include "lemmata/inputs/toml_file.hpp"

namespace lemmata::data {

// These read no data yet. They throw BadInput, naming the place, at a wrong or missing key.

RateOptions rate_options(const toml::table& table, const std::filesystem::path& folder);
CriticOptions critic_options(const toml::table& table, const std::filesystem::path& folder);

}  // namespace lemmata::data
