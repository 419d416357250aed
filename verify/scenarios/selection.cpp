#include "lemmata/scenarios/selection.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "lemmata/inputs/toml_file.hpp"

namespace lemmata {
namespace {

SettingValue value_of(const toml::node& node, const std::filesystem::path& folder) {
  SettingValue value{.place = place_of(node.source()), .folder = folder};
  if (const toml::array* array = node.as_array()) {
    value.items.emplace();
    std::vector<std::string> texts;
    for (const toml::node& item : *array)
      texts.push_back(value.items->emplace_back(value_of(item, folder)).text);
    value.text = fmt::format("[{}]", fmt::join(texts, ", "));
  } else if (std::optional<std::string> text = typed_text(node)) {
    value.text = std::move(*text);
  } else if (node.is_boolean()) {
    value.text = fmt::to_string(node.as_boolean()->get());
  } else {
    throw value.error("expected a number, a word or a list. A scenario file has no [sections].");
  }
  return value;
}

SelectedScenario preset_named(const std::vector<Scenario>& presets, const SettingValue& name) {
  std::vector<std::string> names;
  for (const Scenario& preset : presets) {
    if (boost::iequals(preset.name, name.text)) return {preset, Settings(preset.keys)};
    names.push_back(preset.name);
  }
  throw name.error(unknown("scenario", name.text, names).what());
}

SelectedScenario read_scenario(const std::vector<Scenario>& presets,
                               const std::filesystem::path& path) {
  const toml::table file = read_toml(path);
  std::vector<std::pair<std::string, SettingValue>> entries;
  for (const auto& [key, node] : file)
    entries.emplace_back(key.str(), value_of(node, path.parent_path()));
  const auto head =
      std::ranges::find_if(entries, [](const auto& entry) { return entry.first == "scenario"; });
  if (head == entries.end()) {
    throw BadInput(fmt::format("{}: name the preset to start from, as in scenario = \"{}\".",
                               path.string(), presets.front().name));
  }
  SelectedScenario selected = preset_named(presets, head->second);
  entries.erase(head);
  for (auto& [key, value] : entries) selected.settings.set(key, std::move(value));
  return selected;
}

}  // namespace

SelectedScenario select_scenario(const std::vector<Scenario>& presets, const std::string& name) {
  const bool is_preset = std::ranges::count(presets, name, &Scenario::name) > 0;
  const bool is_file =
      name.find_first_of("./") != std::string::npos || std::filesystem::is_regular_file(name);
  return !is_preset && is_file ? read_scenario(presets, name) : preset_named(presets, {name});
}

void apply_assignment(Settings& settings, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos)
    throw BadInput(fmt::format("--set takes KEY=VALUE, not '{}'.", assignment));
  settings.set(boost::trim_copy(assignment.substr(0, equals)),
               {boost::trim_copy(assignment.substr(equals + 1))});
}

}  // namespace lemmata
