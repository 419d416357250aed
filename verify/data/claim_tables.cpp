#include "lemmata/data/claim_tables.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/file.hpp"

namespace lemmata::data {
namespace {

namespace fs = std::filesystem;

std::string text_of(const std::string& key, const toml::node& node) {
  if (std::optional<std::string> text = typed_text(node)) return std::move(*text);
  throw BadInput(fmt::format("'{}' must be a string or a number.", key));
}

/// The files whose names match the last part of `pattern`, in order. There is no shell to do it.
std::vector<std::string> expanded(const fs::path& pattern) {
  std::error_code left_to_the_reader;
  if (is_standard_input(pattern) || fs::exists(pattern, left_to_the_reader)) return {pattern};
  std::vector<std::string> files;
  const fs::path folder = pattern.parent_path();
  for (const auto& entry : fs::directory_iterator(folder / ".", left_to_the_reader)) {
    const fs::path name = entry.path().filename();
    if (fnmatch(pattern.filename().c_str(), name.c_str(), FNM_PERIOD) == 0)
      files.push_back(folder / name);
  }
  std::ranges::sort(files);
  if (files.empty()) files.push_back(pattern);
  return files;
}

void set(const Option& option, const toml::node& node, const fs::path& folder) {
  const auto path = [&folder](const std::string& text) {
    return is_standard_input(text) ? text : (folder / text).string();
  };
  if (option.kind == Option::Kind::kFlag) {
    if (!node.is_boolean()) throw BadInput(fmt::format("'{}' must be true or false.", option.name));
    if (node.value_or(false)) option.set("");
  } else if (const toml::array* list = node.as_array(); list != nullptr && option.name == "data") {
    for (const toml::node& item : *list) option.set(path(text_of(option.name, item)));
  } else {
    const std::string text = text_of(option.name, node);
    option.set(option.kind == Option::Kind::kPath ? path(text) : text);
  }
}

/// Fills `target` through its own options and the `more` that only a table has.
template <class Options>
void read(const toml::table& table, const fs::path& folder, Options& target,
          std::vector<Option> more) {
  for (Option& option : target.options()) more.push_back(std::move(option));
  more.push_back({.name = "id", .set = [&target](const std::string& id) { target.id = id; }});
  std::vector<std::string> names(more.size());
  std::ranges::transform(more, names.begin(), &Option::name);

  const toml::source_region* place = &table.source();
  try {
    for (const auto& [key, node] : table) {
      place = &key.source();
      std::string name(key.str());
      std::ranges::replace(name, '_', '-');
      const auto option = std::ranges::find(more, name, &Option::name);
      if (option == more.end()) throw unknown("key", key.str(), names);
      set(*option, node, folder);
    }
    place = &table.source();
    if (!table.contains("id") || target.id.empty()) throw BadInput("the table needs an 'id'.");
    target.validate();
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}: {}", place_of(*place), error.what()));
  }
}

}  // namespace

RateOptions rate_options(const toml::table& table, const fs::path& folder) {
  RateOptions rate;
  const auto add_files = [&rate](const std::string& pattern) {
    std::ranges::move(expanded(pattern), std::back_inserter(rate.files));
  };
  const auto left_to_the_caller = [](const std::string& /*text*/) {};
  read(table, folder, rate,
       {{.name = "data", .set = add_files, .kind = Option::Kind::kPath},
        {.name = "basis", .set = left_to_the_caller},
        {.name = "finding", .set = left_to_the_caller}});
  return rate;
}

CriticOptions critic_options(const toml::table& table, const fs::path& folder) {
  CriticOptions critic;
  read(table, folder, critic, {});
  return critic;
}

}  // namespace lemmata::data
